#include "catalog/catalog.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

bool holds_problem(const fs::path& parent, const std::string& id) {
  std::error_code unreadable;
  return is_plain_name(id) && fs::exists(parent / id / "problem.yaml", unreadable);
}

bool is_up_to_date(const LoadedProblem& loaded) {
  return std::ranges::all_of(
      loaded.stamps, [](const auto& entry) { return file_stamp(entry.first) == entry.second; });
}

}  // namespace

std::vector<std::string> Catalog::ids() const {
  std::set<std::string> found;
  for (const fs::path& parent : config_.problem_folders) {
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(parent, missing)) {
      const std::string id = entry.path().filename().string();
      if (holds_problem(parent, id)) found.insert(id);
    }
  }
  return {found.begin(), found.end()};
}

fs::path Catalog::folder_of(const std::string& id) const {
  for (const fs::path& parent : config_.problem_folders) {
    if (holds_problem(parent, id)) return parent / id;
  }
  const std::string hint = suggestion(id, ids());
  throw NotFound("unknown problem \"{}\"{}", preview(id, 100),
                 hint.empty() ? "; `grader problems` lists them" : hint);
}

std::shared_ptr<const Problem> Catalog::problem(const std::string& id) {
  const fs::path folder = folder_of(id);
  const std::lock_guard lock(mutex_);
  auto& loaded = loaded_[folder];
  if (!loaded || !is_up_to_date(*loaded)) {
    loaded = std::make_shared<LoadedProblem>(load_problem(config_, folder));
  }
  return {loaded, &loaded->problem};
}

}  // namespace grader
