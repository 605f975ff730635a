#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "catalog/diagnosis_rules.hpp"
#include "judge/explain/traces.hpp"
#include "judge/tasks/task.hpp"

namespace grader {

/// The profiles that a diagnosis uses, where a language has them.
inline constexpr std::string_view graded_profile;
inline constexpr std::string_view checked_profile = "checked";
inline constexpr std::string_view traced_profile = "traced";
inline constexpr std::string_view warned_profile = "warned";
inline constexpr std::string_view switched_profile = "switched";

/// Builds and runs one solution for a diagnosis, with room for what the tools add.
class Reruns {
 public:
  struct Run {
    std::string errors;  ///< Both ends of standard error.
    Fd output;
    std::optional<Failure> failure;
    TraceReader reader;

    std::optional<Cause> fault() const { return reader.fault(errors, failure.has_value()); }
  };

  /// `program` has the problem's driver in it.
  Reruns(ProblemTools& tools, const Program& program, const DiagnosisRules& rules,
         const OwnSource& source, const std::function<bool()>& may_go_on);

  bool has(std::string_view profile) const { return language_.find_profile(profile) != nullptr; }
  /// Whether the profile's runtime is told how large its stack may be.
  bool sizes_stack(std::string_view profile) const;
  /// Returns the limits that the solution was graded under.
  const Limits& limits() const { return limits_; }

  /// Builds the solution in a profile. Returns null if there is no such profile, if the build
  /// fails, or if the diagnosis must end.
  const Build* build(std::string_view profile);
  /// Runs that build on a test. Returns nothing whenever build() gives null. Config::diagnosis_time
  /// bounds `cpu_time`. If `stack` is given, the runtime is told that stack size in place of the
  /// usual.
  std::optional<Run> run(std::string_view profile, const Test& test, const TestFiles& files,
                         Duration cpu_time, std::optional<Bytes> stack = std::nullopt);

 private:
  std::string look_up(const Build& built, const std::vector<std::string>& addresses) const;

  ProblemTools& tools_;
  const Program& program_;
  const DiagnosisRules& rules_;
  const OwnSource& source_;
  const std::function<bool()>& may_go_on_;
  const Language& language_;
  const Limits limits_;
  std::map<std::string_view, Build> builds_;
};

}  // namespace grader
