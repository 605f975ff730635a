#include "dispatch/job_kind.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "judge/run/yielding.hpp"

namespace grader {

std::vector<const JobKind*> standard_job_kinds() {
  return {&grade_kind, &preview_kind,  &search_kind, &diagnose_kind,     &trial_kind,
          &run_kind,   &generate_kind, &stress_kind, &test_preview_kind, &mutants_kind};
}

const JobKind& find_kind(const std::vector<const JobKind*>& kinds, std::string_view name) {
  const auto found = std::ranges::find(kinds, name, &JobKind::name);
  if (found == kinds.end()) throw ProblemError("unknown kind of job \"{}\"", preview(name, 40));
  return **found;
}

Outcome execute(const ClaimedJob& claimed, const JobMeans& means) {
  bool cut_short = false;
  const auto pause = [&] {
    cut_short = cut_short || (means.pause && !means.pause());
    return !cut_short;
  };
  try {
    std::string result =
        claimed.kind->run(claimed, {means.judge, means.on_progress, pause, means.should_yield});
    if (cut_short) return {.end = Outcome::End::given_back};
    return {.result = std::move(result)};
  } catch (const Yielded& yielded) {
    return {.end = Outcome::End::yielded, .result = yielded.progress};
  } catch (const InputError& error) {
    return {.end = Outcome::End::refused, .cause = error.what()};
  } catch (const std::exception& error) {
    return outcome_of(error);
  }
}

Outcome outcome_of(const std::exception& error) {
  Outcome outcome{.end = Outcome::End::passing_fault, .cause = error.what()};
  if (dynamic_cast<const ProblemError*>(&error) != nullptr)
    outcome.end = Outcome::End::lasting_fault;
  if (dynamic_cast<const MachineBusy*>(&error) != nullptr) outcome.end = Outcome::End::machine_busy;
  return outcome;
}

}  // namespace grader
