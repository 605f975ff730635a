#include "app/problems/versions/checkout.hpp"

#include <algorithm>

#include "app/problems/versions/checks.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/stored_tests.hpp"
#include "packages/comparisons.hpp"
#include "packages/folder_check.hpp"
#include "packages/own_folder.hpp"
#include "packages/yaml_text.hpp"

namespace grader::app {
namespace {

/// Takes only text that a browser's text box gives back unchanged.
std::optional<std::string> editable_text(const fs::path& file) {
  std::error_code missing;
  if (fs::file_size(file, missing) > Checkout::longest_text) return std::nullopt;
  std::string text = replaced(read_file(file), "\r\n", "\n");
  if (harmless(text) != text) return std::nullopt;
  return text;
}

std::optional<std::string> setting_of(const Problem& problem, const std::string& key) {
  if (key == "title") return problem.title;
  if (key == "time_limit") return yaml_time(problem.time_limit);
  if (key == "memory_limit") return yaml_size(problem.memory_limit);
  if (key == "ignore_prompts") return ignores_prompts(problem.checker) ? "true" : "false";
  if (key == "comparison") {
    const OutputComparison* comparison = comparison_by(problem.checker);
    return std::string(comparison != nullptr ? comparison->name : "");
  }
  if (key != "statement") return std::nullopt;
  if (problem.statement.extension() != ".md") return "";
  if (fs::file_size(problem.statement) > largest_statement) return std::nullopt;
  return harmless(text_or_bytes(read_file(problem.statement)));
}

}  // namespace

std::pair<std::string, std::string> split_key(const std::string& key) {
  const std::size_t colon = key.find(':');
  return {key.substr(0, colon), colon == std::string::npos ? "" : key.substr(colon + 1)};
}

Checkout::Checkout(Judge& judge, const std::string& id, const FileList& files)
    : config_(judge.config),
      scratch_(judge.workspace.new_folder()),
      folder_(scratch_ / id),
      linked_(link_stored_files(config_, files, folder_)),
      is_new_(files.empty()) {
  reload();
}

fs::path Checkout::scratch(const std::string& name) const {
  // No problem's id starts with a dot.
  fs::path path = scratch_ / ('.' + name);
  fs::create_directory(path);
  return path;
}

void Checkout::reload() {
  problem_.reset();
  tests_ = {};
  places_.clear();
  try {
    problem_ = load_uploaded_problem(config_, folder_);
    tests_ = stored_tests_of(*problem_);
    for (const Test& test : tests_.tests) places_.emplace(test.name, places_.size());
  } catch (const InputError& error) {
    mistake_ = harmless(error.what());
  }
}

const Test* Checkout::test_named(const std::string& name) const {
  const auto place = places_.find(name);
  return place != places_.end() ? &tests_.tests[place->second] : nullptr;
}

std::optional<std::string> Checkout::value(const std::string& key) const {
  const auto [part, name] = split_key(key);
  if (part == "file") return editable_text(place_of(name));
  if (!problem_) return std::nullopt;
  if (name.empty()) return setting_of(*problem_, part);
  if (part == "score") {
    const auto group = std::ranges::find(problem_->subtasks, name, &Subtask::name);
    if (group == problem_->subtasks.end()) return std::nullopt;
    return fmt::format("{}", group->max_score);
  }
  const Test* test = test_named(name);
  if (test == nullptr) return std::nullopt;
  if (part == "input") return editable_text(tests_.input_of(*test));
  if (part == "output") {
    const bool waits = fs::exists(tests_.answer_of(*test).replace_extension(unanswered_ending));
    return waits ? "" : editable_text(tests_.answer_of(*test));
  }
  if (part == "sample") return test->sample ? "true" : "false";
  if (part == "points") return fmt::format("{}", test->points);
  if (part == "place") return std::to_string(places_.at(name) + 1);
  if (part == "group") return test->subtask;
  return std::nullopt;
}

fs::path Checkout::place_of(const std::string& path) const {
  const std::vector<std::string_view> steps = split(path, '/');
  const auto is_bad = [](std::string_view step) {
    return step.empty() || step.size() > 200 || step.starts_with('.') || step.ends_with('~');
  };
  if (path.empty() || path.size() > 1000 || std::ssize(steps) > deepest_folder ||
      harmless_line(path) != path || std::ranges::any_of(steps, is_bad)) {
    throw InputError("\"{}\" cannot be a file of a problem; give a path such as tests/test_sum.py",
                     harmless_line(preview(path, 100)));
  }
  return folder_ / path;
}

void Checkout::put(const fs::path& file, std::string_view bytes) {
  std::error_code blocked;
  fs::create_directories(file.parent_path(), blocked);
  if (blocked == std::errc::not_a_directory || blocked == std::errc::file_exists ||
      fs::is_directory(file)) {
    throw InputError("there is no place for {}: a file and a folder would have one name",
                     file.filename().string());
  }
  fs::remove(file);
  write_file(file, bytes);
}

}  // namespace grader::app
