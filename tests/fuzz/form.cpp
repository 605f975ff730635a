#include "web/http/form.hpp"

#include "fuzz.hpp"

void grader::fuzzing::try_form(std::string_view bytes) {
  const auto parts = parts_of(bytes, 2);
  const web::Request request{
      .headers = {{"content-type", std::string(parts[0])}, {"cookie", std::string(parts[0])}},
      .body = parts[1]};
  web::cookie_of(request, "session");
  try {
    web::Form::of_body(request);
  } catch (const web::HttpError&) {
    // The same bytes may still be a query.
  }
  try {
    web::Form::of_query(parts[1]);
  } catch (const web::HttpError&) {
    // A refusal is a right answer.
  }
}
