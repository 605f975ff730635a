option(GRADER_FUZZ "Build the libFuzzer targets, which need clang" OFF)
if(NOT GRADER_FUZZ)
  return()
endif()

# The parsers are compiled again, with coverage for the fuzzer and with sanitizers.
find_package(CURL REQUIRED)
find_package(LibXml2 REQUIRED)
set(root ${PROJECT_SOURCE_DIR})
file(GLOB_RECURSE parsers CONFIGURE_DEPENDS ${root}/checkers/*.cpp ${root}/grader/base/*.cpp
     ${root}/grader/catalog/yaml*.cpp ${root}/grader/catalog/test_pairs.cpp
     ${root}/grader/packages/*.cpp ${root}/grader/campus/*.cpp
     ${root}/grader/model/task.cpp ${root}/grader/model/language.cpp
     ${root}/grader/model/pattern.cpp ${root}/grader/model/program.cpp
     ${root}/grader/model/score_tree.cpp ${root}/grader/report/templates.cpp
     ${root}/grader/web/problems/clean_html.cpp ${root}/grader/web/http/form.cpp)
list(FILTER parsers EXCLUDE REGEX
     "/(adapt|main|export|export_tests|import|problem_folder|calibration|standalone_checker)\\.cpp$")
list(FILTER parsers EXCLUDE REGEX "/(adapter|converters|latex|own_folder|plain/reader)\\.cpp$")
add_library(fuzzed_parsers STATIC ${parsers})
target_include_directories(fuzzed_parsers PUBLIC ${root} ${root}/grader)
target_compile_definitions(fuzzed_parsers PRIVATE GRADER_SHARE="${GRADER_SHARE}")
target_compile_options(fuzzed_parsers PUBLIC -fsanitize=fuzzer,address,undefined
                                             -fno-sanitize-recover=all)
target_link_options(fuzzed_parsers PUBLIC -fsanitize=fuzzer,address,undefined)
target_link_libraries(fuzzed_parsers PUBLIC fmt::fmt archive cjose CURL::libcurl pugixml
                                            lib::cctz lib::sodium
                                            ${CMAKE_DL_LIBS} LibXml2::LibXml2 lib::utf8proc lib::yaml-cpp)

# Each file is one program, NAME_fuzz. fixtures/NAME holds inputs to start from.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name}_fuzz ${source})
  set_target_properties(${name}_fuzz PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz-bin)
  target_link_libraries(${name}_fuzz PRIVATE fuzzed_parsers)
endforeach()
