#include "cli/full/own_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalog/solution_rules.hpp"
#include "cli/typed_names.hpp"

namespace grader {

void allow_no_problem(Command& command, app::OwnRules& rules) {
  command.parameters.at(0).help = "See `grader problems`; leave it out to use files of your own";
  command.parameters.at(1).required = false;
  command.parameters.push_back(
      {"--time-limit", &rules.time_limit, "With no problem: 2s by default", "SPAN"});
  command.parameters.push_back(
      {"--compare", &rules.comparison,
       "With no problem: words (the default), text, lines, exact or numbers", "HOW"});
}

void require_no_own_rules(const app::OwnRules& rules) {
  if (!rules.time_limit.empty() || !rules.comparison.empty())
    throw InputError(
        "a problem has its own limits and comparison; leave out --time-limit and --compare");
}

Program read_only_argument(Context& context, std::string_view command, const Problem& rules,
                           const std::string& path, const std::string& language) {
  const auto ids = fs::is_regular_file(path) ? std::vector<std::string>() : context.catalog().ids();
  if (std::ranges::count(ids, path) > 0)
    throw InputError("{0} is a problem; name a FILE too, as in `grader {1} {0} my.cpp`", path,
                     command);
  const std::string hint =
      fs::exists(path) || fs::path(path).has_extension() ? "" : suggestion(path, ids);
  if (!hint.empty()) throw InputError("{} is neither a file nor a problem{}", path, hint);
  require_file(path);
  return read_solution(context.config(), rules, path, language);
}

}  // namespace grader
