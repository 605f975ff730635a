#include "catalog/stored_tests.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "base/digest.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/test_setup.hpp"
#include "checkers/checker.hpp"
#include "model/codec.hpp"

namespace grader {
namespace {

Test read_stored_test(const Yaml& yaml, const std::string& subtask) {
  Test test{.name = (yaml.is_text() ? yaml : yaml["name"]).text(), .subtask = subtask};
  if (!is_plain_name(test.name)) yaml.fail("a test's name has only letters, digits, _, - and .");
  if (yaml.is_text()) return test;
  yaml.allow_keys({"name", "sample", "points", "checker_flags"});
  if (const Yaml* value = yaml.find("sample")) test.sample = value->boolean();
  if (const Yaml* value = yaml.find("points")) test.points = value->number(0, 1e18);
  if (const Yaml* value = yaml.find("checker_flags")) test.checker_flags = value->words();
  return test;
}

void check_test_flags(const Yaml& subtasks, const checkers::Checker& checker,
                      std::vector<std::string> flags, const Test& test) {
  flags.insert(flags.end(), test.checker_flags.begin(), test.checker_flags.end());
  try {
    checker.check_flags(flags);
  } catch (const checkers::BadTask& error) {
    subtasks.fail(fmt::format("the checker_flags of {}: {}", test.name, error.what()));
  }
}

bool needs_answers(const Problem& problem) {
  const checkers::Checker* built_in = checkers::find_checker(problem.checker.built_in);
  return built_in == nullptr ? problem.task.declared().has_output : built_in->needs_answer;
}

/// Returns the tests under `folder`, with paths relative to the problem's folder.
std::vector<TestPair> pairs_in(const Yaml& yaml, const Problem& problem,
                               const fs::path& folder) try {
  if (!fs::is_directory(problem.folder / folder)) return {};
  std::vector<fs::path> files;
  for (const fs::path& name : files_under(problem.folder / folder)) {
    if (!name.filename().string().starts_with('.')) files.push_back(name);
  }
  auto [tests, others] = pair_tests(files);
  for (const fs::path& name : others) {
    if (name.extension() != ".yaml") continue;
    const std::string text =
        '\n' + text_or_bytes(open_user_file(problem.folder / folder / name).read(mib));
    if (text.find("\nargs:") != text.npos || text.find("\nexit_code:") != text.npos)
      throw InputError("{} has no answer; add it, or remove the file", (folder / name).string());
  }
  for (TestPair& test : tests) {
    if (!test.input.empty()) test.input = folder / test.input;
    if (!test.answer.empty()) test.answer = folder / test.answer;
    if (!test.setup.empty()) test.setup = folder / test.setup;
  }
  require_partners(tests, needs_answers(problem));
  return tests;
} catch (const InputError& error) {
  yaml.fail(error.what());
}

void note_files(const TestPair& pair, const Test& test, Problem& problem) {
  problem.stored_files[TestSet::input_name(test)] =
      pair.input.empty() ? empty_input() : problem.folder / pair.input;
  if (!pair.setup.empty())
    problem.stored_files[TestSet::stem_of(test)] = problem.folder / pair.setup;
  if (pair.answer.empty()) return;
  problem.stored_files[TestSet::answer_name(test)] = problem.folder / pair.answer;
}

void find_groups(const Yaml& yaml, Problem& problem) {
  const std::vector<TestPair> pairs = pairs_in(yaml, problem, "tests");
  if (pairs.empty()) return;
  problem.subtasks = subtasks_of(pairs);
  for (const TestPair& pair : pairs) {
    note_files(pair, {pair.name, pair.group.empty() ? "all" : pair.group}, problem);
  }
}

}  // namespace

bool find_unlisted_tests(const Yaml& yaml, Problem& problem) {
  if (yaml.find("groups") == nullptr) {
    find_groups(yaml, problem);
    return true;
  }
  std::map<std::string, int> uses;
  std::vector<std::pair<Subtask*, TestPair>> found;
  for (Subtask& subtask : problem.subtasks) {
    for (const Test& test : subtask.tests) ++uses[test.name];
    if (!subtask.tests.empty()) continue;
    fs::path folder = fs::path("tests") / subtask.name;
    if (problem.subtasks.size() == 1 && !fs::exists(problem.folder / folder)) folder = "tests";
    for (TestPair& pair : pairs_in(yaml, problem, folder)) {
      ++uses[pair.name];
      found.emplace_back(&subtask, std::move(pair));
    }
  }
  for (const auto& [subtask, pair] : found) {
    const std::string name =
        uses[pair.name] > 1 ? plain_name(subtask->name + "-" + pair.name) : pair.name;
    subtask->tests.push_back(
        {name, subtask->name, pair.sample || subtask->name.starts_with("sample")});
    note_files(pair, subtask->tests.back(), problem);
  }
  return !found.empty();
}

std::vector<Subtask> subtasks_of(const std::vector<TestPair>& tests) {
  std::vector<Subtask> subtasks;
  for (const TestPair& test : tests) {
    const std::string name = test.group.empty() ? "all" : test.group;
    if (subtasks.empty() || subtasks.back().name != name) subtasks.push_back({.name = name});
    subtasks.back().tests.push_back({test.name, name, test.sample});
  }
  const auto only_samples = [](const Subtask& subtask) {
    return std::ranges::all_of(subtask.tests, &Test::sample);
  };
  auto scored = std::stable_partition(subtasks.begin(), subtasks.end(), only_samples);
  if (scored == subtasks.end()) scored = subtasks.begin();
  const auto count = subtasks.end() - scored;
  for (; scored != subtasks.end(); ++scored) {
    scored->max_score = 100.0 / static_cast<double>(count);
    if (count == 1) scored->scoring = Scoring::sum;
    std::stable_partition(scored->tests.begin(), scored->tests.end(), std::mem_fn(&Test::sample));
    // A sample's answer is there for all to see.
    if (only_samples(*scored)) continue;
    for (Test& test : scored->tests) test.points = test.sample ? 0 : 1;
  }
  return subtasks;
}

std::vector<Sample> stored_samples(const Problem& problem) {
  constexpr std::size_t most_samples = 20;
  const auto text_of = [](const fs::path& file) -> std::optional<std::string> {
    std::error_code missing;
    if (fs::file_size(file, missing) > 16 * kib) return std::nullopt;
    return decode_text(open_user_file(file).read());
  };
  std::vector<Sample> samples;
  if (!problem.task.declared().has_output) return samples;
  const TestSet set = stored_tests_of(problem);
  for (const Test& test : set.tests) {
    if (!test.sample || samples.size() == most_samples) continue;
    const auto input = text_of(set.input_of(test));
    const auto answer = text_of(set.answer_of(test));
    if (!input || !answer) continue;
    samples.push_back(
        {line_ended(*input), line_ended(*answer), setup_in_words(test.setup, set.files_of(test))});
  }
  return samples;
}

std::vector<Test> read_stored_tests(const Yaml& list, const std::string& subtask) {
  std::vector<Test> tests;
  for (const Yaml& item : list.items()) tests.push_back(read_stored_test(item, subtask));
  return tests;
}

void read_test_setups(const Yaml& yaml, Problem& problem, std::map<fs::path, std::string>& stamps) {
  const TestSet set = stored_tests_of(problem);
  const TaskKind& kind = problem.task.declared();
  for (Subtask& subtask : problem.subtasks) {
    const fs::path listed = set.folder / subtask.name;
    stamps[listed] = file_stamp(listed);
    for (Test& test : subtask.tests) {
      const std::string name = TestSet::stem_of(test);
      const fs::path stem = set.file(name);
      const std::vector<fs::path> paths = setup_paths(stem);
      if (paths.empty()) continue;
      for (const fs::path& path : paths) stamps[path] = file_stamp(path);
      test.setup = read_test_setup(stem);
      if (test.setup != TestSetup{} && !is_among("args", kind.keys)) {
        yaml.fail(
            fmt::format("the test {} has arguments, files or an exit code, which do not go "
                        "with the kind {}",
                        test.name, kind.name));
      }
      for (const std::string& file : TestSet::names_of(test))
        problem.stored_files.try_emplace(file, stem.string() + file.substr(name.size()));
      if (!fs::exists(set.input_of(test)))
        problem.stored_files[TestSet::input_name(test)] = empty_input();
      for (const std::string& named : {problem.task.files.input, problem.task.files.output}) {
        if (std::ranges::count(test.setup.given, named) +
                std::ranges::count(test.setup.expected, named) >
            0)
          yaml["files"].fail(
              fmt::format("the test {} has a file {} too; keep one of the two", test.name, named));
      }
    }
  }
}

bool has_test_setups(const Problem& problem) {
  return std::ranges::any_of(problem.subtasks, [](const Subtask& subtask) {
    return std::ranges::count(subtask.tests, TestSetup{}, &Test::setup) < std::ssize(subtask.tests);
  });
}

void check_stored_tests(const Yaml& yaml, const Problem& problem) {
  const Yaml& subtasks = yaml.get("groups") ? yaml["groups"] : yaml;
  if (const Yaml* generator = yaml.find("generator")) {
    generator->fail("the groups list stored tests; keep those or the generator, not both");
  }
  for (const Subtask& subtask : problem.subtasks) {
    if (subtask.tests.empty())
      subtasks.fail(
          fmt::format("the group {0} lists no tests, and tests/{0} holds none", subtask.name));
  }
  const checkers::Checker* built_in = checkers::find_checker(problem.checker.built_in);
  const auto require_file = [&](const fs::path& file) {
    if (!fs::is_regular_file(file)) subtasks.fail(file.string() + " is missing");
  };
  const TestSet set = stored_tests_of(problem);
  std::set<std::string_view> names;
  for (const Test& test : set.tests) {
    if (!names.insert(test.name).second) subtasks.fail("two tests are named " + test.name);
    require_file(set.input_of(test));
    if (needs_answers(problem)) require_file(set.answer_of(test));
    if (built_in != nullptr) check_test_flags(subtasks, *built_in, problem.checker.flags, test);
  }
}

TestSet stored_tests_of(const Problem& problem) {
  TestSet set{.folder = problem.folder / "tests", .converted = problem.stored_files};
  for (const Subtask& subtask : problem.subtasks) {
    set.tests.insert(set.tests.end(), subtask.tests.begin(), subtask.tests.end());
  }
  return set;
}

std::string stamp_stored_tests(const Problem& problem, std::map<fs::path, std::string>& stamps) {
  const TestSet set = stored_tests_of(problem);
  Digest digest;
  for (const Test& test : set.tests) {
    digest.add(fmt::format("{} {} {} {} {}", test.subtask, test.name, test.sample, test.points,
                           join(test.checker_flags, " ")));
    if (test.setup != TestSetup{}) digest.add(pack(test.setup));
    for (const std::string& name : TestSet::names_of(test)) {
      const fs::path file = set.file(name);
      digest.add(stamps[file] = file_stamp(file));
    }
  }
  return digest.hex();
}

}  // namespace grader
