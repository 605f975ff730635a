#include "judge/check/difference.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "checkers/cursor.hpp"
#include "checkers/number_scanner.hpp"

namespace grader {
namespace {

constexpr Bytes difference_reach = 32 * kib;
constexpr std::size_t lines_before_mark = 4;
constexpr std::size_t lines_after_mark = 8;
constexpr std::size_t bytes_beside_mark = 100;
constexpr std::size_t bytes_before_mark = 50;
constexpr std::size_t longest_mark = 40;

bool is_word_byte(char byte) {
  return !checkers::is_space(byte);
}

bool is_letter_byte(char byte) {
  return (byte & 0x80) != 0 || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
}

bool is_digit_byte(char byte) {
  return byte >= '0' && byte <= '9';
}

/// A text near the place of a difference.
struct Surroundings {
  std::string before;
  std::string rest;
  std::int64_t line = 1;
  bool starts = true;  ///< `before` is all that comes before.
  bool ends = true;

  Surroundings(const Fd& file, Bytes offset) {
    for (Bytes at = 0; at < offset; at += mib)
      line += std::ranges::count(file.read_at(at, std::min(mib, offset - at)), '\n');
    const Bytes from = std::max<Bytes>(0, offset - difference_reach);
    before = file.read_at(from, offset - from);
    rest = file.read_at(offset, difference_reach);
    starts = from == 0;
    ends = offset + difference_reach >= file.size();
  }

  std::string_view word() const {
    return {rest.begin(), std::ranges::find_if_not(rest, is_word_byte)};
  }

  void step_back(std::size_t size) {
    rest.insert(0, before, before.size() - size);
    before.resize(before.size() - size);
  }

  void step_on(std::size_t size) {
    before.append(rest, 0, size);
    rest.erase(0, size);
  }
};

/// A checker may stop within a word, or at the start of a very long one.
void go_to_word_start(Surroundings& expected, Surroundings& printed) {
  if (expected.word().empty() && printed.word().empty()) return;
  const auto [start, other] = std::mismatch(
      expected.before.rbegin(), expected.before.rend(), printed.before.rbegin(),
      printed.before.rend(), [](char one, char two) { return one == two && is_word_byte(one); });
  const auto size = static_cast<std::size_t>(start - expected.before.rbegin());
  expected.step_back(size);
  printed.step_back(size);
}

void skip_long_agreement(Surroundings& expected, Surroundings& printed) {
  const std::string_view word = expected.word();
  auto same =
      static_cast<std::size_t>(std::ranges::mismatch(word, printed.word()).in1 - word.begin());
  if (same <= longest_mark / 2) return;
  while (same > 0 && same < word.size() && (word[same] & 0xC0) == 0x80) --same;
  expected.step_on(same);
  printed.step_on(same);
}

std::string bytes_that(std::string_view text, bool (*counts)(char)) {
  std::string kept;
  std::ranges::copy_if(text, std::back_inserter(kept), counts);
  return kept;
}

std::string_view without_blank_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

std::string few(std::size_t count, std::string_view noun) {
  return count == 1 ? fmt::format("one {}", noun) : counted(count, noun);
}

/// Describes the case that one text has ended while `longer` goes on.
std::string surplus_in_words(const Surroundings& longer, bool is_printed) {
  const std::string_view rest = without_blank_end(longer.rest);
  const std::string_view start =
      std::string_view(longer.before).substr(longer.before.rfind('\n') + 1);
  const bool at_line_start = trimmed(start).empty();
  if (!longer.ends || !(at_line_start || trimmed(rest.substr(0, rest.find('\n'))).empty()))
    return is_printed ? "right, but with more after it" : "right so far, but it stops too early";
  const auto lines =
      static_cast<std::size_t>(std::ranges::count(rest, '\n')) + (at_line_start ? 1 : 0);
  return few(lines, "line") + (is_printed ? " too many" : " too few");
}

/// Returns the one thing that explains all remaining differences, or "" if there is none.
std::string sole_difference(std::string_view expected, std::string_view printed, bool at_start) {
  const std::string wanted = bytes_that(expected, is_word_byte);
  const std::string got = bytes_that(printed, is_word_byte);
  if (wanted == got) {
    const bool breaks = std::ranges::count(without_blank_end(expected), '\n') !=
                        std::ranges::count(without_blank_end(printed), '\n');
    return breaks ? "only the line breaks differ" : "only the spacing differs";
  }
  if (lowercase(wanted) == lowercase(got)) return "only capital and small letters differ";
  std::vector<std::string> words = words_of(expected);
  std::vector<std::string> others = words_of(printed);
  if (others.size() >= words.size() && !words.empty()) {
    const std::size_t extra = got.size() - std::min(got.size(), wanted.size());
    const std::string_view front = std::string_view(got).substr(0, extra);
    const bool asks = front.ends_with(':') || front.ends_with('?') || front.ends_with('>');
    const bool is_apart = asks || (others.size() > words.size() &&
                                   others[others.size() - words.size()] == words.front());
    if (at_start && got.ends_with(wanted) && is_apart && std::ranges::any_of(front, is_letter_byte))
      return asks ? "right, but with a prompt before it" : "right, but with other text before it";
  }
  const auto is_no_punctuation = [](char byte) {
    return is_word_byte(byte) && std::string_view(".,:;!?'\"").find(byte) == std::string_view::npos;
  };
  const auto bare = [&](std::string word) {
    // Within a word it may be a decimal point.
    while (!word.empty() && !is_no_punctuation(word.back())) word.pop_back();
    return word;
  };
  if (std::ranges::equal(words, others, {}, bare, bare)) return "only the punctuation differs";
  const auto is_same_number = [](const std::string& one, const std::string& other) {
    // A double would not tell longer ones apart.
    const bool is_short = std::ranges::count_if(one, is_digit_byte) <= 15 &&
                          std::ranges::count_if(other, is_digit_byte) <= 15;
    const std::optional<double> value =
        is_short ? checkers::number_in(one) : std::optional<double>();
    return one == other || (value && value == checkers::number_in(other));
  };
  if (std::ranges::equal(words, others, is_same_number))
    return "the right value, but written in another way";
  std::ranges::sort(words);
  std::ranges::sort(others);
  return words == others ? "the right values, but in another order" : "";
}

std::string summary_of_difference(const Surroundings& expected, const Surroundings& printed) {
  const bool at_start = expected.starts && trimmed(expected.before).empty();
  const bool printed_ended = printed.ends && trimmed(printed.rest).empty();
  const bool expected_ended = expected.ends && trimmed(expected.rest).empty();
  if (printed_ended && expected_ended) return "only the spaces or line breaks at the end differ";
  if (printed_ended) return at_start ? "no answer was printed" : surplus_in_words(expected, false);
  if (expected_ended)
    return at_start ? "nothing should be printed" : surplus_in_words(printed, true);
  if (expected.ends && printed.ends) {
    std::string sole = sole_difference(expected.rest, printed.rest, at_start);
    if (!sole.empty()) return sole;
  }
  if (expected.word().empty() != printed.word().empty() &&
      words_of(expected.rest.substr(0, expected.rest.find('\n'))) ==
          words_of(printed.rest.substr(0, printed.rest.find('\n'))))
    return fmt::format("the spacing differs on line {}", printed.line);
  return fmt::format("line {} is not as expected", printed.line);
}

/// A word, a run of blanks, or a line break.
std::size_t size_of_mark(const Surroundings& text) {
  const std::string& rest = text.rest;
  if (rest.starts_with("\r\n")) return 2;
  if (rest.empty() || rest.front() == '\n') return std::min<std::size_t>(rest.size(), 1);
  std::size_t size =
      text.word().empty() ? rest.find_first_not_of(rest.front()) : text.word().size();
  size = std::min({size, rest.size(), longest_mark});
  while (size > 1 && size < rest.size() && (rest[size] & 0xC0) == 0x80) --size;
  return size;
}

std::string end_of_line(std::string_view line) {
  if (line.size() <= bytes_before_mark) return harmless(line);
  line.remove_prefix(line.size() - bytes_before_mark);
  while (!line.empty() && (line.front() & 0xC0) == 0x80) line.remove_prefix(1);
  return "…" + harmless(line);
}

Excerpt excerpt_around(const Surroundings& text) {
  const std::string before = replaced(text.before, "\r\n", "\n");
  const std::vector<std::string_view> earlier = split(before, '\n');
  // The first may be the end of a longer line.
  const std::size_t whole = earlier.size() - (text.starts || earlier.size() == 1 ? 1 : 2);
  const std::size_t shown = std::min(whole, lines_before_mark);
  Excerpt excerpt{text.line - static_cast<std::int64_t>(shown)};
  for (std::size_t i = earlier.size() - 1 - shown; i + 1 < earlier.size(); ++i)
    excerpt.before.append(preview(earlier[i], bytes_beside_mark)) += '\n';
  excerpt.before += end_of_line(earlier.back());

  const std::size_t size = size_of_mark(text);
  // harmless() would drop a carriage return that is the very difference.
  excerpt.marked = harmless(replaced(text.rest.substr(0, size), "\r", "\\r"));
  const std::string after = replaced(std::string_view(text.rest).substr(size), "\r\n", "\n");
  std::vector<std::string> later;
  for (const std::string_view line : split(after, '\n')) {
    if (later.size() > lines_after_mark && !line.empty()) {
      later.emplace_back("…");
      break;
    }
    if (later.size() <= lines_after_mark + 1) later.push_back(preview(line, bytes_beside_mark));
  }
  excerpt.after = join(later, "\n");
  return excerpt;
}

}  // namespace

Difference difference_between(const Fd& output, const Fd& answer, checkers::Mismatch at) {
  Surroundings expected(answer, at.answer);
  Surroundings printed(output, at.output);
  go_to_word_start(expected, printed);
  std::string summary = summary_of_difference(expected, printed);
  skip_long_agreement(expected, printed);
  Excerpt wanted = excerpt_around(expected);
  Excerpt got = excerpt_around(printed);
  return {std::move(summary), std::move(wanted), std::move(got)};
}

}  // namespace grader
