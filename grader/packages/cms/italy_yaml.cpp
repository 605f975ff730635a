#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/pattern.hpp"
#include "packages/cms/reader.hpp"
#include "packages/statement/statement.hpp"

namespace grader {
namespace {

constexpr int most_italian_tests = 10'000;

/// A subtask of gen/GEN.
struct CountedSubtask {
  double points = 0;
  int tests = 0;
};

/// The C library takes exponential time to compile repeats of repeats, or anchors within groups.
bool is_simple_pattern(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const char before = at == 0 ? '|' : text[at - 1];
    const char after = at + 1 == text.size() ? '|' : text[at + 1];
    const bool follows_repeat = before == '*' || before == '+';
    if (c == '[') at = text.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz_^-", at + 1);
    if (c == '[' && (at == std::string_view::npos || text[at] != ']')) return false;
    if (c == '(') ++depth;
    if (c == '\\' || c == '{' || (c == ')' && --depth < 0)) return false;
    if ((c == '*' || c == '+') && (follows_repeat || before == '?' || before == ')')) return false;
    if (c == '?' && (before == '(' || before == '?')) return false;
    if (c == '^' && (depth > 0 || before != '|')) return false;
    if (c == '$' && (depth > 0 || after != '|')) return false;
  }
  return text.size() <= 500;
}

class ItalyYamlReader {
 public:
  explicit ItalyYamlReader(const fs::path& root) : folder_(root), yaml_(folder_.yaml("task.yaml")) {
    yaml_.allow_keys(words_of(
        "name nome_breve title nome time_limit timeout memory_limit memlimit n_input infile "
        "outfile public_testcases risultati output_only total_value score_mode score_precision "
        "score_type score_type_parameters num_processes user_io feedback_level "
        "primary_language token_mode "
        "token_gen_initial token_gen_number token_gen_interval token_gen_max token_min_interval "
        "token_max_number token_initial token_max token_total token_gen_time max_submission_number "
        "max_user_test_number min_submission_interval min_user_test_interval version difficulty "
        "syllabuslevel author source tags"));
  }

  Package read() {
    Problem& problem = package_.problem;
    problem.title = either("title", "nome").text_or("");
    const Yaml& time = either("time_limit", "timeout");
    const Yaml& memory = either("memory_limit", "memlimit");
    problem.time_limit = Duration(std::llround((time ? time.number(0.001, 1e6) : 0) * 1e6));
    problem.memory_limit = std::llround((memory ? memory.number(1, 1e6) : 256) * mib);
    take_task();
    take_subtasks();
    note_unused_inputs();
    finish_cms_tests(package_);
    take_cms_scoring(yaml_, package_);
    take_statement(folder_, statements(), package_);
    package_.attachments = folder_.entries("att");
    take_solutions();
    return std::move(package_);
  }

 private:
  const Yaml& either(const char* english, const char* italian) const {
    return yaml_.get(english) ? yaml_.get(english) : yaml_.get(italian);
  }

  /// Returns the names that a statement may have, which include those of languages. A file of any
  /// other name could be the solution's write-up.
  static std::vector<fs::path> statements() {
    const std::vector<std::string> names = words_of(
        "english statement testo italian afrikaans arabic armenian azerbaijani belarusian bengali "
        "bosnian bulgarian catalan chinese croatian czech danish dutch estonian filipino finnish "
        "french georgian german greek hebrew hindi hungarian icelandic indonesian irish japanese "
        "kazakh korean kyrgyz latvian lithuanian luxembourgish macedonian malay mongolian "
        "norwegian persian polish portuguese romanian russian serbian sinhala slovak slovene "
        "spanish swedish tajik tamil thai turkish turkmen ukrainian urdu uzbek vietnamese other");
    std::vector<fs::path> paths;
    for (const char* kind : {".pdf", ".md", ".tex"}) {
      for (const std::string& name : names) {
        for (const char* place : {"statement", "testo"})
          paths.push_back(fs::path(place) / (name + kind));
      }
    }
    return paths;
  }

  std::optional<Program> program(const std::vector<std::string>& stems) const {
    std::optional<Program> found = cms_program(folder_, "check", stems);
    return found ? found : cms_program(folder_, "cor", stems);
  }

  void take_task() {
    Problem& problem = package_.problem;
    Task& task = problem.task;
    const std::string name = either("name", "nome_breve").text_or("solution");
    if (yaml_.get("output_only") && yaml_["output_only"].boolean()) {
      task.kind = Task::Kind::output_only;
      problem.time_limit = std::chrono::seconds(1);
    } else if (std::optional<Program> manager = program({"manager"})) {
      take_cms_drivers(folder_, "sol", "stub", name, problem);
      task.kind = Task::Kind::communication;
      task.paths = !task.drivers.empty();
      if (const Yaml& count = yaml_.get("num_processes")) {
        task.processes = count.integer(1, Task::most_processes);
      }
      if (const Yaml& io = yaml_.get("user_io")) task.paths = io.choice({"std_io", "fifo_io"}) == 1;
      return take_cms_checker(std::move(manager), problem);
    } else {
      take_cms_drivers(folder_, "sol", "grader", name, problem);
      task.files = {file_name("infile", "input.txt"), file_name("outfile", "output.txt")};
    }
    take_cms_checker(program({"checker", "correttore"}), problem);
  }

  /// A key with no value means the standard stream.
  std::string file_name(std::string_view key, const char* if_missing) const {
    const auto entry = std::ranges::find(yaml_.entries(), key, &Yaml::key);
    return entry == yaml_.entries().end() ? if_missing : entry->text_or("");
  }

  PackageTest test(int number) const {
    const fs::path input = fmt::format("input/input{}.txt", number);
    const fs::path answer = fmt::format("output/output{}.txt", number);
    const bool needs_answer = package_.problem.task.declared().has_output;
    for (const fs::path& path : {input, needs_answer ? answer : input}) {
      if (!folder_.has_file(path))
        throw InputError("{} is missing; generate the tests first", path.string());
    }
    return {{.name = fmt::format("{:03}", number)}, input, folder_.has_file(answer) ? answer : ""};
  }

  /// The first entry holds the tests before any `# ST:`.
  std::vector<CountedSubtask> read_gen() const {
    std::vector<CountedSubtask> subtasks(1);
    const std::string text = folder_.text("gen/GEN");
    for (const std::string_view line : split(text, '\n')) {
      const std::size_t mark = std::min(line.find('#'), line.size());
      const std::string_view comment = trimmed(line.substr(std::min(mark + 1, line.size())));
      const bool has_test = !trimmed(line.substr(0, mark)).empty();
      if (comment.starts_with("ST:")) {
        if (has_test)
          throw InputError("gen/GEN has `# ST:` after a test; give it a line of its own");
        subtasks.push_back({parse_decimal(comment.substr(3), "gen/GEN: a subtask's score")});
        if (subtasks.back().points < 0) throw InputError("gen/GEN: a subtask's score is negative");
      } else if (has_test || comment.starts_with("COPY:")) {
        ++subtasks.back().tests;
      }
    }
    if (subtasks.size() > 1 && subtasks.front().tests > 0) {
      throw InputError("gen/GEN has tests before its first `# ST:`");
    }
    return subtasks;
  }

  PackageSubtask& add_subtask(double points, Scoring scoring, int tests) {
    PackageSubtask& subtask = package_.subtasks.emplace_back();
    subtask = {fmt::format("subtask{}", package_.subtasks.size()), points, scoring};
    subtask.tests.reserve(tests);
    for (int i = 0; i < tests; ++i) subtask.tests.push_back(test(next_test_++));
    return subtask;
  }

  void add_matching_subtask(double points, Scoring scoring, const Yaml& value) {
    const std::string text = replaced(value.text(), "\\d", "[0-9]");
    if (!is_simple_pattern(text)) {
      value.fail(
          "the pattern is not supported; use only ( | ) [ ] . * + ? and \\d, repeat only single "
          "characters, and keep ^ and $ outside of parentheses");
    }
    const Pattern pattern("^(" + text + ")");
    PackageSubtask& subtask = add_subtask(points, scoring, 0);
    for (int number = 0; number < test_count(); ++number) {
      if (pattern.last_in(fmt::format("{:03}", number))) subtask.tests.push_back(test(number));
    }
  }

  int test_count() const { return yaml_["n_input"].integer(1, most_italian_tests); }

  void take_stated_subtasks() {
    const Yaml& parameters = yaml_["score_type_parameters"];
    const std::size_t type = yaml_["score_type"].choice({"sum", "groupmin", "groupmul"});
    if (type == 0) {
      add_subtask(parameters.number(0, 1e9) * test_count(), Scoring::sum, test_count());
      return;
    }
    // Patterns can put each test into every subtask.
    constexpr std::size_t most_uses = 1'000'000;
    if (parameters.items().size() * test_count() > most_uses)
      parameters.fail(fmt::format("subtasks times tests may be at most {}", most_uses));
    for (const Yaml& entry : parameters.items()) {
      const std::vector<Yaml> parts = entry.items();
      if (parts.size() < 2) entry.fail("expected [POINTS, TESTS]");
      const double points = parts[0].number(0, 1e9);
      const Scoring scoring = type == 1 ? Scoring::min : Scoring::product;
      const std::string& tests = parts[1].text();
      // "001" is a test's name, and 1 a count.
      if (tests == "0" || (whole_number(tests) && !tests.starts_with('0'))) {
        add_subtask(points, scoring, parts[1].integer(1, most_italian_tests));
      } else {
        add_matching_subtask(points, scoring, parts[1]);
      }
    }
  }

  void take_subtasks() {
    if (yaml_.get("score_type")) return take_stated_subtasks();
    const std::vector<CountedSubtask> counted =
        folder_.has_file("gen/GEN") ? read_gen() : std::vector<CountedSubtask>{{0, test_count()}};
    for (std::size_t i = 1; i < counted.size(); ++i) {
      add_subtask(counted[i].points, Scoring::min, counted[i].tests);
    }
    if (counted.size() == 1) {
      const Yaml& total = yaml_.get("total_value");
      add_subtask(total ? total.number(0, 1e9) : 100, Scoring::sum, counted[0].tests).name = "all";
    }
    if (yaml_.get("n_input") && test_count() != next_test_) {
      yaml_["n_input"].fail(fmt::format("is {}, but gen/GEN lists {}; correct one of them",
                                        test_count(), next_test_));
    }
  }

  void note_unused_inputs() {
    const std::vector<fs::path> inputs = folder_.entries("input");
    std::set<fs::path> unused(inputs.begin(), inputs.end());
    for (const PackageSubtask& subtask : package_.subtasks) {
      for (const PackageTest& test : subtask.tests) unused.erase(test.input);
    }
    if (unused.empty()) return;
    package_.notes.push_back(fmt::format("left out, being in no subtask: {}, such as {}",
                                         counted(unused.size(), "input"),
                                         unused.begin()->string()));
  }

  void take_solutions() {
    std::vector<std::string> unknown;
    for (const fs::path& path : folder_.entries("sol")) {
      const std::string stem = path.stem().string();
      if (stem == "grader" || stem == "stub" || path.extension() == ".h" || !folder_.has_file(path))
        continue;
      if (stem != "solution" && stem != "soluzione" && stem != "sol") {
        unknown.push_back(path.filename().string());
      } else if (package_.problem.task.declared().runs_program) {
        package_.solutions.push_back(
            {{"accepted/" + path.filename().string(), folder_.program(path), {Verdict::accepted}},
             true});
      }
    }
    if (unknown.empty()) return;
    package_.notes.push_back("solutions left out, as nothing says what they should get: " +
                             join(unknown, ", "));
  }

  PackageFolder folder_;
  Yaml yaml_;
  int next_test_ = 0;
  Package package_{.format = "CMS italy_yaml", .time_rule = {3, std::chrono::seconds(1)}};
};

}  // namespace

Package read_italy_yaml_package(const fs::path& root) {
  return ItalyYamlReader(root).read();
}

}  // namespace grader
