#include "report/people.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/base64.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "report/json_values.hpp"

namespace grader {

nlohmann::json user_json(const User& user) {
  nlohmann::json json;
  json["user"] = user.name;
  json["name"] = user.full_name.empty() ? user.name : user.full_name;
  json["email"] = nullable_text(user.email);
  json["admin"] = user.admin;
  json["disabled"] = user.disabled;
  json["can_log_in"] = (user.password || user.has_login) && !user.disabled;
  json["created_at"] = format_timestamp(user.created_at);
  return json;
}

std::string status_of(const lms::Enrollee& person) {
  if (!person.account) return "new";
  return person.account->is_member ? "member" : "existing";
}

nlohmann::json enrollee_json(const lms::Enrollee& person) {
  nlohmann::json json;
  json["row"] = person.listed.row;
  json["user"] = person.user;
  json["name"] = person.listed.name.empty() ? person.user : person.listed.name;
  json["external_id"] = nullable_text(person.listed.id);
  json["email"] = nullable_text(person.listed.email);
  json["status"] = status_of(person);
  json["note"] = nullable_text(person.note);
  json["password"] = nullable_text(person.password.value_or(""));
  return json;
}

nlohmann::json enrolment_json(const lms::EnrolmentPlan& plan) {
  nlohmann::json json{
      {"encoding", plan.encoding}, {"dry_run", !plan.carried_out}, {"notes", plan.notes}};
  json["people"] = json["passed_over"] = nlohmann::json::array();
  for (const lms::Enrollee& person : plan.people) json["people"].push_back(enrollee_json(person));
  for (const auto& [row, text, reason, by_name_alone] : plan.passed_over) {
    json["passed_over"].push_back({{"row", row}, {"text", text}, {"reason", reason}});
  }
  return json;
}

std::string enrolment_summary(const lms::EnrolmentPlan& plan) {
  const auto count = [&](const std::string& status) {
    return static_cast<std::size_t>(std::ranges::count(plan.people, status, status_of));
  };
  std::vector parts{counted(count("new"), "new account")};
  if (count("existing") > 0) parts.push_back(counted(count("existing"), "existing account"));
  if (count("member") > 0) parts.push_back(fmt::format("{} enrolled already", count("member")));
  if (!plan.passed_over.empty())
    parts.push_back(counted(plan.passed_over.size(), "row") + " passed over");
  return join(parts, ", ");
}

nlohmann::json stored_work_json(const lms::StoredWork& item) {
  nlohmann::json json;
  json["id"] = item.id;
  constexpr std::array states{"waiting", "placed", "dropped", "set_aside", "not_graded"};
  json["state"] = states.at(static_cast<std::size_t>(item.state));
  const bool is_share = item.entry && !item.member.empty();
  json["sender"] =
      harmless_line(is_share ? fmt::format("{} of {}", item.author().shown(), item.work.sender.name)
                             : item.work.sender.shown());
  json["email"] = nullable_text(harmless_line(item.author().email));
  json["external_id"] = nullable_text(item.work.sender.id);
  json["path"] = item.work.path;
  json["filename"] = harmless_line(item.work.program.name);
  json["user"] = nullable_text(item.user);
  json["problem"] = nullable_text(item.problem());
  json["reason"] = item.reason;
  return json;
}

nlohmann::json download_json(const lms::DownloadReport& report,
                             const std::vector<lms::StoredWork>& unplaced) {
  nlohmann::json json{{"file", nullable_text(report.file)},
                      {"notes", report.notes},
                      {"submissions", report.submissions}};
  json["skipped"] = json["not_graded"] = json["unplaced"] = nlohmann::json::array();
  for (const auto& [path, reason, stray] : report.skipped) {
    json[stray ? "skipped" : "not_graded"].push_back({{"path", path}, {"reason", reason}});
  }
  for (const lms::StoredWork& item : unplaced) json["unplaced"].push_back(stored_work_json(item));
  return json;
}

nlohmann::json filled_sheet_json(const lms::FilledSheet& sheet) {
  return {{"sheet_base64", to_base64(sheet.bytes)},
          {"encoding", sheet.encoding},
          {"students", sheet.students},
          {"unmatched", sheet.unmatched},
          {"notes", sheet.notes}};
}

}  // namespace grader
