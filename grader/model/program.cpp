#include "model/program.hpp"

#include "base/files.hpp"

namespace grader {

void write_sources(const std::vector<SourceFile>& files, const fs::path& folder) {
  fs::create_directories(folder);
  for (const SourceFile& file : files) {
    fs::create_directories((folder / file.name).parent_path());
    write_file(folder / file.name, file.bytes);
  }
}

}  // namespace grader
