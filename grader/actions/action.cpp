#include "actions/action.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "actions/arguments.hpp"
#include "actions/clashes.hpp"
#include "actions/exams.hpp"
#include "actions/marking.hpp"
#include "actions/partners.hpp"
#include "actions/platforms.hpp"
#include "actions/subjects.hpp"
#include "actions/versions.hpp"
#include "app/audit.hpp"
#include "base/text.hpp"
#include "model/json.hpp"
#include "report/style.hpp"

namespace grader::actions {

std::optional<std::string> Values::find(const std::string& key) const {
  const auto found = by_key.find(key);
  return found == by_key.end() ? std::nullopt : std::optional(found->second);
}

std::string Values::required(const std::string& key) const {
  if (auto value = find(key)) return std::move(*value);
  throw InputError("\"{}\" is missing", key);
}

std::string as_typed(const Json& value) {
  if (value.is_null()) return "";
  if (!value.is_array()) return value.is_string() ? value.get<std::string>() : value.dump();
  std::string lines;
  for (const Json& item : value) lines += as_typed(item) + '\n';
  return lines;
}

const Actions& all_actions() {
  static const Actions all = [] {
    Actions actions;
    for (const auto& [subject, declared] : {std::pair{"Submissions", &submission_actions},
                                            {"Problems", problem_actions},
                                            {"Problems", version_actions},
                                            {"Courses", course_actions},
                                            {"Courses", assignment_actions},
                                            {"Courses", marking_actions},
                                            {"Courses", regrade_actions},
                                            {"Courses", course_link_actions},
                                            {"Courses", partner_actions},
                                            {"Courses", exam_actions},
                                            {"Courses", rule_actions},
                                            {"Contests", contest_actions},
                                            {"Contests", team_actions},
                                            {"Contests", jury_actions},
                                            {"Review", review_actions},
                                            {"Administration", login_actions},
                                            {"Administration", platform_actions},
                                            {"Administration", account_actions}}) {
      for (Action& action : declared()) actions.emplace_back(std::move(action)).subject = subject;
    }
    return actions;
  }();
  return all;
}

const Action& action_named(std::string_view name) {
  const auto found = std::ranges::find(all_actions(), name, &Action::name);
  if (found == all_actions().end()) throw JudgeError("there is no action {}", name);
  return *found;
}

std::string fall_text(const app::Fall& fall) {
  const auto& [who, place, before, after, unit, lost_reason] = fall;
  std::vector<std::string> parts;
  if (std::is_neq(compare_points(after.points, before.points))) {
    parts.push_back(fmt::format("from {} {} to {}", format_points(before.points), unit,
                                format_points(after.points)));
  }
  if (after.rank != before.rank)
    parts.push_back(fmt::format("from rank {} to {}", before.rank,
                                after.rank > 0 ? std::to_string(after.rank) : "none"));
  if (!lost_reason.empty())
    parts.push_back(fmt::format("replacing the points by hand for \"{}\"", lost_reason));
  return fmt::format("{} in {}: {}", who, place, join(parts, ", "));
}

Json preview_json(const app::Preview& preview) {
  const auto position = [](const app::Position& one) {
    return Json{{"points", json_points(one.points)},
                {"rank", one.rank > 0 ? Json(one.rank) : Json()}};
  };
  Json falls = Json::array();
  for (const app::Fall& fall : preview.falls) {
    falls.push_back({{"who", fall.who},
                     {"in", fall.place},
                     {"before", position(fall.before)},
                     {"after", position(fall.after)}});
  }
  return {{"dry_run", true}, {"falls", std::move(falls)}};
}

Result perform(const Action& action, Caller caller, Values values,
               const std::optional<std::string>& agreed) {
  const bool dry_run = flag_in(values, "dry_run").value_or(false);
  if (dry_run || agreed) {
    caller.on_preview = [&](const app::Preview& preview) {
      if (dry_run || (!preview.empty() && preview.digest() != agreed)) throw Unconfirmed(preview);
    };
  }
  Result result;
  app::with_preview_aside(caller, [&](const Caller& asker) {
    if (!action.present || !values.find(version_key)) {
      result = action.run(asker, values);
      return;
    }
    app::atomically(asker, [&] {
      check_version(action.present(asker, values), values);
      result = action.run(asker, values);
    });
  });
  return result;
}

}  // namespace grader::actions
