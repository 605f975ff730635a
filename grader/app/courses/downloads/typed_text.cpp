#include "app/courses/downloads/typed_text.hpp"

#include <memory>
#include <new>
#include <string_view>

#include <libxml/HTMLparser.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace grader::app {
namespace {

void append_text(const xmlNode* node, bool preformatted, std::string& text) {
  for (; node != nullptr; node = node->next) {
    if (node->type == XML_TEXT_NODE) {
      const std::string_view content = reinterpret_cast<const char*>(node->content);
      // The page's own line ends, between its paragraphs, are not shown.
      const bool is_layout = trimmed(content).empty() && content.find('\n') != content.npos;
      if (preformatted || !is_layout) text += content;
    }
    if (node->type != XML_ELEMENT_NODE) continue;
    const std::string_view tag = reinterpret_cast<const char*>(node->name);
    if (tag == "head" || tag == "h1") continue;
    append_text(node->children, preformatted || tag == "pre", text);
    if (tag == "br") text += '\n';
    if (tag == "p" || tag == "div" || tag == "pre" || tag == "li")
      text = line_ended(std::move(text));
  }
}

/// libxml2 compares each attribute with its tag's others, so the page ends at a tag with too many.
struct PageInput {
  static constexpr int most_attributes = 256;

  const htmlParserCtxt& parser;
  std::string_view unread;

  bool is_past_limit() const { return parser.maxatts > 4 * most_attributes; }

  static int read(void* input, char* buffer, int size) {
    auto& self = *static_cast<PageInput*>(input);
    const std::size_t count = self.is_past_limit() ? 0 : self.unread.copy(buffer, size);
    self.unread.remove_prefix(count);
    return static_cast<int>(count);
  }
};

}  // namespace

std::string text_of_html(const std::string& html) {
  const std::string source = text_or_bytes(html);
  const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxt*)> parser(htmlNewParserCtxt(),
                                                                          htmlFreeParserCtxt);
  if (!parser) throw std::bad_alloc();
  PageInput input{*parser, source};
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> page(
      htmlCtxtReadIO(parser.get(), PageInput::read, nullptr, &input, nullptr, "UTF-8",
                     HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET),
      xmlFreeDoc);
  if (input.is_past_limit())
    throw TooLarge("its HTML has a tag with more than {} attributes", PageInput::most_attributes);
  std::string text;
  if (page) append_text(page->children, false, text);
  return replaced(text, "\u00a0", " ");
}

}  // namespace grader::app
