#include "catalog/catalog.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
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
  return current_version(folder_of(id));
}

std::shared_ptr<const Problem> Catalog::current_version(const fs::path& folder) {
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[folder];
  const std::shared_ptr<const LoadedProblem> known = entry.good;
  // The disk is read without the lock, so that a large problem holds up no other.
  lock.unlock();
  try {
    std::shared_ptr<const LoadedProblem> loaded = known;
    if (!known || !is_up_to_date(*known))
      loaded = std::make_shared<LoadedProblem>(load_problem(config_, folder));
    lock.lock();
    // Another thread may have stored a later version meanwhile.
    if (entry.good == known) entry = {loaded, "", loaded->stamps.at(folder / "problem.yaml")};
    return {loaded, &loaded->problem};
  } catch (const InputError& error) {
    lock.lock();
    const bool is_news = std::exchange(entry.mistake, error.what()) != error.what();
    if (!entry.good) throw;
    if (is_news)
      log_warning("the last good version of {} stays in use: {}", folder.filename().string(),
                  entry.mistake);
    return {entry.good, &entry.good->problem};
  }
}

std::shared_ptr<const Problem> Catalog::listed_version(const fs::path& folder,
                                                       const std::string& yaml_stamp) {
  std::unique_lock lock(mutex_);
  const Entry& entry = entries_[folder];
  if (entry.good && entry.yaml_stamp == yaml_stamp) return {entry.good, &entry.good->problem};
  lock.unlock();
  try {
    return current_version(folder);
  } catch (const InputError&) {
    // mistakes() has it.
    return nullptr;
  }
}

std::vector<std::shared_ptr<const Problem>> Catalog::listing() {
  std::map<std::string, std::shared_ptr<const Problem>> by_id;
  for (const fs::path& parent : config_.problem_folders) {
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(parent, missing)) {
      const std::string id = entry.path().filename().string();
      if (!is_plain_name(id) || by_id.contains(id)) continue;
      const std::string stamp = file_stamp(entry.path() / "problem.yaml");
      if (!stamp.empty()) by_id[id] = listed_version(entry.path(), stamp);
    }
  }
  std::vector<std::shared_ptr<const Problem>> problems;
  for (auto& [id, problem] : by_id) {
    if (problem) problems.push_back(std::move(problem));
  }
  return problems;
}

std::vector<std::string> Catalog::misplaced() const {
  std::vector<std::string> found;
  for (const fs::path& parent : config_.problem_folders) {
    std::error_code unreadable;
    for (fs::recursive_directory_iterator
             entry(parent, fs::directory_options::skip_permission_denied, unreadable),
         end;
         entry != end; entry.increment(unreadable)) {
      const fs::path& path = entry->path();
      const bool is_problem = holds_problem(path.parent_path(), path.filename());
      if (is_problem || entry.depth() == 3 || path.filename().string().starts_with('.'))
        entry.disable_recursion_pending();
      if (!is_problem || std::ranges::count(config_.problem_folders, path.parent_path()) > 0)
        continue;
      found.push_back(fmt::format("{} is not used; add {} to `problems` in {}", path.string(),
                                  path.parent_path().string(), config_.file.string()));
    }
  }
  return found;
}

void Catalog::read_all() {
  for (const std::string& note : misplaced()) log_warning("{}", note);
  for (const std::string& id : ids()) {
    try {
      problem(id);
    } catch (const InputError& error) {
      log_warning("{} cannot be used: {}", id, error.what());
    }
  }
}

std::vector<Catalog::Mistake> Catalog::mistakes() {
  std::vector<fs::path> suspects;
  std::unique_lock lock(mutex_);
  for (const auto& [folder, entry] : entries_) {
    if (!entry.mistake.empty()) suspects.emplace_back(folder);
  }
  lock.unlock();

  std::vector<Mistake> found;
  for (const fs::path& folder : suspects) {
    const std::string id = folder.filename().string();
    try {
      if (problem(id)->folder != folder) continue;
      const std::lock_guard again(mutex_);
      if (!entries_[folder].mistake.empty()) found.push_back({id, entries_[folder].mistake, true});
    } catch (const NotFound&) {
      // It has been removed.
    } catch (const InputError& error) {
      found.push_back({id, error.what()});
    }
  }
  return found;
}

}  // namespace grader
