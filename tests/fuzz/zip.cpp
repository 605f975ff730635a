#include <cstdlib>

#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "fuzz.hpp"
#include "packages/zip/reader.hpp"

void grader::fuzzing::try_zip(std::string_view bytes) {
  const TempFolder folder;
  write_file(folder / "a.zip", bytes);
  fs::create_directory(folder / "into");
  unpack_zip(folder / "a.zip", folder / "into", {.size = mib, .files = 50});
  const bool wrote_outside = std::distance(fs::directory_iterator(folder.path()), {}) != 2;
  if (wrote_outside) std::abort();
}
