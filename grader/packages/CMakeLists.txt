# The shared libarchive would load libxml2 and ICU at every start. Zips need only these libraries,
# once the linker has dropped the other formats.
foreach(library IN ITEMS z bz2 lzma zstd nettle)
  grader_find_archive(${library})
endforeach()
grader_find_archive(archive lib::z lib::bz2 lib::lzma lib::zstd lib::nettle -Wl,--gc-sections)
grader_find_archive(pugixml)

grader_library(packages USES grader_base grader_catalog grader_judge
               PRIVATE lib::archive lib::pugixml lib::yaml-cpp)

# An exported package carries the sources of its checker.
file(GLOB checker_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/checkers/*.[ch]pp
     ${PROJECT_SOURCE_DIR}/checkers/standalone/*.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${checker_files})
foreach(file IN LISTS checker_files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} content)
  string(APPEND CHECKER_SOURCES "{\"${name}\", R\"source(${content})source\"},\n")
endforeach()
configure_file(checker_sources.cpp.in checker_sources.cpp @ONLY)
target_sources(grader_packages PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/checker_sources.cpp)
