#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "actions/subjects.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/filling.hpp"
#include "app/courses/gradebook.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "report/people.hpp"
#include "web/pages/forms.hpp"
#include "web/people/class_list.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response fill_page(const Call& call, Json view) {
  const Form form = sent_form(call);
  const Membership membership = app::find_course(call.caller(), call.parts[0]);
  app::require(membership, &app::EventCapabilities::see_work);
  const Course& course = membership.course;
  view["course"] = {{"title", course.title}, {"url", actions::course_url(course)}};
  for (const Assignment& assignment : app::visible_assignments(call.caller(), membership)) {
    view["assignments"].push_back({{"value", assignment.name},
                                   {"label", assignment.title},
                                   {"selected", assignment.name == form["assignment"]}});
  }
  view["encodings"] = encodings_view(form["encoding"]);
  view["column"] = form["column"];
  return page(call, "fill", "Fill in a sheet", std::move(view));
}

Response fill_from_form(Call& call) {
  const Form form = Form::of_body(call.request());
  try {
    const std::optional<Upload> sheet = form.file("sheet");
    if (!sheet) throw InputError("choose the sheet that the platform gave you");
    const std::string file = harmless_line(preview(sheet->filename, 200));
    const std::string path =
        call.parts[0] + (form["assignment"].empty() ? "" : "/") + form["assignment"];
    const lms::FilledSheet filled =
        app::fill_in_grades(call.caller(), app::find_gradebook(call.caller(), path), sheet->bytes,
                            file, {{std::string(trimmed(form["column"])), form["encoding"]}});
    Json view = filled_sheet_json(filled);
    view["file"] = file;
    view["count"] = counted(filled.students, "student");
    return fill_page(call, {{"filled", std::move(view)}});
  } catch (const InputError& error) {
    return form_again(call, error, fill_page);
  }
}

}  // namespace

Routes fill_routes() {
  return {{"GET", "/courses/{}/fill", Audience::user, get_page<fill_page>},
          {"POST", "/courses/{}/fill", Audience::user, fill_from_form, &ThreadPools::admin,
           BodySize::class_list}};
}

}  // namespace grader::web
