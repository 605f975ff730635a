#include "judge/unit/test_text.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/pattern.hpp"

namespace grader {
namespace {

/// Where the comment, literal or directive that starts at `at` ends; `at` if none starts there.
std::size_t end_of_non_code(const std::string& text, std::size_t at) {
  const auto past = [&](const std::string& end, std::size_t from) {
    const std::size_t found = text.find(end, from);
    return found == std::string::npos ? text.size() : found + end.size();
  };
  const std::string_view rest = std::string_view(text).substr(at);
  if (rest.starts_with("/*")) return past("*/", at + 2);
  if (rest.starts_with("R\"") && rest.find('(') != std::string::npos)
    return past(fmt::format("){}\"", rest.substr(2, rest.find('(') - 2)), at);
  std::string_view end = rest.starts_with("\"\"\"\n") ? "\"\"\"" : rest.substr(0, 1);
  const bool parts_digits = at > 0 && std::isdigit(static_cast<unsigned char>(text[at - 1])) != 0;
  if (rest.starts_with("//") || rest.starts_with('#')) {
    end = "\n";
  } else if (rest.front() != '"' && (rest.front() != '\'' || parts_digits)) {
    return at;
  }
  for (std::size_t i = end.size(); i < rest.size(); i += rest[i] == '\\' ? 2 : 1) {
    if (rest.substr(i).starts_with(end)) return at + i + end.size();
  }
  return text.size();
}

void blank_out(std::string& text, std::size_t from, std::size_t to) {
  for (; from < to; ++from) text[from] = text[from] == '\n' ? '\n' : ' ';
}

std::string only_code(const std::string& text) {
  std::string code = text;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = end_of_non_code(text, at);
    blank_out(code, at, end);
    at = std::max(end, at + 1);
  }
  return code;
}

struct FunctionPlace {
  std::size_t start = 0;  ///< Offsets: of its declaration, and of its braces.
  std::size_t open = 0;
  std::size_t close = 0;
  std::size_t first_line = 0;  ///< Those of its braces.
  std::size_t last_line = 0;
};

bool declares_function(std::string_view heading) {
  const std::size_t parameters_end = heading.rfind(')');
  if (parameters_end == std::string::npos) return false;
  const std::string_view tail = heading.substr(parameters_end);
  return tail.find('=') == std::string::npos &&
         std::ranges::none_of(words_of(tail), [](const std::string& word) {
           return is_among(word, "class struct enum interface namespace");
         });
}

/// Returns the functions that lie in no other function.
std::vector<FunctionPlace> functions_in(const std::string& code) {
  std::vector<FunctionPlace> found;
  std::size_t start = 0;
  std::size_t line = 1;
  int parentheses = 0;
  int depth = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char letter = code[at];
    if (letter == '\n') ++line;
    if (depth > 0) {
      if (letter == '{') ++depth;
      if (letter == '}') --depth;
      found.back().close = at;
      found.back().last_line = line;
      start = at + 1;
    } else if (letter == '(' || letter == ')') {
      parentheses += letter == '(' ? 1 : -1;
    } else if (parentheses == 0 && (letter == '{' || letter == '}' || letter == ';')) {
      if (letter == '{' && declares_function(std::string_view(code).substr(start, at - start))) {
        found.push_back({code.find_first_not_of(" \t\r\n", start), at, at + 1, line, line});
        depth = 1;
      }
      start = at + 1;
    }
  }
  return found;
}

/// `rest` is the log from the error's own words on.
std::string in_students_words(const std::string& rest) {
  static const Pattern names(
      "^error: ('([^']+)' (was not declared|is not a member|has not been declared|does not name|"
      "undeclared|in namespace)|.* has no member named '([^']+)'|"
      "(implicit declaration of function|unknown type name) '([^']+)'|"
      "([^ ]+): No such file|package ([^ ]+) does not exist|"
      "cannot find symbol\n.*\n.*\n *symbol: +(.*))");
  const auto match = names.first_in(rest);
  for (const std::size_t group : {2U, 4U, 6U, 7U, 8U, 9U}) {
    if (!match || match->start != 0 || match->groups[group].empty()) continue;
    return match->groups[group] + " is missing: the tests use it, but the solution lacks it";
  }
  return "the test does not compile with this solution: " +
         preview(rest.substr(7, rest.find('\n') - 7), 300);
}

/// Blanks each import that failed, and gives its error to every line that uses the imported name.
/// Otherwise that name might come to mean a standard class.
void remove_failed_imports(std::string& text, std::map<std::size_t, std::string>& errors) {
  const std::string code = harmless(only_code(text));
  const std::vector<std::string_view> lines = split(code, '\n');
  const Pattern import("^ *(import|using) [^=]*[.:]([A-Za-z_0-9]+) *; *$");
  std::size_t start = 0;
  for (std::size_t line = 1; line <= lines.size(); ++line) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::size_t from = std::exchange(start, end + 1);
    if (!errors.contains(line) || lines[line - 1].find("namespace") != std::string::npos) continue;
    const auto match = import.first_in(std::string(lines[line - 1]));
    if (!match) continue;
    blank_out(text, from, end);
    const std::string message = errors.extract(line).mapped();
    const Pattern use("(^|[^A-Za-z_0-9])" + match->groups[2] + "([^A-Za-z_0-9]|$)");
    for (std::size_t later = line; later < lines.size(); ++later) {
      if (use.first_in(std::string(lines[later]))) errors.emplace(later + 1, message);
    }
  }
}

}  // namespace

BlamedLines blamed_lines(const std::string& log, const std::vector<std::string>& test_files) {
  const Pattern place("^([^:]+):([0-9]{1,9})(:[0-9]+)?: +(fatal )?(error: |required from here)");
  BlamedLines blamed;
  std::optional<std::pair<std::string, std::size_t>> asked_at;
  for (const Pattern::Match& match : place.all_in(log)) {
    const std::string file = std::filesystem::path(match.groups[1]).lexically_normal().string();
    if (std::ranges::count(test_files, file) > 0) asked_at = {file, std::stoul(match.groups[2])};
    if (match.groups[5] != "error: ") continue;
    const std::string message =
        in_students_words(log.substr(match.start + match.groups[0].size() - 7, 2000));
    if (asked_at) {
      blamed.tests[asked_at->first].emplace(asked_at->second, message);
    } else {
      blamed.elsewhere.emplace(file, message);
    }
    asked_at.reset();
  }
  return blamed;
}

std::optional<std::string> with_stand_ins(const std::string& text,
                                          std::map<std::size_t, std::string> errors,
                                          const std::string& stand_in) {
  std::string changed = text;
  remove_failed_imports(changed, errors);
  const std::vector<FunctionPlace> functions = functions_in(only_code(changed));
  auto unplaced = errors;
  for (auto function = functions.rbegin(); function != functions.rend(); ++function) {
    const auto error = errors.lower_bound(function->first_line);
    if (error == errors.end() || error->first > function->last_line) continue;
    unplaced.erase(unplaced.lower_bound(function->first_line),
                   unplaced.upper_bound(function->last_line));
    std::string body = changed.substr(function->open + 1, function->close - function->open - 1);
    const std::size_t size = body.size();
    std::erase_if(body, [](char letter) { return letter != '\n'; });
    const std::string message = replaced(replaced(error->second, "\\", "\\\\"), "\"", "\\\"");
    changed.replace(function->open + 1, size, replaced(stand_in, "{message}", message) + body);
  }
  if (!unplaced.empty() || changed == text) return std::nullopt;
  return changed;
}

std::string source_of_test(const std::string& text, std::size_t line, const std::string& name) {
  const std::string code = only_code(text);
  const std::string called = ' ' + name.substr(0, name.find('[')) + '(';
  for (const FunctionPlace& function : functions_in(code)) {
    const std::string heading = code.substr(function.start, function.open - function.start);
    if (line > 0 ? function.last_line < line : heading.find(called) == std::string::npos) continue;
    const std::size_t start = text.find_last_not_of(" \t", function.start - 1) + 1;
    const std::size_t from = std::min(start, function.start);
    return text.substr(from, function.close + 1 - from) + '\n';
  }
  return "";
}

}  // namespace grader
