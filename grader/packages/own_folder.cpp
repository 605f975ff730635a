#include "packages/own_folder.hpp"

#include <algorithm>

#include <fcntl.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/stored_tests.hpp"
#include "judge/check/checking.hpp"
#include "judge/tests/manifest.hpp"
#include "judge/tests/test_file.hpp"
#include "packages/package_folder.hpp"

namespace grader {
namespace {

/// Every path that the YAML names must be looked at before it is read.
void require_paths_inside(const Yaml& value) {
  if (value.is_text()) {
    const fs::path path = value.text();
    // The system would end the path at a null byte.
    if (path.is_absolute() || std::ranges::count(path, "..") > 0 ||
        value.text().find('\0') != std::string::npos)
      value.fail("the path leads out of the folder");
    return;
  }
  if (!value.is_map()) {
    std::ranges::for_each(value.items(), require_paths_inside);
    return;
  }
  for (const char* key : {"generator", "validator", "solutions", "main_solution", "checker",
                          "source", "interactor", "score_tree", "grader"}) {
    require_paths_inside(value.get(key));
  }
}

std::string scores_in_words(const Problem& problem) {
  std::string words;
  for (const Subtask& subtask : problem.subtasks) {
    words += fmt::format("{} {} {} {};", subtask.name, subtask.max_score,
                         static_cast<int>(subtask.scoring), join(subtask.prerequisites, " "));
  }
  return words;
}

}  // namespace

void copy_own_folder(const fs::path& from, const fs::path& to) {
  fs::create_directories(to);
  for (const fs::path& name : PackageFolder(from).files_in("")) {
    fs::create_directories((to / name).parent_path());
    write_file(to / name, Fd::open(from / name, O_RDONLY));
  }
}

void set_yaml_key(const fs::path& file, const std::string& key, const std::string& value) {
  const std::string text = fs::exists(file) ? line_ended(text_or_bytes(read_file(file))) : "";
  const std::string entry =
      value.empty() ? "" : fmt::format("{}:{}{}\n", key, value.starts_with('\n') ? "" : " ", value);
  std::string changed;
  bool found = false;
  bool in_old_value = false;
  std::vector<std::string_view> lines = split(text, '\n');
  if (!lines.empty()) lines.pop_back();
  for (const std::string_view line : lines) {
    // A key that is added after this marker would start a second document.
    if (line == "...") continue;
    const bool is_remark = line.empty() || line.starts_with('#');
    in_old_value = in_old_value && (is_remark || line.starts_with(' ') || line.starts_with('-'));
    if (line.starts_with(key + ':')) {
      found = in_old_value = true;
      changed += entry;
    } else if (!in_old_value || is_remark) {
      changed.append(line).append("\n");
    }
  }
  write_file(file, found ? changed : changed + entry);
}

void set_problem_key(const fs::path& folder, const std::string& key, const std::string& value) {
  set_yaml_key(folder / "problem.yaml", key, value);
}

Problem load_uploaded_problem(const Config& config, const fs::path& folder) try {
  require_paths_inside(Yaml::load(folder / "problem.yaml"));
  Problem problem = load_problem(config, folder).problem;
  if (const fs::path list = problem.solutions / "expected.yaml"; fs::exists(list)) {
    const Yaml expected = Yaml::load(list);
    for (const Yaml& entry : expected.entries()) {
      if (entry.key().find('\0') != std::string::npos ||
          !is_within((problem.solutions / entry.key()).lexically_normal(), folder)) {
        entry.fail("the path leads out of the folder");
      }
    }
  }
  return problem;
} catch (const InputError& error) {
  throw InputError("{}", replaced(error.what(), folder.string() + '/', ""));
}

void convert_stored_tests(const Problem& problem) {
  const TestSet set = stored_tests_of(problem);
  for (const Test& test : set.tests) {
    for (const std::string& name : TestSet::names_of(test)) {
      const fs::path file = set.file(name);
      if (!fs::exists(file) || !needs_conversion(file)) continue;
      copy_test_file(file, problem.folder / ".converted");
      fs::rename(problem.folder / ".converted", file);
    }
  }
}

std::vector<std::string> changes_between(const Problem& before, const Problem& after) {
  std::vector<std::string> changes;
  const auto compare = [&](const char* what, const std::string& old, const std::string& now) {
    if (old != now) changes.push_back(fmt::format("{} ({} to {})", what, old, now));
  };
  const auto statement_of = [](const Problem& problem) {
    return problem.statement.empty() ? "" : read_file(problem.statement);
  };
  compare("the title", before.title, after.title);
  compare("the time limit", format_duration(before.time_limit), format_duration(after.time_limit));
  compare("the memory limit", format_bytes(before.memory_limit), format_bytes(after.memory_limit));
  compare("the points", fmt::format("{}", before.points), fmt::format("{}", after.points));
  if (statement_of(before) != statement_of(after)) changes.emplace_back("the statement");
  const TestSet old_tests = stored_tests_of(before);
  const TestSet new_tests = stored_tests_of(after);
  if (digest_of(old_tests) != digest_of(new_tests)) {
    changes.push_back(
        fmt::format("the tests ({} to {})", old_tests.tests.size(), new_tests.tests.size()));
  }
  if (before.generator != after.generator) changes.emplace_back("the generator");
  if (scores_in_words(before) != scores_in_words(after)) changes.emplace_back("the groups");
  if (before.score_rules != after.score_rules) changes.emplace_back("the scoring");
  if (before.attachments != after.attachments) changes.emplace_back("the attachments");
  if (identity_of(before.checker, before.task) != identity_of(after.checker, after.task)) {
    changes.emplace_back(after.task.declared().has_test_code ? "the tests" : "the checker");
  }
  if (before.task.made != after.task.made) changes.emplace_back("the build");
  if (before.task.check_memory != after.task.check_memory) changes.emplace_back("the memory check");
  if (before.task.args != after.task.args) changes.emplace_back("the arguments");
  if (before.task.drivers != after.task.drivers) changes.emplace_back("the drivers");
  return changes;
}

}  // namespace grader
