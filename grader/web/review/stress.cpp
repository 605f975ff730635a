#include "report/stress.hpp"

#include <optional>
#include <string>

#include "app/review/stressing.hpp"
#include "catalog/program_files.hpp"
#include "web/pages/forms.hpp"
#include "web/responses.hpp"
#include "web/review/views.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response stress_form(const Call& call, Json view) {
  const app::Scope scope = problem_scope_in_query(call, app::Unnamed::first);
  view.update(review_view(call, scope, "/stress"));
  add_recent_reviews(call, scope, "stress", view);
  return page(call, "stress", "Stress", std::move(view));
}

Program uploaded_program(const Config& config, const Upload& file) {
  return make_program(config, file.filename, {{file.filename, std::string(file.bytes)}}, "",
                      config.source_limit);
}

Response start_stress(Call& call) {
  const app::Scope scope = problem_scope_in_query(call);
  try {
    const Form form = Form::of_body(call.request());
    const std::optional<Upload> file = form.file("file");
    if (!file) throw InputError("choose the solution's file");
    app::StressRequest request;
    request.program = uploaded_program(call.config(), *file);
    if (const auto other = form.file("against"))
      request.against = uploaded_program(call.config(), *other);
    request.time = form["time"];
    return redirect(fmt::format("/stress/{}", app::queue_stress(call.caller(), scope, request)));
  } catch (const InputError& error) {
    return form_again(call, error, stress_form);
  }
}

Response show_stress_result(Call& call) {
  const Review review = app::staff_review(call.caller(), call.id_in_path(0), "stress");
  Json view =
      review_view(call, app::staff_scope(call.caller(), review.problem, review.event), "/stress");
  add_review_state(review, view);
  if (review.has_result()) {
    const StressResult result = app::stress_result_of(review);
    view["result"] = {{"summary", stress_summary(result)},
                      {"class", result.compiled && !result.failure ? "ac" : "bad"},
                      {"notes", result.notes},
                      {"compile_log", result.compile_log}};
    if (const auto& failure = result.failure) {
      view["result"]["failure"] =
          failure_view(failure->verdict, failure->message, failure->evidence);
    }
  }
  return page(call, "stress_result", "Stress", std::move(view));
}

}  // namespace

Routes stress_routes() {
  return {{"GET", "/stress", Audience::user, get_page<stress_form>},
          {"POST", "/stress", Audience::user, start_stress, &ThreadPools::admin, BodySize::source},
          {"GET", "/stress/{}", Audience::user, show_stress_result}};
}

}  // namespace grader::web
