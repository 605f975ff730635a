#include "web/problems/markdown.hpp"

#include <algorithm>
#include <cstdint>

#include <md4c-html.h>

#include "base/text.hpp"
#include "base/units.hpp"
#include "report/templates.hpp"

namespace grader::web {
namespace {

constexpr unsigned markdown_flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS;

/// md4c may go through a paragraph for each "[" in it, and through all open lists for each line. It
/// cannot be stopped meanwhile, so that work is estimated first.
bool is_quick_to_parse(std::string_view markdown) {
  std::int64_t steps = 0;
  std::int64_t paragraph = 0;
  std::int64_t brackets = 0;
  std::int64_t nesting = 0;
  const std::string text = replaced(replaced(markdown, "\r\n", "\n"), "\r", "\n") + "\n\n";
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view marks = line.substr(0, line.find_first_not_of(" \t>-+*.)0123456789"));
    nesting = std::max<std::int64_t>(nesting, std::ssize(marks));
    steps += nesting / 10;
    paragraph += std::ssize(line) + 1;
    brackets += std::ranges::count(line, '[');
    if (line.find_first_not_of(" \t") != std::string_view::npos) continue;
    steps += brackets * paragraph;
    paragraph = brackets = 0;
  }
  return steps <= std::min<std::int64_t>(200'000'000, 2000 * std::ssize(text));
}

/// A reference repeats its address, and a table's short rows are filled with cells. md_html()
/// cannot be stopped either, so a first pass adds up roughly what it would write.
bool is_short_as_html(std::string_view markdown) {
  Bytes room = 256 * kib + 8 * std::ssize(markdown);
  static constexpr auto take = [](void* left, Bytes size) {
    return (*static_cast<Bytes*>(left) -= size) < 0 ? -1 : 0;
  };
  const auto on_block = [](MD_BLOCKTYPE, void*, void* left) { return take(left, 5); };
  const auto on_span = [](MD_SPANTYPE type, void* detail, void* left) {
    if (type == MD_SPAN_A) {
      const auto& link = *static_cast<MD_SPAN_A_DETAIL*>(detail);
      return take(left, Bytes{link.href.size} + link.title.size);
    }
    if (type != MD_SPAN_IMG) return 0;
    const auto& image = *static_cast<MD_SPAN_IMG_DETAIL*>(detail);
    return take(left, Bytes{image.src.size} + image.title.size);
  };
  const MD_PARSER parser{.flags = markdown_flags,
                         .enter_block = on_block,
                         .leave_block = on_block,
                         .enter_span = on_span,
                         .leave_span = [](MD_SPANTYPE, void*, void*) { return 0; },
                         .text = [](MD_TEXTTYPE, const MD_CHAR*, MD_SIZE, void*) { return 0; }};
  return md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &room) == 0 &&
         room >= 0;
}

}  // namespace

CleanHtml clean_markdown(std::string_view markdown, const std::string& image_url) {
  std::string html;
  const auto append = [](const MD_CHAR* text, MD_SIZE size, void* target) {
    static_cast<std::string*>(target)->append(text, size);
  };
  if (is_quick_to_parse(markdown) && is_short_as_html(markdown) &&
      md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html, markdown_flags,
              0) == 0) {
    return clean_html(html, image_url);
  }
  return {
      "<p><strong>This is shown as it was written: its Markdown has too many brackets, nested "
      "lists, table cells or uses of a long link.</strong></p><pre>" +
      escape_html(markdown) + "</pre>"};
}

}  // namespace grader::web
