#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/pattern.hpp"
#include "packages/unit/sorting.hpp"

namespace grader {
namespace {

/// Takes marks_solution.py as marks.py, unless the tests know it by its whole name.
UnitFiles take_marked(UnitSorting& sorting, std::string_view words) {
  UnitFiles taken;
  std::erase_if(sorting.rest, [&](const SourceFile& file) {
    const std::string stem = stem_of_file(file);
    if (!sorting.is_source(file) || any_file_names(sorting.found.tests, stem)) return false;
    std::vector<std::string> parts = words_of(replaced(replaced(stem, "_", " "), "-", " "));
    const auto is_mark = [&](const std::string& part) { return is_among(lowercase(part), words); };
    if (std::erase_if(parts, is_mark) == 0) return false;
    fs::path name = file.name;
    if (!parts.empty()) name.replace_filename(join(parts, "_") + name.extension().string());
    taken.push_back({name.string(), file.bytes});
    return true;
  });
  return taken;
}

/// Renames a lone solution.py that the tests never name, if they name just one other file.
void name_lone_solution(UnitSorting& sorting, const UnitFiles& sources) {
  if (sorting.found.solution.size() != 1) return;
  if (any_file_names(sorting.found.tests, stem_of_file(sorting.found.solution.front()))) return;
  UnitFiles stubs = sorting.found.starter.empty() ? sources : sorting.found.starter;
  std::erase_if(stubs, [&](const SourceFile& file) {
    return !any_file_names(sorting.found.tests, stem_of_file(file));
  });
  if (stubs.size() == 1) sorting.found.solution.front().name = stubs.front().name;
}

}  // namespace

void sort_teachers_folder(UnitSorting& sorting) {
  sorting.found.format = "folder of unit tests";
  sorting.found.solution = take_folder(sorting.rest, solution_words);
  sorting.found.starter = take_folder(sorting.rest, starter_words);
  const auto is_test = [](const SourceFile& file) { return framework_of({file}) != nullptr; };
  sorting.found.tests = take_files(sorting.rest, is_test);
  // Authors often keep a copy of the tests beside the solution or the starter code.
  const UnitFiles copies = take_files(sorting.found.solution, is_test);
  take_files(sorting.found.starter, is_test);
  if (sorting.found.tests.empty()) sorting.found.tests = copies;
  sorting.choose_framework();
  if (sorting.found.starter.empty()) sorting.found.starter = take_marked(sorting, starter_words);
  if (sorting.found.solution.empty()) sorting.found.solution = take_marked(sorting, solution_words);
  UnitFiles sources = take_files(sorting.rest, [&](const SourceFile& file) {
    const std::string name = lowercase(file.name);
    return sorting.is_source(file) && !is_among(lowercase(top_folder_of(file)), "test tests") &&
           !name.starts_with("src/test/") &&
           !Pattern("(^|[/_])(conftest|tests?|testing|fixtures?|setup)[._]")
                .last_in(harmless_line(name));
  });
  if (sorting.found.solution.empty()) {
    sorting.found.solution = std::exchange(sources, {});
  } else {
    name_lone_solution(sorting, sources);
  }
  add_files(sorting.rest, sources);
  if (!any_file_names(sorting.found.tests, "src")) {
    for (UnitFiles* files : {&sorting.found.solution, &sorting.found.starter, &sorting.rest}) {
      for (SourceFile& file : *files) {
        // Tests in C may include "../src/list.h", and Maven's resources are found by their path.
        const bool keeps_place = sorting.found.framework->links ||
                                 file.name.starts_with("src/test/") ||
                                 file.name.starts_with("src/main/resources/");
        if (top_folder_of(file) == "src" && !keeps_place) file.name.erase(0, 4);
      }
    }
  }
  UnitFiles stubs = take_files(sorting.rest, [&](const SourceFile& file) {
    return std::ranges::count(sorting.found.solution, file.name, &SourceFile::name) > 0;
  });
  if (sorting.found.starter.empty()) sorting.found.starter = std::move(stubs);
}

}  // namespace grader
