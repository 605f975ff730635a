#include "catalog/problem_yaml.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "catalog/program_files.hpp"
#include "catalog/program_reader.hpp"
#include "catalog/solution_rules.hpp"
#include "catalog/stored_tests.hpp"
#include "catalog/task_yaml.hpp"
#include "catalog/unit_tests_yaml.hpp"
#include "catalog/yaml.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_subtasks_listed = 5000;
constexpr std::size_t most_samples_listed = 200;
/// Of all the samples together. Each view of the problem's page renders them.
constexpr Bytes longest_sample_notes = 256 * kib;

std::vector<Yaml> items_up_to(const Yaml& list, std::size_t most) {
  std::vector<Yaml> items = list.items();
  if (items.size() > most) list.fail(fmt::format("there may be at most {}", most));
  return items;
}

Subtask read_subtask(const Yaml& yaml, const std::vector<Subtask>& earlier) {
  yaml.allow_keys({"name", "score", "scoring", "requires", "tests", "validator_flags"});
  const auto is_earlier = [&](const std::string& name) {
    return std::ranges::count(earlier, name, &Subtask::name) > 0;
  };
  Subtask subtask{.name = yaml["name"].text(), .max_score = yaml["score"].number(0, 100)};
  if (!is_plain_name(subtask.name)) yaml["name"].fail("use only letters, digits, _, - and .");
  if (is_earlier(subtask.name)) yaml["name"].fail("two groups are named " + subtask.name);
  if (const Yaml* value = yaml.find("scoring")) {
    subtask.scoring =
        static_cast<Scoring>(value->choice({scoring_names.begin(), scoring_names.end()}));
  }
  if (const Yaml* value = yaml.find("requires")) {
    subtask.prerequisites = value->texts();
    for (const std::string& name : subtask.prerequisites) {
      if (!is_earlier(name)) value->fail(fmt::format("\"{}\" is not an earlier group", name));
    }
  }
  if (const Yaml* value = yaml.find("tests"))
    subtask.tests = read_stored_tests(*value, subtask.name);
  subtask.validator_flags = yaml.get("validator_flags").words();
  return subtask;
}

std::vector<Subtask> read_subtasks(const Yaml* yaml) {
  if (yaml == nullptr) return {{.name = "all", .max_score = 100}};
  std::vector<Subtask> subtasks;
  double total = 0;
  for (const Yaml& item : items_up_to(*yaml, most_subtasks_listed)) {
    subtasks.push_back(read_subtask(item, subtasks));
    total += subtasks.back().max_score;
  }
  if (std::abs(total - 100) > 1e-6) {
    yaml->fail(fmt::format("the scores add up to {}, but must add up to 100", total));
  }
  return subtasks;
}

Sample read_sample(const Yaml& yaml) {
  yaml.allow_keys({"input", "output", "note", "format_only"});
  Sample sample{.input = line_ended(yaml["input"].text()),
                .output = line_ended(yaml["output"].text())};
  if (const Yaml* value = yaml.find("note")) sample.note = value->text();
  if (const Yaml* value = yaml.find("format_only")) sample.format_only = value->boolean();
  return sample;
}

std::vector<Sample> read_samples(const Yaml& list) {
  std::vector<Sample> samples;
  Bytes notes = 0;
  for (const Yaml& item : items_up_to(list, most_samples_listed)) {
    notes += std::ssize(samples.emplace_back(read_sample(item)).note);
    if (notes > longest_sample_notes)
      item.fail("the notes together may have at most " + format_bytes(longest_sample_notes));
  }
  return samples;
}

fs::path find_statement(const fs::path& folder) {
  for (const char* name : {"statement.md", "statement.html", "statement.pdf"}) {
    if (fs::exists(folder / name)) return folder / name;
  }
  return {};
}

Duration time_limit_in(const Yaml& value) {
  return value.duration(10ms, 10min);
}

Bytes memory_limit_in(const Yaml& value) {
  return value.size(4 * mib, 64 * gib);
}

template <typename Read>
auto read_typed(const std::string& text, const std::string& what, Read read) try {
  return read(Yaml::parse_ini("limit = " + harmless_line(text), "typed")["limit"]);
} catch (const InputError& error) {
  const std::string_view message = error.what();
  const std::size_t cause = message.find("limit: ");
  throw InputError(
      "{}: {}", what,
      cause == std::string_view::npos ? "give a number and its unit" : message.substr(cause + 7));
}

void check_language(const Config& config, const std::string& id, const Yaml& where) try {
  // A language that the config turns off is no mistake of the problem's.
  if (!is_plain_name(id) || !fs::exists(shared_file("languages") / (id + ".yaml")))
    config.language(id);
} catch (const InputError& error) {
  where.fail(error.what());
}

std::map<std::string, double> read_time_multipliers(const Config& config, const Yaml& yaml) {
  std::map<std::string, double> multipliers;
  for (const Yaml& entry : yaml.entries()) {
    multipliers[entry.key()] = entry.number(0.1, 100);
    check_language(config, entry.key(), entry);
  }
  return multipliers;
}

ScoreRules read_score_rules(const Yaml& yaml) {
  ScoreRules rules;
  if (const Yaml& value = yaml.get("unscored_tests"))
    rules.unscored_optional = value.choice({"required", "optional"}) == 1;
  if (const Yaml& value = yaml.get("score_mode"))
    rules.counts_whole = value.choice({"max_subtask", "max"}) == 1;
  if (const Yaml& value = yaml.get("score_step")) rules.step = value.number(1e-9, 100);
  return rules;
}

std::vector<std::string> read_attachments(const Yaml& list, const fs::path& folder) {
  std::vector<std::string> names;
  for (const Yaml& item : list.items()) {
    const std::string& name = names.emplace_back(item.text());
    if (name.find('/') != std::string::npos || !fs::is_regular_file(folder / "attachments" / name))
      item.fail(fmt::format("attachments/ holds no file named \"{}\"", preview(name, 60)));
  }
  return names;
}

void read_settings(const Config& config, const Yaml& yaml, Problem& problem) {
  problem.title = harmless_line(yaml["title"].text());
  problem.time_limit = time_limit_in(yaml["time_limit"]);
  problem.memory_limit = memory_limit_in(yaml["memory_limit"]);
  if (const Yaml* value = yaml.find("credit")) problem.credit = harmless_line(value->text());
  if (const Yaml* value = yaml.find("output_limit"))
    problem.output_limit = value->size(1, 16 * gib);
  if (const Yaml* value = yaml.find("points")) problem.points = value->number(0, 1e6);
  if (const Yaml* value = yaml.find("feedback")) {
    problem.feedback =
        static_cast<Feedback>(value->choice({feedback_names.begin(), feedback_names.end()}));
  }
  if (const Yaml* value = yaml.find("hidden")) problem.hidden = value->boolean();
  problem.embargo_until = read_embargo(yaml.get("embargo_until"));
  problem.languages = yaml.get("languages").words();
  for (const std::string& id : problem.languages) check_language(config, id, yaml["languages"]);
  if (const Yaml* value = yaml.find("source_limit"))
    problem.source_limit = value->size(1, 64 * mib);
  if (const Yaml* value = yaml.find("compile_time")) problem.compile_time = value->duration(1s, 1h);
  if (const Yaml* value = yaml.find("checker_time")) problem.checker_time = value->duration(1s, 1h);
  problem.score_rules = read_score_rules(yaml);
  problem.attachments = read_attachments(yaml.get("attachments"), problem.folder);
  problem.time_multipliers = read_time_multipliers(config, yaml.get("time_multipliers"));
  problem.default_languages = yaml.get("default_languages").words();
  try {
    for (const std::string& id : problem.default_languages) config.language(id);
  } catch (const InputError& error) {
    yaml["default_languages"].fail(error.what());
  }
}

std::vector<std::string> read_hand_in(const Config& config, const Yaml& yaml) {
  std::vector<std::string> names = yaml.texts();
  for (std::string& name : names) {
    const fs::path path = fs::path(name).lexically_normal();
    name = path.string();
    if (!path.has_filename() || path.is_absolute() || name.starts_with('.') ||
        name.find('*') != std::string::npos || is_clutter(config, path)) {
      yaml.fail(
          fmt::format("no solution can have a file \"{}\"; list names such as src/main.c", name));
    }
    if (is_among(lowercase(path.extension().string()),
                 ".pdf .docx .odt .zip .jar .png .jpg .ipynb"))
      yaml.fail(fmt::format("a solution holds only sources and plain text, so never {}", name));
  }
  return names;
}

}  // namespace

Duration read_time_limit(const std::string& text, const std::string& what) {
  return read_typed(text, what, time_limit_in);
}

Bytes read_memory_limit(const std::string& text, const std::string& what) {
  return read_typed(text, what, memory_limit_in);
}

std::optional<Timestamp> read_embargo(const Yaml& value) {
  if (!value) return std::nullopt;
  auto time = parse_time(value.text());
  if (!time) time = parse_time(value.text() + "T00:00");
  if (!time) value.fail("write a day or a time in UTC, as in 2030-05-17 or 2030-05-17T14:00:00Z");
  return time;
}

LoadedProblem load_problem(const Config& config, const fs::path& folder) try {
  const fs::path file = folder / "problem.yaml";
  LoadedProblem loaded{.stamps = {{folder, file_stamp(folder)}, {file, file_stamp(file)}}};
  const Yaml yaml = Yaml::load(file);
  yaml.allow_keys(words_of(
      "title credit time_limit memory_limit output_limit points feedback hidden groups samples "
      "checker generator validator solutions main_solution files output_only solution_name "
      "default_languages source_limit compile_time checker_time score_tree time_multipliers "
      "kind unscored_tests score_mode score_step attachments languages embargo_until scratch "
      "framework same_process args build program check_memory hand_in"));

  Problem& problem = loaded.problem;
  problem.id = folder.filename().string();
  problem.folder = folder;
  problem.statement = find_statement(folder);
  read_settings(config, yaml, problem);
  problem.subtasks = read_subtasks(yaml.find("groups"));
  problem.samples = read_samples(yaml.get("samples"));
  const Yaml* solutions = yaml.find("solutions");
  problem.solutions = solutions != nullptr ? solutions->path() : folder / "solutions";

  ProgramReader programs(config, loaded.stamps);
  read_checker_and_task(config, yaml, programs, problem);
  problem.hand_in = read_hand_in(config, yaml.get("hand_in"));
  problem.starters = programs.read_by_language(folder / "starter");
  if (problem.task.declared().has_test_code) {
    read_unit_tests(config, yaml, programs, problem);
    return loaded;
  }
  if (yaml.find("generator") == nullptr && find_unlisted_tests(yaml, problem)) {
    programs.watch(folder / "tests");
  }
  const bool generated = std::ranges::all_of(
      problem.subtasks, [](const Subtask& subtask) { return subtask.tests.empty(); });
  if (generated && !problem.task.declared().runs_program) {
    yaml[yaml.get("kind") ? "kind" : "output_only"].fail(
        "students need the inputs, so store the tests under tests/");
  }
  if (generated) {
    problem.generator = programs.read(yaml["generator"], folder);
  } else {
    read_test_setups(yaml, problem, loaded.stamps);
    check_stored_tests(yaml, problem);
    problem.stored_tests_stamp = stamp_stored_tests(problem, loaded.stamps);
    if (problem.samples.empty()) problem.samples = stored_samples(problem);
  }
  if (const Yaml* tree = yaml.find("score_tree")) {
    problem.score_tree = read_score_tree(*tree, programs, problem);
  }
  if (generated || yaml.find("validator") != nullptr) {
    problem.validator = programs.read(yaml["validator"], folder);
  }
  if (generated || yaml.find("main_solution") != nullptr) {
    problem.main_solution = programs.read(yaml["main_solution"], problem.solutions);
    problem.main_solution->language =
        default_variant(config, problem, problem.main_solution->language);
  }
  return loaded;
} catch (const fs::filesystem_error& error) {
  refuse_unreadable(folder, error);
}

}  // namespace grader
