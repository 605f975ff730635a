#include <nlohmann/json.hpp>
#include <sys/mman.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "checkers/checker.hpp"
#include "cli/command.hpp"
#include "cli/typed_names.hpp"
#include "judge/check/checking.hpp"
#include "judge/run/test_case.hpp"
#include "model/json.hpp"
#include "report/style.hpp"

namespace grader {
namespace {

struct CheckOptions {
  std::string problem;
  std::string input;
  std::string output;
  std::optional<std::string> answer;
};

/// A file that can be read again and again, even if the user gave a pipe.
class Rereadable {
 public:
  explicit Rereadable(const std::string& name) {
    const fs::path path = name == "-" ? "/dev/stdin" : name;
    require_file(path);
    file_ = open_user_file(path);
    if (fs::is_regular_file(path)) return;
    Fd copy(::memfd_create("piped", MFD_CLOEXEC));
    for (std::string chunk; !(chunk = file_.read(mib)).empty();) {
      copy.write(chunk);
      if (copy.size() > gib) throw TooLarge("{} gives more than 1 GiB; save it to a file", name);
    }
    file_ = std::move(copy);
  }

  const Fd& file() const { return file_; }
  fs::path path() const { return fmt::format("/proc/self/fd/{}", file_.get()); }

 private:
  Fd file_;
};

CheckResult check_files(Context& context, const Problem& problem, const CheckOptions& options) {
  const Rereadable input(options.input);
  const Rereadable output(options.output);
  std::optional<Rereadable> answer;
  if (options.answer) answer.emplace(*options.answer);
  TestFiles files{input.path(), answer ? answer->path() : fs::path()};

  const bool lacks_answer = !answer && needs_answer(problem.checker);
  if (!problem.checker.program && !lacks_answer) {
    return check_in_process(problem.checker, files, output.file());
  }
  ProblemTools tools(context.judge(), problem);
  const TempFolder scratch = context.judge().workspace.new_folder();
  if (lacks_answer) {
    if (!problem.main_solution) throw InputError("this checker needs an --answer file");
    if (const auto objection = tools.objection_to(files.input)) {
      throw InputError("{} is not a valid input: {}", options.input, *objection);
    }
    files.answer = scratch / "answer";
    write_answer(tools, files);
  }
  return check_output(tools, files, output.file());
}

ExitCode check(Context& context, const CheckOptions& options) {
  const auto problem = context.catalog().problem(options.problem);
  CheckResult result;
  try {
    result = check_files(context, *problem, options);
  } catch (const checkers::BadTask& error) {
    throw InputError("cannot check against {}: {}", options.input, error.what());
  }
  const Verdict verdict = result.accepted ? Verdict::accepted : Verdict::wrong_answer;
  if (context.json()) {
    print_json({{"problem", problem->id},
                {"verdict", verdict},
                {"message", result.message},
                {"marks", result.marks}});
  } else {
    const TextStyle style = context.style();
    print(fmt::format("{}  {}\n{}", painted(verdict, style.colour),
                      result.message.empty() ? title_of(verdict) : result.message,
                      marks_text(result.marks, result.message, style)));
  }
  return result.accepted ? ExitCode::done : ExitCode::rejected;
}

}  // namespace

Command check_command() {
  const auto options = std::make_shared<CheckOptions>();
  return {.name = "check",
          .summary = "Run a problem's checker alone on an output",
          .examples = R"(
./my-program < test.in | grader check PROBLEM test.in -
grader check PROBLEM test.in my.out)",
          .parameters = {{"PROBLEM", &options->problem, "See `grader problems`", "", true},
                         {"INPUT", &options->input, "The test's input", "", true},
                         {"OUTPUT", &options->output, "The output, or - to read it", "", true},
                         {"--answer", &options->answer,
                          "For a checker that needs one; else the main solution's", "FILE"}},
          .run = [options](Context& context) { return check(context, *options); }};
}

}  // namespace grader
