#include "report/outputs.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"

namespace grader {
namespace {

std::string with_capital(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::string signs_for_blanks(std::string_view text) {
  return replaced(replaced(text, " ", "·"), "\t", "→");
}

void show_blanks(Excerpt& excerpt, bool on_whole_line) {
  if (excerpt.marked.ends_with('\n')) excerpt.after.insert(0, "\n");
  excerpt.marked =
      excerpt.marked.empty() ? "(the end)" : replaced(signs_for_blanks(excerpt.marked), "\n", "↵");
  if (!on_whole_line) return;
  const std::size_t start = excerpt.before.rfind('\n') + 1;
  const std::size_t end = std::min(excerpt.after.find('\n'), excerpt.after.size());
  excerpt.before.replace(start, std::string::npos, signs_for_blanks(excerpt.before.substr(start)));
  excerpt.after.replace(0, end, signs_for_blanks(excerpt.after.substr(0, end)));
}

bool is_library_frame(std::string_view line) {
  constexpr std::array signs{"File \"/usr/", "File \"<frozen ", "at java.base/", "node:internal/",
                             "at /rustc/",   "at System.",      "at kotlin.",    "from /usr/"};
  return std::ranges::any_of(signs, [&](const char* sign) { return line.find(sign) != line.npos; });
}

}  // namespace

std::string explanation_of(const std::string& message, const std::optional<Evidence>& evidence) {
  if (!evidence || !evidence->difference) return message;
  const std::string& summary = evidence->difference->summary;
  // Such a summary only names the line, as the message does.
  return fmt::format("{}. {}",
                     summary.starts_with("line ") ? "The output differs" : with_capital(summary),
                     with_capital(message));
}

Difference with_visible_blanks(Difference difference) {
  const bool is_spacing = difference.summary.find("spac") != std::string::npos;
  show_blanks(difference.expected, is_spacing);
  show_blanks(difference.printed, is_spacing);
  return difference;
}

std::string without_library_frames(std::string_view errors) {
  std::vector<std::string> kept;
  std::size_t frame_indent = 0;  // Of the frame being left out, whose code may follow it.
  for (const std::string_view line : split(errors, '\n')) {
    const std::size_t indent =
        line.empty() ? 0 : std::min(line.find_first_not_of(" \t"), line.size());
    if (frame_indent > 0 && indent > frame_indent) continue;
    frame_indent = is_library_frame(line) ? indent : 0;
    if (frame_indent == 0) kept.emplace_back(line);
  }
  return join(kept, "\n");
}

}  // namespace grader
