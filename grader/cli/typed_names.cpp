#include "cli/typed_names.hpp"

#include <algorithm>

#include "app/problems/problems.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {

void require_file(const std::string& path) {
  constexpr std::size_t most_names_compared = 10'000;
  std::error_code error;
  if (fs::exists(path, error) || error) return;
  const fs::path typed = path;
  std::string name = typed.filename().string();
  std::vector<std::string> names;
  for (const auto& entry :
       fs::directory_iterator(typed.has_parent_path() ? typed.parent_path() : ".", error)) {
    if (entry.is_symlink(error) && !entry.exists(error)) continue;
    names.push_back(entry.path().filename().string());
    // Only the extension was left out.
    if (entry.path().stem() == typed.filename()) name = names.back();
    if (names.size() == most_names_compared) break;
  }
  std::ranges::sort(names);
  throw InputError("cannot read {}: No such file or directory{}", path, suggestion(name, names));
}

std::shared_ptr<const Problem> typed_problem(Context& context, std::string_view command,
                                             const std::string& id) try {
  return app::find_problem(context.caller(), id);
} catch (const NotFound&) {
  if (std::error_code error; !fs::is_regular_file(id, error)) throw;
  throw InputError(
      "{0} is a file; name the problem first, as in `grader {1} PROBLEM {0}`. `grader problems` "
      "lists them",
      id, command);
}

}  // namespace grader
