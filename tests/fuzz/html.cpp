#include "fuzz.hpp"
#include "web/problems/markdown.hpp"

namespace grader::fuzzing {
namespace {

void require_no_script(const web::CleanHtml& cleaned) {
  const std::string html = lowercase(cleaned.html);
  for (const char* markup :
       {"<script", "<iframe", "<style", "<a href=\"javascript:", "<img src=\"javascript:"}) {
    require(html.find(markup) == std::string::npos, markup);
  }
}

}  // namespace

void try_html(std::string_view bytes) {
  require_no_script(web::clean_html(bytes, "/images/"));
}

void try_markdown(std::string_view bytes) {
  require_no_script(web::clean_markdown(bytes, "/images/"));
}

}  // namespace grader::fuzzing
