option(GRADER_FUZZ "Build the libFuzzer program, which needs clang" OFF)
if(NOT GRADER_FUZZ)
  grader_test(USES grader_similarity grader_web NEEDS grader_yaml_images)
  return()
endif()

# Only the parsers are compiled, with coverage for the fuzzer and with sanitizers.
find_package(CURL REQUIRED)
find_package(LibXml2 REQUIRED)
set(root ${PROJECT_SOURCE_DIR})
add_executable(grader_fuzz program/main.cpp)
set_target_properties(grader_fuzz PROPERTIES UNITY_BUILD_MODE GROUP
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz-bin)

# Adds the named sources of a folder, or else all that lie directly in it, as one unit.
function(grader_fuzz_folder folder)
  set(patterns ${ARGN})
  if(NOT patterns)
    set(patterns *)
  endif()
  list(TRANSFORM patterns REPLACE ".+" "${root}/${folder}/\\0.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
  cmake_path(GET folder FILENAME unit)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  target_sources(grader_fuzz PRIVATE ${sources})
endfunction()

foreach(folder IN ITEMS checkers grader/base grader/campus grader/catalog grader/clics
                        grader/contest grader/lms grader/model grader/similarity tests/fuzz)
  grader_fuzz_folder(${folder})
endforeach()
grader_fuzz_folder(grader/packages cms/* folder_check icpc/legacy_scoring icpc/reader
                   icpc/submissions icpc/tests package_folder plain/* polygon/* statement/statement
                   unit/exercism unit/folder unit/gradescope unit/sorting unit/teachers_folder
                   yaml_text zip/reader)
grader_fuzz_folder(grader/judge build/includes build/java build/layout build/makefile
                   explain/own_source explain/traces tests/manifest unit/events unit/test_text)
grader_fuzz_folder(grader/report templates)
grader_fuzz_folder(grader/app courses/downloads/typed_text courses/exams/addresses
                   review/syntax_files)
grader_fuzz_folder(grader/web http/form problems/clean_html problems/markdown)

set(flags -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(grader_fuzz PRIVATE ${flags})
target_link_options(grader_fuzz PRIVATE ${flags})
target_include_directories(grader_fuzz PRIVATE ${root} ${root}/grader)
target_compile_definitions(grader_fuzz PRIVATE GRADER_SHARE="${GRADER_SHARE}" _GLIBCXX_ASSERTIONS)
target_link_libraries(grader_fuzz PRIVATE archive cjose CURL::libcurl fmt::fmt LibXml2::LibXml2
                      PkgConfig::MD4C csv pugixml lib::cctz lib::sodium lib::utf8proc
                      lib::yaml-cpp ${CMAKE_DL_LIBS})
