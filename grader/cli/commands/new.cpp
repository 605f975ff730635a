#include <nlohmann/json.hpp>

#include "app/problems/problems.hpp"
#include "app/problems/sharing.hpp"
#include "base/error.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"

namespace grader {
namespace {

struct NewOptions : app::NewProblem {
  std::string user;
  std::string course;
  bool hidden = false;
};

ExitCode make_problem(Context& context, NewOptions options) {
  if (options.open && options.hidden) throw InputError("give --open or --hidden, not both");
  options.owner = app::holder_named(context.caller(), options.user, options.course);
  const fs::path folder = app::create_problem(context.caller(), options);
  if (context.json()) {
    print_json({{"problem", options.id}, {"folder", folder.string()}});
  } else {
    print(
        fmt::format("Wrote a working problem to {}\nMake it yours, then run `grader verify {}`.\n",
                    harmless_line(folder.string()), options.id));
    print(!options.open
              ? fmt::format("It is hidden until `grader problem open {}`.\n", options.id)
              : fmt::format("Students can see it now; `grader problem hide {}` hides it.\n",
                            options.id));
  }
  return ExitCode::done;
}

}  // namespace

Command new_command() {
  const auto options = std::make_shared<NewOptions>();
  return {
      .name = "new",
      .summary = "Write a working skeleton of a new problem",
      .examples = R"(
grader new two-sums
grader new guess --kind interactive --course cs101)",
      .details = "If you already have tests, `grader import` makes a problem of them.",
      .parameters = {{"PROBLEM", &options->id, "Its id, such as two-sums", "", true},
                     {"--in", &options->parent,
                      "A configured folder of problems; the data folder's by default", "DIR"},
                     {"--kind", &options->kind,
                      "generator (the default), tests, unit-tests, function, files, output-only, "
                      "interactive, multi-pass or communication",
                      "KIND"},
                     {"--owner", &options->user, "Who may change, share and assign it", "USER"},
                     {"--course", &options->course, "Or the course whose teachers may", "COURSE"},
                     {"--hidden", &options->hidden,
                      "Keep it from students until it is opened (the default)"},
                     {"--open", &options->open, "Let students see it at once"}},
      .run = [options](Context& context) { return make_problem(context, *options); }};
}

}  // namespace grader
