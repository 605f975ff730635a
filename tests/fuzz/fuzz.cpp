#include "fuzz.hpp"

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "base/temp_folder.hpp"

namespace grader::fuzzing {

std::vector<std::string_view> parts_of(std::string_view bytes, std::size_t count) {
  std::vector<std::string_view> parts = split(bytes, '\f');
  parts.resize(count);
  return parts;
}

std::vector<SourceFile> files_of(std::string_view bytes) {
  const auto is_safe = [](std::string_view part) {
    return is_plain_name(part.substr(part.starts_with('.') ? 1 : 0));
  };
  std::vector<SourceFile> files;
  for (const std::string_view part : split(bytes, '\f')) {
    const std::string name(part.substr(0, part.find('\n')));
    if (name.size() == part.size() || !std::ranges::all_of(split(name, '/'), is_safe) ||
        std::ranges::count(files, name, &SourceFile::name) > 0) {
      continue;
    }
    files.push_back({name, std::string(part.substr(name.size() + 1))});
  }
  return files;
}

void put_file(const fs::path& path, std::string_view bytes) {
  fs::create_directories(path.parent_path());
  write_file(path, bytes);
}

void put_files(const fs::path& folder, std::string_view bytes) {
  for (const SourceFile& file : files_of(bytes)) {
    try {
      put_file(folder / file.name, file.bytes);
    } catch (const std::system_error&) {
      // Another file has its name, or that of one of its folders.
    }
  }
}

const Config& bundled_config() {
  static const TempFolder data;
  static const Config config = load_config(shared_file("config.yaml"), data.path());
  return config;
}

void require(bool is_kept, const char* promise) {
  if (!is_kept) throw std::logic_error(promise);
}

}  // namespace grader::fuzzing
