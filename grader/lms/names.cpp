#include "lms/names.hpp"

#include <algorithm>
#include <cctype>

#include <utf8proc.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::lms {
namespace {

std::string case_folded(std::string_view text, int more_options) {
  return composed(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | more_options);
}

}  // namespace

std::string caseless(std::string_view text) {
  return join(words_of(case_folded(text, 0)), " ");
}

std::vector<std::string> plain_words(std::string_view text) {
  std::string plain = case_folded(text, UTF8PROC_STRIPMARK | UTF8PROC_LUMP);
  std::ranges::replace_if(
      plain, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, ' ');
  return words_of(plain);
}

std::string letters_of(std::string_view text) {
  return join(plain_words(text), "");
}

std::vector<std::string> spellings_of(std::string_view name) {
  constexpr std::size_t most_words = 12;
  std::vector<std::string> words = plain_words(name);
  std::vector<std::string> spellings(std::min(words.size(), most_words));
  for (std::string& spelling : spellings) {
    spelling = join(words, "");
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return spellings;
}

bool names_overlap(std::string_view one, std::string_view other) {
  const auto meet = [](const std::vector<std::string>& a, const std::vector<std::string>& b) {
    return std::ranges::find_first_of(a, b) != a.end();
  };
  return meet(plain_words(one), plain_words(other)) || meet(spellings_of(one), spellings_of(other));
}

bool names_agree(std::string_view given, std::string_view known) {
  const std::vector<std::string> ours = plain_words(known);
  const std::vector<std::string> theirs = plain_words(given);
  const auto is_within = [](const auto& some, const auto& all) {
    return std::ranges::all_of(some, [&](const std::string& word) {
      return std::ranges::count(all, word) > 0 ||
             (all.size() == 1 && some.size() > 1 && all[0].find(word) != std::string::npos);
    });
  };
  return is_within(ours, theirs) || is_within(theirs, ours);
}

bool name_answers(std::string_view name, std::string_view typed) {
  const std::string plain = join(plain_words(name), " ");
  const std::vector<std::string> wanted = plain_words(typed);
  return !wanted.empty() && std::ranges::all_of(wanted, [&](const std::string& part) {
    return plain.find(part) != std::string::npos;
  });
}

}  // namespace grader::lms
