// Prompts are known by their form and place, never by whether the rest would be right. So an output
// that lists guesses still gives just one answer.
#include "checkers/prompts.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "checkers/cursor.hpp"

namespace checkers {
namespace {

constexpr std::size_t longest_prompt = 200;
constexpr std::string_view prompt_ends = ":?>=";
constexpr std::string_view prompt_blanks = " \t\r";

bool is_prompt_letter(char byte) {
  return (byte & 0x80) != 0 || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
}

std::size_t blanks_before(std::string_view text) {
  return std::min(text.find_first_not_of(prompt_blanks), text.size());
}

bool is_blank_text(std::string_view text) {
  return blanks_before(text) == text.size();
}

bool starts_with_word(std::string_view text, std::initializer_list<std::string_view> words) {
  text.remove_prefix(blanks_before(text));
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return text.size() > word.size() && text[word.size()] == ' ' &&
           std::equal(word.begin(), word.end(), text.begin(),
                      [](char lower, char any) { return lower == (any | 32); });
  });
}

/// The size of the prompt that `line` starts with, or 0.
std::size_t prompt_size(std::string_view line) {
  const std::size_t start = blanks_before(line);
  const std::size_t end = line.substr(0, longest_prompt).find_first_of(prompt_ends);
  if (end == std::string_view::npos || !(is_prompt_letter(line[start]) || line[start] == '>'))
    return 0;
  // Elsewhere a number may be an answer.
  if (line.substr(0, end).find_first_of("0123456789") != std::string_view::npos &&
      !starts_with_word(line, {"enter", "please", "type", "input", "give", "choose"}))
    return 0;
  return std::min(line.find_first_not_of(prompt_ends, end), line.size());
}

/// A line such as "Enter a number", which needs no sign at its end.
bool is_request_line(std::string_view line) {
  if (!starts_with_word(line, {"enter"}) || prompt_size(line) > 0) return false;
  const char last = line[line.find_last_not_of(prompt_blanks)];
  return is_prompt_letter(last) || last == '.';
}

std::size_t count_prompts(std::string_view line) {
  std::size_t count = 0;
  for (; prompt_size(line) > 0; ++count) line.remove_prefix(prompt_size(line));
  return count;
}

std::string_view first_line_of(std::string_view text) {
  return text.substr(0, text.find('\n'));
}

/// A text, and what is left of it as the starts of its lines are cut.
class CutText {
 public:
  explicit CutText(Stream& stream) {
    for (std::string_view piece; !(piece = stream.next()).empty();) whole_ += piece;
  }

  const std::string& whole() const { return whole_; }
  const std::string& kept() const { return kept_; }
  bool has_line() const { return at_ < whole_.size(); }
  std::string_view line() const { return first_line_of(std::string_view(whole_).substr(at_)); }

  /// Goes past the line, and keeps its end `rest`. A line that was all prompt leaves nothing.
  void keep(std::string_view rest) {
    const std::size_t size = line().size();
    const std::size_t next = std::min(at_ + size + 1, whole_.size());
    const bool is_cut = rest.size() < size;
    const std::size_t from = is_cut && is_blank_text(rest) ? next : at_ + size - rest.size();
    if (is_cut) cuts_.emplace_back(kept_.size(), from - kept_.size());
    kept_.append(whole_, from, next - from);
    at_ = next;
  }

  std::int64_t offset_in_whole(std::int64_t offset) const {
    std::size_t cut = 0;
    for (const auto& [place, total] : cuts_) {
      if (place <= static_cast<std::size_t>(offset)) cut = total;
    }
    return offset + static_cast<std::int64_t>(cut);
  }

 private:
  std::string whole_;
  std::string kept_;
  std::size_t at_ = 0;
  /// A place in `kept_`, and how much has been cut up to there.
  std::vector<std::pair<std::size_t, std::size_t>> cuts_;
};

/// An answer may have been saved from a program that prompts. Its other labels are part of it.
void cut_answer_prompts(CutText& answer) {
  while (answer.has_line()) {
    std::string_view rest = answer.line();
    while (starts_with_word(rest, {"enter", "please"}) && prompt_size(rest) > 0) {
      rest.remove_prefix(prompt_size(rest));
      if (!rest.empty() && rest.front() == ' ') rest.remove_prefix(1);
    }
    answer.keep(rest);
  }
}

/// What is left of a printed line that stands for the line `wanted` of the answer.
std::string_view without_prompts(std::string_view line, std::string_view wanted) {
  if (is_request_line(line) && !is_request_line(wanted)) return {};
  const std::size_t size = line.size();
  const std::size_t labels = count_prompts(wanted);
  for (std::size_t left = count_prompts(line); left > 0; --left) {
    if (left <= labels && !starts_with_word(line, {"enter", "please"})) break;
    line.remove_prefix(prompt_size(line));
  }
  if (line.size() == size) return line;
  // The blanks after a prompt are its own, unless the answer is indented.
  const std::size_t blanks = blanks_before(line);
  const std::size_t indent = blanks_before(wanted);
  return line.substr(indent == 0 ? blanks : blanks > indent ? 1 : 0);
}

void cut_output_prompts(CutText& output, std::string_view answer) {
  // Only its start, since it may be looked at once for each line of the output.
  const auto wanted = [&] { return first_line_of(answer.substr(0, 10 * longest_prompt)); };
  const auto skip_line = [&] {
    answer.remove_prefix(std::min(first_line_of(answer).size() + 1, answer.size()));
  };
  while (output.has_line()) {
    while (!answer.empty() && is_blank_text(wanted())) skip_line();
    const std::string_view rest = without_prompts(output.line(), wanted());
    output.keep(rest);
    if (!is_blank_text(rest)) skip_line();
  }
}

}  // namespace

Result check_ignoring_prompts(const Task& task, Result (*check)(const Task&)) {
  const auto compare = [&](const std::string& output, const std::string& answer) {
    return check({task.input, *stream_bytes(output), stream_bytes(answer).get(), task.flags});
  };
  CutText output(task.output);
  CutText answer(*task.answer);
  if (Result plain = compare(output.whole(), answer.whole()); plain.accepted) return plain;
  cut_answer_prompts(answer);
  cut_output_prompts(output, answer.kept());
  Result result = compare(output.kept(), answer.kept());
  if (auto& found = result.mismatch)
    found = Mismatch{output.offset_in_whole(found->output), answer.offset_in_whole(found->answer)};
  return result;
}

}  // namespace checkers
