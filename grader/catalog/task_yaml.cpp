#include "catalog/task_yaml.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/test_setup.hpp"
#include "checkers/checker.hpp"

namespace grader {
namespace {

std::string read_built_in_checker(const Yaml& name, const std::vector<std::string>& flags) {
  const checkers::Checker* checker = checkers::find_checker(name.text());
  if (checker == nullptr) {
    std::vector<std::string> names;
    for (const checkers::Checker& known : checkers::all_checkers()) names.emplace_back(known.name);
    name.fail(fmt::format("unknown checker \"{}\"{}; use one of {}, or {{source: FILE}}",
                          name.text(), suggestion(name.text(), names), join(names, ", ")));
  }
  try {
    checker->check_flags(flags);
  } catch (const checkers::BadTask& error) {
    name.fail(error.what());
  }
  return name.text();
}

void read_protocol(const Yaml& yaml, CheckerSpec& spec) {
  for (const char* key :
       {"protocol", "scores", "interactive", "interactor", "passes", "processes", "pipes"}) {
    if (yaml.find(key) != nullptr && !spec.program) yaml[key].fail("the checker needs a source");
  }
  if (const Yaml* value = yaml.find("protocol")) {
    spec.protocol = static_cast<CheckerSpec::Protocol>(value->choice({"icpc", "testlib", "cms"}));
  }
  if (spec.protocol == CheckerSpec::Protocol::cms) {
    spec.scores = CheckerSpec::Scores::optional;
  } else if (const Yaml* value = yaml.find("scores")) {
    if (value->is("required")) {
      spec.scores = CheckerSpec::Scores::required;
    } else if (value->is("percent")) {
      spec.scores = CheckerSpec::Scores::percent;
    } else if (value->boolean()) {
      spec.scores = CheckerSpec::Scores::optional;
    }
  }
}

CheckerSpec read_checker(const Yaml* yaml, ProgramReader& programs, const fs::path& folder) {
  if (yaml == nullptr) return {.built_in = "tokens"};
  if (yaml->is_text()) return {.built_in = read_built_in_checker(*yaml, {})};
  yaml->allow_keys({"name", "source", "flags", "protocol", "scores", "interactive", "interactor",
                    "passes", "processes", "pipes"});
  CheckerSpec spec;
  if (const Yaml* value = yaml->find("flags")) spec.flags = value->words();
  if (const Yaml* source = yaml->find("source")) {
    if (yaml->find("name") != nullptr) yaml->fail("give a name or a source, not both");
    spec.program = programs.read_tool(*source, folder);
  } else {
    spec.built_in = read_built_in_checker((*yaml)["name"], spec.flags);
  }
  read_protocol(*yaml, spec);
  return spec;
}

std::string read_file_name(const Config& config, const Yaml* yaml) {
  if (yaml == nullptr) return {};
  const std::string& name = yaml->text();
  if (!is_plain_name(name)) yaml->fail("a file's name has only letters, digits, _, - and .");
  const auto takes_it = [&](const Language& language) { return language.takes(name); };
  if (name == "program" || name.ends_with(".class") ||
      std::ranges::any_of(config.languages, takes_it)) {
    yaml->fail(
        fmt::format("\"{}\" could be one of a solution's own files; choose another name", name));
  }
  return name;
}

NamedFiles read_named_files(const Config& config, const Yaml& files) {
  files.allow_keys({"input", "output"});
  NamedFiles names{read_file_name(config, files.find("input")),
                   read_file_name(config, files.find("output"))};
  if (!names.input.empty() && names.input == names.output) {
    files.fail("the input and the output need different names");
  }
  return names;
}

void read_make(const Yaml& yaml, ProgramReader& programs, Problem& problem) {
  const Yaml& program = yaml.get("program");
  if (!yaml.get("build") || yaml["build"].choice({"make", "compiler"}) == 1) {
    if (program) program.fail("this goes with `build: make`; add that, or remove this");
    return;
  }
  const fs::path name = fs::path(program.text_or("")).lexically_normal();
  if (!std::ranges::all_of(name, [](const fs::path& part) { return is_plain_name(part.native()); }))
    program.fail("name a file in the solution's folder, with letters, digits, _, - and .");
  problem.task.made = name.string();
  const fs::path makefile = problem.folder / "Makefile";
  if (!fs::is_regular_file(makefile)) return;
  programs.watch(makefile);
  problem.task.drivers.try_emplace("default");
  for (auto& [language, files] : problem.task.drivers) {
    if (std::ranges::count(files, "Makefile", &SourceFile::name) == 0)
      files.push_back({"Makefile", programs.read_file(makefile, mib)});
  }
}

bool is_set(const Yaml& value) {
  return value && value.boolean();
}

/// A file that states no kind shows it by its other keys.
Task::Kind read_kind(const Yaml& yaml, const Yaml& checker, CheckerSpec::Protocol protocol) {
  using enum Task::Kind;
  if (const Yaml& stated = yaml.get("kind")) {
    std::vector<std::string> names;
    names.reserve(task_kinds.size());
    for (const TaskKind& kind : task_kinds) names.emplace_back(kind.name);
    return static_cast<Task::Kind>(stated.choice(names));
  }
  if (is_set(yaml.get("output_only"))) return output_only;
  if (checker.get("passes")) return multi_pass;
  if (!is_set(checker.get("interactive"))) return batch;
  return protocol == CheckerSpec::Protocol::cms ? communication : interactive;
}

/// Refuses a key that belongs to another kind of task, since it would silently have no effect.
void refuse_idle_key(const Yaml& value, const TaskKind& kind) {
  if (!value || is_among(value.key(), kind.keys)) return;
  std::vector<std::string> takers;
  for (const TaskKind& other : task_kinds) {
    if (is_among(value.key(), other.keys)) takers.emplace_back(other.name);
  }
  value.fail(fmt::format("this does not go with the kind {}; remove `{}`, or set `kind` to {}",
                         kind.name, value.key(), join(takers, " or ")));
}

void refuse_contradictions(const Yaml& yaml, const Yaml& checker, const Problem& problem) {
  const TaskKind& kind = problem.task.declared();
  const auto check_switch = [&](const Yaml& value, bool implied) {
    if (is_set(value)) return refuse_idle_key(value, kind);
    if (!value || !implied) return;
    value.fail(fmt::format("this cannot be false in the kind {}; remove `{}`, or change `kind`",
                           kind.name, value.key()));
  };
  check_switch(yaml.get("output_only"), !kind.runs_program);
  check_switch(checker.get("interactive"), kind.always_talks);
  for (const char* key : {"files", "scratch", "args", "build", "program", "check_memory",
                          "framework", "same_process"})
    refuse_idle_key(yaml.get(key), kind);
  for (const char* key : {"interactor", "passes", "processes", "pipes"}) {
    refuse_idle_key(checker.get(key), kind);
  }
  const std::string protocol = lowercase(checker.get("protocol").text_or("icpc"));
  if (!kind.protocols.empty() && !(checker && is_among(protocol, kind.protocols))) {
    (yaml.get("kind") ? yaml["kind"] : checker)
        .fail(fmt::format("the kind {} needs a checker with a `source` and the `protocol` {}; "
                          "change the checker, or `kind`",
                          kind.name, replaced(std::string(kind.protocols), " ", " or ")));
  }
  if (checker.get("interactor") && protocol != "testlib") {
    checker["interactor"].fail("this goes with `protocol: testlib`; add that, or remove this");
  }
}

ScoreNode read_score_node(const Yaml& yaml, const ScoreTree& tree, std::set<std::string>& unused) {
  if (yaml.is_text()) {
    if (unused.erase(yaml.text()) == 0) yaml.fail(yaml.text() + " is no test, or is named twice");
    return {.test = yaml.text()};
  }
  yaml.allow_keys({"parts", "flags", "custom", "on_reject", "reject_score"});
  ScoreNode node{.flags = yaml.get("flags").words()};
  if (const Yaml* value = yaml.find("custom")) node.custom = value->boolean();
  if (node.custom && !tree.grader) yaml["custom"].fail("the score tree names no grader");
  if (const Yaml* value = yaml.find("on_reject"))
    node.breaks = value->choice({"break", "continue"}) == 0;
  if (const Yaml* value = yaml.find("reject_score")) node.reject_score = value->number(-1e18, 1e18);
  for (const std::string& flag : node.flags) {
    if (!node.custom && !is_grader_flag(flag)) yaml["flags"].fail("unknown flag " + flag);
  }
  for (const Yaml& part : yaml["parts"].items()) {
    node.parts.push_back(read_score_node(part, tree, unused));
  }
  return node;
}

}  // namespace

void read_checker_and_task(const Config& config, const Yaml& yaml, ProgramReader& programs,
                           Problem& problem) {
  problem.checker = read_checker(yaml.find("checker"), programs, problem.folder);
  Task& task = problem.task;
  task.drivers = programs.read_by_language(problem.folder / "include");
  if (const Yaml* value = yaml.find("solution_name")) {
    task.solution_name = value->text();
    if (!is_plain_name(task.solution_name)) value->fail("use only letters, digits, _ and -");
  }
  const Yaml none;
  const Yaml& checker = problem.checker.program ? yaml["checker"] : none;
  task.kind = read_kind(yaml, checker, problem.checker.protocol);
  refuse_contradictions(yaml, checker, problem);

  task.files = read_named_files(config, yaml.get("files"));
  if (const Yaml& size = yaml.get("scratch")) task.scratch = size.size(64 * kib, gib);
  task.args = read_arguments(yaml.get("args"));
  task.check_memory = is_set(yaml.get("check_memory"));
  read_make(yaml, programs, problem);
  if (task.declared().always_talks && problem.checker.protocol == CheckerSpec::Protocol::testlib) {
    task.interactor = programs.read_tool(checker["interactor"], problem.folder);
  }
  if (is_among("passes", task.declared().keys)) {
    task.passes = checker["passes"].integer(2, 100);
    task.interactive = is_set(checker.get("interactive"));
  }
  if (const Yaml& count = checker.get("processes")) {
    task.processes = count.integer(1, Task::most_processes);
  }
  if (const Yaml& pipes = checker.get("pipes"))
    task.paths = pipes.choice({"standard", "paths"}) == 1;
}

ScoreTree read_score_tree(const Yaml& yaml, ProgramReader& programs, const Problem& problem) {
  yaml.allow_keys({"full_score", "grader", "root"});
  const Subtask& subtask = problem.subtasks.front();
  if (problem.subtasks.size() > 1 || subtask.scoring != Scoring::sum || subtask.tests.empty()) {
    yaml.fail("this needs one group, with stored tests and `scoring: sum`");
  }
  ScoreTree tree;
  if (const Yaml* value = yaml.find("full_score")) tree.full_score = value->number(0, 1e18);
  if (const Yaml* value = yaml.find("grader"))
    tree.grader = programs.read_tool(*value, problem.folder);
  std::set<std::string> unused;
  for (const Test& test : subtask.tests) unused.insert(test.name);
  tree.root = read_score_node(yaml["root"], tree, unused);
  if (tree.root.parts.empty()) yaml["root"].fail("give it `parts`");
  if (!unused.empty()) yaml["root"].fail(fmt::format("the test {} is missing", *unused.begin()));
  return tree;
}

}  // namespace grader
