#include "app/review/similar.hpp"

#include <nlohmann/json.hpp>

#include "app/courses/sections.hpp"
#include "app/events.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "catalog/program_files.hpp"
#include "cli/command.hpp"
#include "report/comparison.hpp"

namespace grader {
namespace {

struct SimilarOptions {
  std::string folder;
  std::string problem;
  std::string event;
  std::string section;
  std::vector<std::string> earlier;
  std::vector<std::string> starters;
  std::string least;
  std::optional<std::string> page;
};

/// A starter need not be a whole program, or have a known extension.
std::vector<SourceFile> read_starters(const Config& config, const std::vector<std::string>& paths) {
  std::vector<SourceFile> files;
  for (const std::string& path : paths) {
    if (fs::is_directory(path)) {
      std::ranges::move(read_program(config, path, "", config.source_limit).files,
                        std::back_inserter(files));
    } else {
      std::string bytes = read_user_file(path, config.source_limit);
      files.push_back({path, std::move(bytes)});
    }
  }
  return files;
}

void write_comparison_page(const app::Caller& caller, const SimilarOptions& options,
                           const Comparison& comparison) {
  const std::string title = !options.event.empty()     ? options.event
                            : !options.problem.empty() ? options.problem
                                                       : options.folder;
  const std::string page = comparison_page(
      title, comparison, app::side_by_side(caller, comparison, 0, most_pairs_on_page));
  try {
    write_file(options.page.value_or(""), page);
  } catch (const std::system_error& error) {
    throw InputError("{}", error.what());
  }
}

ExitCode show_similar(Context& context, const SimilarOptions& options) {
  if (options.folder.empty() == (options.problem.empty() && options.event.empty())) {
    throw InputError("give either a FOLDER, or --problem or --in");
  }
  const app::Caller caller = context.caller();
  const std::vector<SourceFile> starter = read_starters(context.config(), options.starters);
  const app::ComparisonSettings settings{options.earlier, starter, options.least};
  const auto event = app::event_if_named(caller, options.event);
  const auto people = app::people_in(caller, event, options.section);
  Comparison comparison =
      options.folder.empty()
          ? app::compare_here(caller, app::staff_scope(caller, options.problem, event), settings)
          : app::compare_folder(caller, options.folder, settings);
  if (people) app::keep_clusters(comparison, app::clusters_with(caller, comparison, *people));
  for (const std::string& note : comparison.notes) print_note(note);
  if (options.page) write_comparison_page(caller, options, comparison);
  if (!context.json()) print(comparison_text(comparison, context.style()));
  if (context.json()) std::ranges::for_each(pairs_json(comparison), print_json);
  return ExitCode::done;
}

}  // namespace

Command similar_command() {
  const auto options = std::make_shared<SimilarOptions>();
  return {
      .name = "similar",
      .summary = "Find sources that are alike, whatever their names and layout",
      .examples = R"(
grader similar --in cs101/week3
grader similar --in cs101/week3 --with cs101-2025/week3
grader similar handins/ --starter given.cpp --html similar.html)",
      .details = "It reports likeness and accuses nobody.",
      .parameters =
          {{"FOLDER", &options->folder, "A folder or zip with a file or subfolder for each author"},
           {"--problem", &options->problem, "Everyone's work on this problem", "P"},
           {"--in", &options->event, "The work for this assignment or contest", "EVENT"},
           {"--section", &options->section, "Only groups with someone of this section", "S"},
           {"--with", &options->earlier, "An earlier event or, with FOLDER, folder", "EARLIER"},
           {"--starter", &options->starters, "Code that everyone was given", "FILE"},
           {"--min", &options->least, "The least similarity to show; 0.5 by default", "X"},
           {"--html", &options->page, "Also write a page with the pairs side by side", "FILE"}},
      .run = [options](Context& context) { return show_similar(context, *options); }};
}

}  // namespace grader
