#include "judge/explain/hints.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

bool bears_sign(const OwnSource& source, const LanguageSign& sign) {
  return std::ranges::any_of(source.files(), [&](const OwnSource::File& file) {
    return std::ranges::any_of(split(file.text, '\n'), [&](std::string_view line) {
      return sign.match->first_in(std::string(line.substr(0, 200))).has_value();
    });
  });
}

/// What stands between quotes on a line, cut at escapes and at the places for values.
std::vector<std::string> quoted_pieces(std::string_view line) {
  static const Pattern literal(R"-("([^"\]|\\.)*"|'([^'\]|\\.)*'|`[^`]*`)-");
  static const Pattern gap(R"(\\.|%[-0-9.]*l*[a-z]|[$]?[{][^}]*[}]|.$)");
  std::vector<std::string> pieces;
  for (const Pattern::Match& quoted : literal.all_in(std::string(line.substr(0, 400)))) {
    const std::string& text = quoted.groups.front();
    std::size_t from = 1;
    for (const Pattern::Match& cut : gap.all_in(text)) {
      if (cut.start > from) pieces.emplace_back(trimmed(text.substr(from, cut.start - from)));
      from = cut.start + cut.groups.front().size();
    }
  }
  return pieces;
}

bool has_letter(std::string_view text) {
  return std::ranges::any_of(text,
                             [](unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; });
}

/// Bit N of `whole_lines` says that lines with the Nth text go, and not just the text.
std::string without_texts(const std::string& output, const std::vector<QuotedText>& texts,
                          unsigned whole_lines) {
  std::string rest;
  for (const std::string_view whole : split(output, '\n')) {
    std::string line(whole);
    bool dropped = false;
    for (std::size_t i = 0; i < texts.size() && !dropped; ++i) {
      if (line.find(texts[i].text) == std::string::npos) continue;
      line = trimmed(replaced(line, texts[i].text, ""));
      dropped = ((whole_lines >> i) & 1U) != 0 || line.empty();
    }
    if (!dropped) rest.append(line).push_back('\n');
  }
  if (output.ends_with('\n')) rest.pop_back();
  return rest;
}

/// Keeps of each line what follows its last text, since a label may repeat values of the input.
std::string after_last_texts(const std::string& output, const std::vector<QuotedText>& texts) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(output, '\n')) {
    std::size_t start = 0;
    for (const QuotedText& each : texts) {
      if (const std::size_t at = line.rfind(each.text); at != std::string_view::npos)
        start = std::max(start, at + each.text.size());
    }
    const std::string_view rest = start == 0 ? line : trimmed(line.substr(start));
    if (start == 0 || !rest.empty()) lines.emplace_back(rest);
  }
  return join(lines, "\n");
}

}  // namespace

std::optional<Cause> other_language(const Config& config, const Language& chosen,
                                    const DiagnosisRules& rules, const OwnSource& source) {
  const auto is_borne = [&](const LanguageSign& sign) { return bears_sign(source, sign); };
  if (std::ranges::any_of(rules.signs, is_borne)) return std::nullopt;
  std::set<fs::path> seen;
  std::set<std::string> names;
  for (const Language& language : config.languages) {
    if (language.diagnosis.empty() || !seen.insert(language.diagnosis.front()).second) continue;
    // Later files hold what it shares with other languages.
    for (const LanguageSign& sign :
         load_diagnosis_rules({.diagnosis = {language.diagnosis.front()}}).signs) {
      if (is_borne(sign)) names.insert(sign.name);
    }
  }
  if (names.size() != 1) return std::nullopt;
  Cause cause = source.cause(
      "language",
      fmt::format("this looks like {}, but the chosen language is {}", *names.begin(), chosen.name),
      std::nullopt);
  cause.basis = Cause::Basis::source;
  return cause;
}

std::vector<Cause> language_hint(const Config& config, const Program& program) {
  const Language& language = config.language(program.language);
  const auto other = other_language(config, language, load_diagnosis_rules(language),
                                    OwnSource(program, program, language));
  return other ? std::vector{*other} : std::vector<Cause>();
}

std::vector<QuotedText> stray_texts(const OwnSource& source, std::string_view output,
                                    std::string_view answer) {
  constexpr std::size_t most_texts = 5;
  std::vector<QuotedText> stray;
  for (std::size_t file = 0; file < source.files().size(); ++file) {
    int number = 0;
    for (const std::string_view line : split(source.files()[file].text, '\n')) {
      ++number;
      for (std::string& text : quoted_pieces(line)) {
        if (text.size() < 2 || !has_letter(text) || output.find(text) == std::string_view::npos ||
            answer.find(text) != std::string_view::npos ||
            std::ranges::count(stray, text, &QuotedText::text) > 0) {
          continue;
        }
        if (stray.size() == most_texts) return {};
        stray.push_back({std::move(text), {file, number}});
      }
    }
  }
  std::ranges::stable_sort(stray, std::greater(),
                           [](const QuotedText& each) { return each.text.size(); });
  return stray;
}

std::optional<Cause> extra_output(const OwnSource& source, const std::vector<QuotedText>& stray,
                                  const std::string& output,
                                  const std::function<bool(const std::string&)>& accepts) {
  if (stray.empty()) return std::nullopt;
  std::map<std::size_t, bool> tried;
  const auto passes = [&](const std::string& rest) {
    const auto [known, is_new] = tried.try_emplace(std::hash<std::string>()(rest));
    if (is_new) known->second = accepts(rest);
    return known->second;
  };
  const auto are_enough = [&](const std::vector<QuotedText>& texts) {
    for (unsigned whole_lines = 0; whole_lines < 1U << texts.size(); ++whole_lines) {
      if (passes(without_texts(output, texts, whole_lines))) return true;
    }
    return passes(after_last_texts(output, texts));
  };
  if (!are_enough(stray)) return std::nullopt;
  const auto first_of = [&](const std::vector<QuotedText>& texts) {
    return std::ranges::min(texts, {},
                            [&](const QuotedText& each) { return output.find(each.text); });
  };
  // The first may be a prompt, and the problem may allow those.
  QuotedText first = first_of(stray);
  std::vector<QuotedText> others = stray;
  std::erase_if(others, [&](const QuotedText& each) { return each.line == first.line; });
  if (!others.empty() && are_enough(others)) first = first_of(others);
  return source.cause("extra_output",
                      fmt::format("the answers are right but for extra text such as \"{}\"; "
                                  "print only what the statement asks for",
                                  preview(first.text, 60)),
                      first.line);
}

}  // namespace grader
