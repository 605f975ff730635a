#include "report/failure_groups.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/cause_kinds.hpp"
#include "model/json.hpp"
#include "report/blocks.hpp"
#include "report/style.hpp"

namespace grader {
namespace {

std::string place_of_failure(const FailureGroup& group) {
  if (!group.test.empty() || !group.evidence) return "on the test " + group.test;
  const auto& wrong = group.evidence->marks.wrong_case;
  // Some checkers give a value, as in "N = 3", and others a place in the output.
  if (wrong && wrong->number == 1 && wrong->given.find('=') != std::string::npos)
    return "at " + wrong->given;
  const std::string input = replaced(trimmed(group.evidence->input), "\n", " / ");
  return !input.empty() && display_width(input) <= 30 ? "on the input " + input : "on this input";
}

std::optional<std::string> shared_mistake(const FailureGroup& group) {
  const std::optional<Cause>& cause = group.members.front().cause;
  if (!cause || group.kind != "repairable") return std::nullopt;
  return cause->mistake;
}

std::vector<std::string> users_of(const FailureGroup& group) {
  std::vector<std::string> users(group.members.size());
  std::ranges::transform(group.members, users.begin(), &FailureGroup::Member::user);
  std::ranges::sort(users);
  return users;
}

}  // namespace

std::string group_title(const FailureGroup& group) {
  const bool one = group.members.size() == 1;
  const std::string who = counted(group.members.size(), "student");
  if (const auto mistake = shared_mistake(group))
    return fmt::format("{} {} {} on one line", who, one ? "has" : "have", *mistake);
  if (!group.kind.empty()) return who + ' ' + phrase_of_kind(group.kind, one);
  if (group.verdict == Verdict::compile_error) {
    return who + (one ? " has" : " have") + " code that does not compile";
  }
  return fmt::format("{} {} first {}", who, one ? "fails" : "fail", place_of_failure(group));
}

std::string failures_summary(const Failures& failures) {
  std::string text =
      fmt::format("{} of {} solved {}.", failures.solved,
                  counted(static_cast<std::size_t>(failures.authors), "student"), failures.problem);
  if (failures.unsettled == 0) return text;
  return fmt::format("{} The groups may change: the judge is still at work on {}.", text,
                     counted(static_cast<std::size_t>(failures.unsettled), "submission"));
}

nlohmann::json failure_group_json(const FailureGroup& group) {
  using Json = nlohmann::json;
  std::vector<SubmissionId> ids(group.members.size());
  std::ranges::transform(group.members, ids.begin(), &FailureGroup::Member::submission);
  Json causes = Json::array();
  for (const FailureGroup::Member& member : group.members)
    causes.push_back(member.cause ? Json(*member.cause) : Json());
  return {{"group", group.id},
          {"count", group.members.size()},
          {"users", users_of(group)},
          {"submissions", ids},
          {"causes", causes},
          {"title", group_title(group)},
          {"verdict", group.verdict},
          {"kind", group.kind.empty() ? Json() : Json(group.kind)},
          {"input", group.evidence ? Json(group.evidence->input) : Json()},
          {"marks", group.evidence ? Json(group.evidence->marks) : Json()},
          {"message", group.message}};
}

std::string failures_text(const Failures& failures, const TextStyle& style) {
  std::string text;
  for (const FailureGroup& group : failures.groups) {
    text += fmt::format("{} {} (group {})\n", painted(group.verdict, style.colour),
                        painted(harmless_line(group_title(group)), Colour::bold, style.colour),
                        group.id);
    text += block_text(wrapped(harmless_line(join(users_of(group), ", ")), 20, style.width - 2), 2);
    text += fmt::format("  As in submission {}:\n", group.members.front().submission);
    text += failure_text(group.message, group.evidence, style);
    if (const auto& cause = group.members.front().cause) text += cause_lines_text(*cause, style);
    text += '\n';
  }
  return text + failures_summary(failures) + '\n';
}

}  // namespace grader
