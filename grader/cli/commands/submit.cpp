#include "cli/submit.hpp"

#include "base/error.hpp"

namespace grader {
namespace {

ExitCode submit(Context& context, const SubmitOptions& options) {
  if (options.class_path) return submit_class(context, options);
  if (options.files.empty()) throw InputError("name a FILE to submit; see `grader submit --help`");
  return options.server ? submit_remote(context, options) : submit_here(context, options);
}

}  // namespace

Command submit_command() {
  const auto options = std::make_shared<SubmitOptions>();
  return {.name = "submit",
          .summary = "Grade solutions and print their reports",
          .details = R"(Examples:
  grader submit PROBLEM my.cpp
  grader submit PROBLEM my.py --language pypy3 --all
  grader submit PROBLEM --class homework.zip
  GRADER_TOKEN=… grader submit PROBLEM my.cpp --server https://judge.example.org)",
          .parameters =
              {{"PROBLEM", &options->problem, "See `grader problems`", "", true},
               {"FILE", &options->files, "A source file, or a folder as one solution"},
               {"--user", &options->user, "Whose it is; your login name by default", "NAME"},
               {"--language", &options->language, "If the extension does not tell", "ID"},
               {"--all", &options->all_tests, "Go on past a failed test, and show every test"},
               {"--no-wait", &options->no_wait, "Only queue it, for the daemon"},
               {"--server", &options->server, "Send it to a daemon, as GRADER_TOKEN's user", "URL"},
               {"--class", &options->class_path, "Grade each file or subfolder as one student's",
                "FOLDER-OR-ZIP"}},
          .run = [options](Context& context) { return submit(context, *options); }};
}

}  // namespace grader
