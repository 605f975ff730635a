#include "catalog/program_reader.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/program_files.hpp"

namespace grader {

std::string ProgramReader::read_file(const fs::path& file, Bytes limit) {
  std::string bytes = read_user_file(file, limit);
  count_sources(read_, std::ssize(bytes), file);
  return bytes;
}

std::vector<SourceFile> ProgramReader::files_in(const fs::path& folder) {
  std::vector<SourceFile> files;
  for (const fs::path& name : files_under(folder)) {
    if (is_clutter(config_, name)) continue;
    files.push_back({name.string(), read_file(folder / name, helper_source_limit)});
  }
  return files;
}

void count_sources(Bytes& total, Bytes more, const fs::path& file) {
  constexpr Bytes most = 256 * mib;
  if ((total += more) <= most) return;
  throw TooLarge("with {}, the problem's programs add up to more than {}", file.string(),
                 format_bytes(most));
}

Program ProgramReader::read(const Yaml& value, const fs::path& base) {
  std::vector<fs::path> paths;
  for (const std::string& name : value.texts()) paths.push_back((base / name).lexically_normal());
  if (paths.empty()) value.fail("name a source file");
  try {
    for (const fs::path& path : paths) watch(path);
    if (paths.size() == 1) return read_program(config_, paths[0], "", helper_source_limit);
    std::vector<SourceFile> files;
    files.reserve(paths.size());
    for (const fs::path& path : paths) {
      files.push_back({path.filename().string(), read_file(path, helper_source_limit)});
    }
    return make_program(config_, paths[0].filename().string(), std::move(files), "",
                        helper_source_limit);
  } catch (const InputError& error) {
    value.fail(error.what());
  }
}

Program ProgramReader::read_tool(const Yaml& value, const fs::path& base) {
  if (!value.is_text()) return read(value, base);
  const fs::path folder = base / value.text();
  if (!fs::is_regular_file(folder / "build") && !fs::is_regular_file(folder / "run")) {
    return read(value, base);
  }
  watch(folder);
  return scripted_program(value.text(), files_in(folder));
}

FilesByLanguage ProgramReader::read_by_language(const fs::path& folder) {
  FilesByLanguage files;
  if (!fs::is_directory(folder)) return files;
  watch(folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!entry.is_directory()) continue;
    files[entry.path().filename().string()] = files_in(entry.path());
  }
  return files;
}

std::vector<SourceFile> ProgramReader::read_files(const fs::path& folder) {
  watch(folder);
  return fs::is_directory(folder) ? files_in(folder) : std::vector<SourceFile>();
}

void ProgramReader::watch(const fs::path& path) {
  stamps_[path] = file_stamp(path);
  if (!fs::is_directory(path)) return;
  for (const auto& entry : fs::recursive_directory_iterator(path)) {
    stamps_[entry.path()] = file_stamp(entry.path());
  }
}

}  // namespace grader
