#include "judge/run/memory_check.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/run/repetition.hpp"
#include "model/pattern.hpp"

namespace grader {
namespace {

/// Describes a misuse of memory, given AddressSanitizer's name for it.
std::string misuse_in_words(const std::string& name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> misuses{{
      {"use-after-free", "uses memory after it was freed"},
      {"double-free", "frees the same memory twice"},
      {"bad-free", "frees a pointer that did not come from malloc or new"},
      {"mismatch", "frees memory in a way that does not match its malloc, new or new[]"},
      {"stack-overflow", "overflows the stack"},
      {"buffer-", "reads or writes outside an array or block"},
      {"use-after-", "uses a local variable that no longer exists"},
      {"overlap", "copies between ranges that overlap"},
      {"null-deref", "uses a null pointer"},
      {"wild-", "uses a pointer to memory that is not its own"},
  }};
  for (const auto& [part, words] : misuses) {
    if (name.find(part) != std::string::npos) return std::string(words);
  }
  return fmt::format("misuses memory ({})", preview(name, 40));
}

/// Returns a place such as "list.c:3". addr2line runs in the sandbox, since the file that it reads
/// was made from the solution.
std::string innermost_own_line(Judge& judge, const CheckedBuild& checked,
                               const std::vector<std::string>& addresses) {
  if (addresses.empty()) return "";
  RunRequest request =
      request_in(*checked.build.language, checked.build.folder,
                 {"/usr/bin/addr2line", "-i", "-e", "program"}, judge.config.compile_limits);
  request.command.insert(request.command.end(), addresses.begin(), addresses.end());
  const std::string printed = run_undisturbed(judge.runner, request).output.read_at(0, 64 * kib);
  for (const Pattern::Match& frame : Pattern("^(.*):([0-9]+)").all_in(harmless(printed))) {
    if (const auto line = checked.source.find(frame.groups[1], frame.groups[2]))
      return fmt::format("{}:{}", checked.source.files()[line->file].name, line->number);
  }
  return "";
}

}  // namespace

Limits limits_for_memory_check(Limits limits) {
  constexpr int slowdown = 30;
  limits.cpu_time *= slowdown;
  limits.wall_time = std::max(limits.wall_time, limits.cpu_time) * 2;
  limits.memory = memory_check_growth * limits.memory + 256 * mib;
  limits.any_address_space = true;
  return limits;
}

std::optional<MemoryFault> memory_fault_in(Judge& judge, const CheckedBuild& checked,
                                           const RunOutcome& outcome) {
  const auto found =
      Pattern("^@memory (leak ([0-9]{1,15}) ([0-9]{1,15})|misuse ([a-z_-]+))(( 0x[0-9a-f]+)*)$")
          .first_in(harmless(outcome.last_errors));
  if (!found) return std::nullopt;
  const std::vector<std::string>& parts = found->groups;
  const std::string line = innermost_own_line(judge, checked, words_of(parts[5]));
  if (!parts[4].empty())
    return MemoryFault{false, misuse_in_words(parts[4]) + (line.empty() ? "" : " at " + line)};
  return MemoryFault{true, fmt::format("leaks {} in {}{}", counted(std::stoull(parts[2]), "byte"),
                                       counted(std::stoull(parts[3]), "block"),
                                       line.empty() ? "" : ", allocated at " + line)};
}

bool ended_without_leaks(const RunOutcome& outcome) {
  return outcome.last_errors.find("\n@memory clean\n") != std::string::npos;
}

std::optional<Cause> leak_in(const std::string& message, const OwnSource& source) {
  const auto found = Pattern("^leaks [^,]*, allocated at ([^:]*):([0-9]+)").first_in(message);
  if (!found) return std::nullopt;
  const auto file = std::ranges::find(source.files(), found->groups[1], &OwnSource::File::name);
  if (file == source.files().end()) return std::nullopt;
  return source.cause("leak", "memory that is allocated here is never freed",
                      source.find(file->build_name, found->groups[2]));
}

}  // namespace grader
