#include <nlohmann/json.hpp>

#include "app/audit.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/status_line.hpp"
#include "judge/tests/test_sets.hpp"

namespace grader {
namespace {

struct GenerateOptions {
  std::vector<std::string> problems;
  std::optional<std::int64_t> seed;
  std::optional<std::string> out;
};

void prepare_out_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError("cannot write to {}: {}", folder.string(), error.message());
}

void copy_tests(const TestSet& set, const fs::path& folder) {
  const TestSet copy{.folder = folder};
  for (const Test& test : set.tests) {
    prepare_out_folder(copy.input_of(test).parent_path());
    fs::copy_file(set.input_of(test), copy.input_of(test), fs::copy_options::overwrite_existing);
    if (!fs::exists(set.answer_of(test))) continue;
    fs::copy_file(set.answer_of(test), copy.answer_of(test), fs::copy_options::overwrite_existing);
  }
}

void generate_one(Context& context, const Problem& problem, std::uint64_t seed,
                  const std::optional<std::string>& out) {
  const auto before = recorded_digest(context.config(), problem);
  StatusLine status;
  const TestSet set = regenerate_tests(context.judge(), problem, seed, [&](const Progress& step) {
    status.show("Generating " + problem.id, step.done, step.total);
  });
  status.clear();
  const bool changed = before != set.digest;
  if (changed) {
    app::audit_files(context.caller(), "problem.generate",
                     fmt::format("made new tests for {} from seed {}", problem.id, set.seed));
  }
  if (out) copy_tests(set, fs::path(*out) / problem.id);

  if (context.json()) {
    return print_json({{"problem", problem.id},
                       {"seed", set.seed},
                       {"tests", set.tests.size()},
                       {"digest", set.digest},
                       {"changed", changed}});
  }
  print(fmt::format("{}: {}{}, set {}{}\n", problem.id, counted(set.tests.size(), "test"),
                    problem.generator ? fmt::format(" from seed {}", seed) : " as stored",
                    set.digest.substr(0, 12),
                    !changed ? " (as before)"
                    : before ? "; `grader rejudge --stale` updates earlier results"
                             : ""));
}

ExitCode generate(Context& context, const GenerateOptions& options) {
  const auto problems = context.problems(options.problems);
  if (options.out) prepare_out_folder(*options.out);
  const std::uint64_t seed = options.seed ? *options.seed : random_seed();
  ExitCode code = ExitCode::done;
  for (const auto& problem : problems) {
    try {
      generate_one(context, *problem, seed, options.out);
    } catch (const ProblemError& error) {
      print_note(
          fmt::format("grader: {}\nThe tests of {} are unchanged.", error.what(), problem->id));
      code = ExitCode::bad_input;
    }
  }
  return code;
}

}  // namespace

Command generate_command() {
  const auto options = std::make_shared<GenerateOptions>();
  return {.name = "generate",
          .summary = "Make a new test set and use it from now on",
          .examples = R"(
grader generate PROBLEM
grader generate PROBLEM --seed 42 --out tests)",
          .details = "Earlier results stay until `grader rejudge --stale`.",
          .parameters = {{"PROBLEM", &options->problems, "All problems by default"},
                         {"--seed", &options->seed, "A new random one by default", "N"},
                         {"--out", &options->out, "Also write DIR/PROBLEM/GROUP/NAME.in", "DIR"}},
          .run = [options](Context& context) { return generate(context, *options); }};
}

}  // namespace grader
