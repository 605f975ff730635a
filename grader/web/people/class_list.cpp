#include "web/people/class_list.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "lms/sheet.hpp"
#include "report/csv.hpp"
#include "report/people.hpp"
#include "web/refusals.hpp"

namespace grader::web {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 18> common_encodings{{
    {"UTF-8", "Unicode"},
    {"windows-1252", "Western"},
    {"macintosh", "Western, Mac"},
    {"cp850", "Western, DOS and zips"},
    {"windows-1250", "Central European"},
    {"cp852", "Central European, DOS and zips"},
    {"windows-1251", "Cyrillic"},
    {"cp866", "Cyrillic, DOS and zips"},
    {"windows-1253", "Greek"},
    {"windows-1254", "Turkish"},
    {"windows-1255", "Hebrew"},
    {"windows-1256", "Arabic"},
    {"windows-1257", "Baltic"},
    {"windows-1258", "Vietnamese"},
    {"GB18030", "Simplified Chinese"},
    {"Big5", "Traditional Chinese"},
    {"Shift_JIS", "Japanese"},
    {"windows-949", "Korean"},
}};

Json plan_view(const lms::EnrolmentPlan& plan) {
  Json view = enrolment_json(plan);
  view["summary"] = enrolment_summary(plan);
  view["any_passed_over"] = !plan.passed_over.empty();
  view["has_namesakes"] = plan.has_namesakes();
  for (std::size_t i = 0; i < plan.people.size(); ++i) {
    view["people"][i][status_of(plan.people[i])] = true;
    view["people"][i]["doubtful"] = plan.people[i].by_name_alone;
  }
  return view;
}

}  // namespace

Json sheet_view(const std::vector<FirstPassword>& sheet) {
  Json view{{"csv", to_base64(csv_download(password_sheet_csv(sheet)))}};
  for (const auto& [user, password, note] : sheet) {
    view["rows"].push_back({{"name", user}, {"password", password.value_or("")}, {"note", note}});
  }
  return view;
}

Json encodings_view(const std::string& chosen) {
  Json view = Json::array();
  for (const auto& [name, use] : common_encodings) {
    view.push_back({{"value", name},
                    {"label", fmt::format("{} ({})", use, name)},
                    {"selected", name == chosen}});
  }
  return view;
}

ListOutcome take_class_list(const Call& call,
                            const std::function<lms::EnrolmentPlan(const app::ListUpload&)>& take) {
  ListOutcome outcome;
  Json& view = outcome.view;
  try {
    const Form form = Form::of_body(call.request());
    // The preview carries the list, so that nothing is stored before the teacher agrees.
    const std::string carried = from_base64(form["list_base64"]).value_or("");
    const Upload list = form.file("list").value_or(Upload{form["filename"], carried});
    if (list.filename.empty()) throw InputError("choose a class list");
    const auto namesakes = app::typed_same_name(form["namesakes"]);
    const app::ListUpload upload{list.bytes,
                                 harmless_line(preview(list.filename, 100)),
                                 {std::string(trimmed(form["column"])), form["encoding"]},
                                 form["preview"] == "yes",
                                 namesakes};
    if (std::ssize(list.bytes) <= lms::sheet_limit) {
      view["list"] = {{"base64", to_base64(list.bytes)},
                      {"filename", upload.file},
                      {"column", upload.options.column},
                      {"chosen_encoding", upload.options.encoding},
                      {"encodings", encodings_view(upload.options.encoding)},
                      {"namesakes", form["namesakes"]},
                      {"same_person", upload.same_name == lms::SameName::same_person},
                      {"new_person", upload.same_name == lms::SameName::new_person}};
    }
    const lms::EnrolmentPlan plan = take(upload);
    view["plan"] = plan_view(plan);
    if (!plan.carried_out) return outcome;
    view.erase("list");
    view["notice"] =
        fmt::format("Done: {}. The list was read as {}.", enrolment_summary(plan), plan.encoding);
    if (std::ranges::any_of(plan.people, &lms::Enrollee::gets_password)) {
      view["sheet"] = sheet_view(first_passwords(plan));
    }
  } catch (const InputError& error) {
    const Refusal refusal = refusal_for(call, error);
    view["error"] = as_sentence(refusal.message);
    outcome.status = refusal.status;
  }
  return outcome;
}

}  // namespace grader::web
