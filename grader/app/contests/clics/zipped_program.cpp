#include "app/contests/clics/zipped_program.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/solution_rules.hpp"
#include "judge/judge.hpp"
#include "packages/zip/reader.hpp"
#include "packages/zip/writer.hpp"

namespace grader::app {

Program unzip_program(const Caller& caller, const Problem& problem, std::string_view zip,
                      const std::string& language) {
  const Config& config = caller.config();
  const TempFolder scratch(caller.backend.judge().workspace.path());
  const fs::path folder = scratch / "files";
  write_file(scratch / "files.zip", zip);
  if (!is_zip(scratch / "files.zip")) throw InputError("the files must be sent as a zip");
  fs::create_directory(folder);
  unpack_zip(
      scratch / "files.zip", folder,
      {config.source_limit, config.archive_limits.files, "the limit on a solution's source"});
  const std::vector<fs::path> names = files_under(folder);
  return read_solution(config, problem, names.size() == 1 ? folder / names.front() : folder,
                       language);
}

void set_entry_point(const Config& config, Program& program, const std::string& entry_point) {
  const Language& language = config.language(program.language);
  const auto names_main = [](const std::string& word) {
    return word.find("{main}") != std::string::npos;
  };
  const bool has_main = std::ranges::any_of(language.run, names_main) ||
                        std::ranges::any_of(language.compile, names_main);
  if (entry_point.empty() || !has_main) return;
  if (language.entry == Language::Entry::java_class) {
    if (!is_plain_name(replaced(entry_point, "$", "_"))) {
      throw InputError("the entry point \"{}\" is not a class's name", preview(entry_point, 100));
    }
    program.main = entry_point;
    return;
  }
  const auto file = std::ranges::find_if(program.files, [&](const SourceFile& one) {
    return language.takes(one.name) &&
           (one.name == entry_point || fs::path(one.name).replace_extension() == entry_point);
  });
  if (file != program.files.end()) {
    program.main = file->name;
  } else if (program.files.size() > 1) {
    throw InputError("the entry point \"{}\" is none of the source files",
                     preview(entry_point, 100));
  }
}

std::string zip_program(const Caller& caller, const Program& program) {
  const TempFolder scratch(caller.backend.judge().workspace.path());
  std::vector<SourceFile> files = program.files;
  for (std::size_t i = 0; i < files.size(); ++i) {
    // Its author chose the name, which may lead anywhere.
    if (!std::ranges::all_of(split(files[i].name, '/'), is_plain_name)) {
      const std::string extension = fs::path(files[i].name).extension().string();
      files[i].name = fmt::format("file-{}", i + 1);
      if (is_plain_name(files[i].name + extension)) files[i].name += extension;
    }
  }
  write_sources(files, scratch / "files");
  write_zip(scratch / "files", scratch / "files.zip");
  return read_file(scratch / "files.zip");
}

}  // namespace grader::app
