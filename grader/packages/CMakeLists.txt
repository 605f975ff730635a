# The shared libarchive would load libxml2 and ICU at every start. Zips need only these libraries,
# once the linker has dropped the other formats.
foreach(library IN ITEMS z bz2 lzma zstd nettle)
  grader_find_archive(${library})
endforeach()
grader_find_archive(archive lib::z lib::bz2 lib::lzma lib::zstd lib::nettle -Wl,--gc-sections)

grader_library(packages USES grader_base grader_catalog grader_judge PRIVATE lib::archive)
