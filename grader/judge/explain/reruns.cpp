#include "judge/explain/reruns.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/test_case.hpp"

namespace grader {
namespace {

constexpr std::string_view stack_placeholder = "{stack_kib}";

}  // namespace

Reruns::Reruns(ProblemTools& tools, const Program& program, const DiagnosisRules& rules,
               const OwnSource& source, const std::function<bool()>& may_go_on)
    : tools_(tools),
      program_(program),
      rules_(rules),
      source_(source),
      may_go_on_(may_go_on),
      language_(tools.judge().config.language(program.language)),
      limits_(limits_for(tools.judge().config, tools.problem(), language_)) {}

bool Reruns::sizes_stack(std::string_view profile) const {
  return has(profile) &&
         join(language_.in_profile(profile).run, " ").find(stack_placeholder) != std::string::npos;
}

const Build* Reruns::build(std::string_view profile) {
  if (!has(profile) || !may_go_on_()) return nullptr;
  if (!builds_.contains(profile))
    builds_[profile] = tools_.judge().builder.build(
        program_, {.profile = profile, .expects_edits = true, .made = tools_.problem().task.made});
  const Build& built = builds_[profile];
  return built.succeeded ? &built : nullptr;
}

std::optional<Reruns::Run> Reruns::run(std::string_view profile, const Test& test,
                                       const TestFiles& files, Duration cpu_time,
                                       std::optional<Bytes> stack) {
  constexpr int samples = 100;
  const Build* built = build(profile);
  if (built == nullptr || !may_go_on_()) return std::nullopt;
  const Config& config = tools_.judge().config;
  Limits limits = limits_;
  limits.cpu_time = std::min(cpu_time, config.diagnosis_time);
  limits.wall_time = scaled(limits.cpu_time, config.wall_time_factor);
  limits.memory = 2 * limits_.memory + 128 * mib;
  limits.errors = 512 * kib;
  limits.any_address_space = profile == checked_profile && rules_.any_address_space;

  // The program is told the problem's own limit, so that it meets that before the sandbox's.
  Language language = *built->language;
  if (stack) {
    for (std::string& word : language.run)
      word = replaced(word, stack_placeholder, std::to_string(*stack / kib));
  }
  RunRequest sized = request_in(language, built->folder, language.run, limits_);
  language.run = std::move(sized.command);
  language.environment = std::move(sized.environment);
  language.environment.push_back(fmt::format("GRADER_MEMORY_KIB={}", limits_.memory / kib));
  if (profile == traced_profile) {
    language.environment.push_back(
        fmt::format("GRADER_SAMPLE_US={}", limits.cpu_time.count() / samples + 1));
  }
  Build solution = *built;
  solution.language = &language;
  const TestCase test_case{
      .test = test, .files = files, .limits = limits, .provisional = true, .checked = false};
  JudgedRun judged = judge_run(tools_, solution, test_case);

  RunOutcome& outcome = judged.run.outcome;
  if (std::ssize(outcome.errors) >= limits.errors) outcome.errors += '\n' + outcome.last_errors;
  const auto lookup = [this, built](const std::vector<std::string>& addresses) {
    return look_up(*built, addresses);
  };
  return Run{std::move(outcome.errors),
             std::move(judged.run.output),
             std::move(judged.failure),
             {rules_, source_, lookup}};
}

/// This runs in the sandbox, since the file that it reads was made from the solution.
std::string Reruns::look_up(const Build& built, const std::vector<std::string>& addresses) const {
  if (rules_.addresses.empty() || !fs::exists(rules_.addresses.front())) return "";
  RunRequest request = request_in(*built.language, built.folder, rules_.addresses,
                                  tools_.judge().config.compile_limits);
  request.command.insert(request.command.end(), addresses.begin(), addresses.end());
  return tools_.judge().runner.run(request).output.read_at(0, 4 * mib);
}

}  // namespace grader
