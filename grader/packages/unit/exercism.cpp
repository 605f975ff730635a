#include "packages/unit/exercism.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/json_size.hpp"
#include "base/text.hpp"
#include "catalog/problem_yaml.hpp"
#include "model/pattern.hpp"
#include "packages/unit/sorting.hpp"

namespace grader {
namespace {

void complete_compiled_exercise(UnitSorting& sorting, const UnitFiles& for_reading) {
  const auto lacks = [](const UnitFiles& files, const fs::path& name) {
    return std::ranges::none_of(files, [&](const SourceFile& file) {
      return fs::path(file.name).filename() == name.filename();
    });
  };
  // The Java track lists only the first file of an example.
  for (const fs::path& name : sorting.folder.files_in(".meta/src/reference/java")) {
    if (lacks(sorting.found.solution, name) && lacks(for_reading, name) &&
        lacks(sorting.rest, name))
      sorting.found.solution.push_back(
          {name.filename(), sorting.folder.bytes(name, helper_source_limit)});
  }
  for (const SourceFile& stub : sorting.found.starter) {
    if (lacks(sorting.found.solution, stub.name)) sorting.found.solution.push_back(stub);
  }
  for (const SourceFile& file : for_reading) {
    if (lacks(sorting.found.solution, file.name)) sorting.rest.push_back(file);
  }
  if (sorting.found.framework->skip_marks.empty()) return;
  const Pattern mark(sorting.found.framework->skip_marks);
  for (SourceFile& file : sorting.found.tests) {
    file.bytes = text_or_bytes(file.bytes);
    for (std::size_t from = 0; const auto found = mark.first_in(file.bytes, from);)
      file.bytes.erase(from = found->start, found->groups[0].size());
  }
}

}  // namespace

void sort_exercism_exercise(UnitSorting& sorting) try {
  sorting.found.format = "Exercism exercise";
  const std::string settings = sorting.folder.text(exercism_config);
  if (json_size(settings).depth > deepest_json)
    throw TooLarge("{} is nested more than {} levels deep", exercism_config, deepest_json);
  const auto files = nlohmann::json::parse(settings).at("files");
  const auto listed = [&](const char* key) { return files.value(key, std::vector<std::string>()); };
  const auto take_listed = [&](const char* key) {
    const std::vector<std::string> names = listed(key);
    return take_files(sorting.rest, [&](const SourceFile& file) {
      return std::ranges::count(names, file.name) > 0;
    });
  };
  sorting.found.tests = take_listed("test");
  sorting.found.starter = take_listed("solution");
  sorting.choose_framework();
  // An example takes the place of the stub with its name, or else of the one with its extension.
  for (const std::string& example : listed(files.contains("exemplar") ? "exemplar" : "example")) {
    const fs::path path = sorting.folder.named_file(example);
    auto stub = std::ranges::find_if(sorting.found.starter, [&](const SourceFile& file) {
      return fs::path(file.name).filename() == path.filename();
    });
    if (stub == sorting.found.starter.end() && is_among(path.stem().string(), "example exemplar")) {
      stub = std::ranges::find_if(sorting.found.starter, [&](const SourceFile& file) {
        return fs::path(file.name).extension() == path.extension();
      });
    }
    sorting.found.solution.push_back(
        {stub != sorting.found.starter.end() ? stub->name : path.filename().string(),
         sorting.folder.bytes(path, helper_source_limit)});
  }
  if (sorting.found.framework->is_compiled())
    complete_compiled_exercise(sorting, take_listed("editor"));
  sorting.found.statement = {"statement.md", ""};
  for (const char* part : {"introduction", "instructions", "instructions.append"}) {
    const std::string name = fmt::format(".docs/{}.md", part);
    if (sorting.folder.holds(name))
      sorting.found.statement.bytes += replaced('\n' + sorting.folder.text(name), "\n# ", "\n## ");
  }
} catch (const nlohmann::json::exception&) {
  throw InputError("{} does not list the exercise's `files`", exercism_config);
}

bool is_exercism_exercise(const fs::path& path) {
  return PackageFolder(path).has_file(exercism_config);
}

std::vector<fs::path> exercism_exercises_in(const fs::path& path) {
  std::vector<fs::path> exercises;
  for (const char* parent :
       {"", "concept", "practice", "exercises/concept", "exercises/practice"}) {
    for (const fs::path& name : PackageFolder(path).entries(parent)) {
      if (is_exercism_exercise(path / name)) exercises.push_back(path / name);
    }
  }
  return exercises;
}

}  // namespace grader
