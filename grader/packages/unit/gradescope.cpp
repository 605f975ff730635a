#include <algorithm>

#include "base/text.hpp"
#include "model/pattern.hpp"
#include "packages/unit/sorting.hpp"

namespace grader {

void sort_gradescope_autograder(UnitSorting& sorting) {
  sorting.found.format = "Gradescope autograder";
  sorting.found.has_weights_of_zero = true;
  sorting.found.tests = take_files(sorting.rest, [](const SourceFile& file) {
    return top_folder_of(file) == "tests" ||
           (top_folder_of(file).empty() && file.name.starts_with("test"));
  });
  sorting.choose_framework();
  const Pattern copied("/autograder/submission/([A-Za-z0-9_./-]*[A-Za-z0-9])([\"' ]|$)");
  for (const Pattern::Match& match : copied.all_in(sorting.folder.text("run_autograder"))) {
    const std::string& name = match.groups[1];
    if (sorting.is_source({name, ""}) && std::ranges::count(sorting.found.hand_in, name) == 0)
      sorting.found.hand_in.push_back(name);
  }
  const auto is_handed_in = [&](const SourceFile& file) {
    return std::ranges::count(sorting.found.hand_in, file.name) > 0;
  };
  sorting.found.solution = take_folder(sorting.rest, solution_words);
  sorting.found.starter = take_folder(sorting.rest, starter_words);
  add_files(sorting.found.solution.empty() ? sorting.found.solution : sorting.found.starter,
            take_files(sorting.rest, is_handed_in));
  // The scripts of Gradescope's own runner, and sample solutions, have no part here.
  std::erase_if(sorting.rest, [&](const SourceFile& file) {
    const std::string name = fs::path(file.name).filename().string();
    return is_handed_in({name, ""}) || is_among(name, "run_tests.py run_autograder") ||
           (sorting.is_source(file) && !any_file_names(sorting.found.tests, stem_of_file(file)) &&
            !any_file_names(sorting.found.solution, stem_of_file(file)));
  });
}

}  // namespace grader
