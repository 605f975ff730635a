#include "web/problems/statement.hpp"

#include "app/problems/versions/checks.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "web/http/media_type.hpp"
#include "web/problems/markdown.hpp"
#include "web/responses.hpp"

namespace grader::web {
namespace {

bool is_shown_image(const Problem& problem, const std::string& name) {
  if (!media_type_of(name).starts_with("image/")) return false;
  std::set<std::string> images = statement_html(problem).images;
  for (const Sample& sample : problem.samples)
    images.merge(markdown_html(problem, sample.note).images);
  return images.contains(name);
}

/// Links are followed first, so that none leads out of the folder.
bool lies_in(const fs::path& folder, const fs::path& file) {
  std::error_code error;
  const fs::path real = fs::canonical(file, error);
  return !error && is_within(real, fs::canonical(folder));
}

}  // namespace

std::string statement_file_url(const Problem& problem, const std::string& name) {
  return fmt::format("/problems/{}/files/{}", url_encoded(problem.id), url_encoded(name));
}

CleanHtml markdown_html(const Problem& problem, std::string_view markdown) {
  return clean_markdown(markdown, statement_file_url(problem, ""));
}

CleanHtml statement_html(const Problem& problem) {
  if (problem.statement.empty() || problem.statement.extension() == ".pdf") return {};
  const std::string bytes = read_user_file(problem.statement, app::largest_statement);
  const std::string text = harmless(text_or_bytes(bytes));
  return problem.statement.extension() == ".html"
             ? clean_html(text, statement_file_url(problem, ""))
             : markdown_html(problem, text);
}

Response statement_file(const Problem& problem, const std::string& name) {
  for (const std::string& attached : problem.attachments) {
    if (name != "attachments/" + attached || !lies_in(problem.folder, problem.folder / name))
      continue;
    return download(attached, "application/octet-stream",
                    read_user_file(problem.folder / name, app::largest_statement_file));
  }
  const fs::path file = problem.statement.parent_path() / name;
  const bool is_pdf = file == problem.statement && file.extension() == ".pdf";
  if (!(is_pdf || is_shown_image(problem, name)) || !lies_in(problem.folder, file)) {
    throw NotFound("the statement has no file \"{}\"", name);
  }
  Response response{.type = media_type_of(file),
                    .body = read_user_file(file, app::largest_statement_file)};
  // An SVG that is opened by itself is a document, and must run nothing as this site. Browsers keep
  // a PDF apart by themselves, and show none that is sandboxed.
  response.headers["Content-Security-Policy"] =
      is_pdf ? "frame-ancestors 'self'" : "default-src 'none'; style-src 'unsafe-inline'; sandbox";
  return response;
}

}  // namespace grader::web
