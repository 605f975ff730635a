#include <memory>
#include <string>

#include "actions/marking.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/teaching/regrades.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "cli/full/subcommands.hpp"

namespace grader {
namespace {

struct RegradeListOptions {
  std::string course;
  std::optional<std::string> section;
  bool all = false;
};

std::string regrade_text(const Regrade& request) {
  const auto part = [](const std::string& label, const std::string& words) {
    return words.empty() ? "" : fmt::format("  {}: {}\n", label, replaced(words, "\n", "\n    "));
  };
  return harmless(fmt::format("#{} {} in {}\n{}{}{}", request.id, request.user, request.event.name,
                              part("Comment", request.comment_text), part("Asks", request.text),
                              part(request.answered_by + " answers", request.answer)));
}

void regrade_list(Context& context, const RegradeListOptions& options) {
  const app::Caller caller = context.caller();
  const CourseId course = app::find_course(caller, options.course).course.id;
  auto requests = app::visible_regrades(
      caller, course, actions::among_section(caller, course, options.section.value_or("")));
  std::erase_if(requests, [&](const Regrade& one) { return one.answered_at && !options.all; });
  for (const Regrade& request : requests)
    context.json() ? print_json(actions::regrade_json(request)) : print(regrade_text(request));
  if (requests.empty() && !context.json()) print("No request waits for an answer.\n");
}

}  // namespace

Command regrade_command() {
  const auto options = std::make_shared<RegradeListOptions>();
  return {.name = "regrade",
          .summary = "Read and answer students' requests for a regrade",
          .examples = R"(
grader regrade list cs101
grader regrade answer 3 "You are right: Style is now 4."
grader regrade ask cs101/week1 "See the second file." --user ada)",
          .details = "To run submissions again, see `grader rejudge --help`.",
          .subcommands = with_actions(
              "regrade", {subcommand(options, "list", "List the requests that wait, oldest first",
                                     {{"COURSE", &options->course, "Its name", "", true},
                                      {"--section", &options->section, "Only in this section", "S"},
                                      {"--all", &options->all, "Answered ones too"}},
                                     regrade_list)})};
}

}  // namespace grader
