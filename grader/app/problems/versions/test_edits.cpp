#include "app/problems/versions/test_edits.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "app/problems/versions/checks.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/solutions.hpp"
#include "catalog/stored_tests.hpp"
#include "catalog/test_setup.hpp"
#include "catalog/yaml.hpp"
#include "judge/tests/test_file.hpp"
#include "packages/own_folder.hpp"
#include "packages/package_folder.hpp"
#include "packages/problem_folder.hpp"
#include "packages/zip/reader.hpp"

namespace grader::app {
namespace {

constexpr std::array setup_endings{".yaml", ".files", ".expected"};

bool is_about_tests(const ProblemValues::value_type& change) {
  return is_among(split_key(change.first).first,
                  "input output sample points place group score remove");
}

void move_if_there(const fs::path& from, const fs::path& to) {
  if (from != empty_input() && fs::exists(from)) fs::rename(from, to);
}

/// It takes the tests' files out of the problem, changes them, and puts them back by their groups.
class TestEditor {
 public:
  TestEditor(Checkout& checkout, bool has_right_solution)
      : checkout_(checkout),
        aside_(checkout.scratch("tests")),
        has_right_solution_(has_right_solution) {
    if (const Problem* problem = checkout.problem()) groups_ = problem->subtasks;
    const TestSet& set = checkout.tests();
    for (const Test& test : set.tests) {
      list(test);
      const std::string stem = set.file(TestSet::stem_of(test));
      move_if_there(set.input_of(test), file(test.name, ".in"));
      move_if_there(set.answer_of(test), file(test.name, ".ans"));
      move_if_there(set.answer_of(test).replace_extension(unanswered_ending),
                    file(test.name, unanswered_ending));
      for (const char* ending : setup_endings)
        move_if_there(stem + ending, file(test.name, ending));
    }
  }

  void change(const std::string& key, const std::string& value) {
    const auto [part, name] = split_key(key);
    if (part == "score") {
      group_named(name).max_score = parse_decimal(value, "the score of the group " + name);
      return done_.push_back(fmt::format("set the score of the group {} to {}", name, value));
    }
    const auto found = tests_.find(name);
    if (found == tests_.end() && part == "remove") return;
    if (found == tests_.end()) throw InputError("there is no test \"{}\"", preview(name, 100));
    auto& [test, place, is_removed] = found->second;
    samples_changed_ = samples_changed_ || test.sample || part == "sample";
    std::string deed = "changed the " + part + " of";
    if (part == "input") Checkout::put(file(name, ".in"), line_ended(value));
    if (part == "output") answer(name, value);
    if (part == "group") test.subtask = group_named(value).name;
    if (part == "points") test.points = parse_decimal(value, "the weight of the test " + name);
    if (part == "sample") {
      test.sample = value == "true";
      deed = test.sample ? "showed" : "hid";
    } else if (part == "place") {
      // It goes past the test that has that place now.
      const double wanted = parse_decimal(value, "the place of the test " + name);
      place = wanted + (wanted < place ? -0.5 : 0.5);
      deed = "moved";
    } else if (part == "remove") {
      is_removed = true;
      deed = "removed";
    }
    done_.push_back(fmt::format("{} test {}", deed, name));
  }

  void add_zip(std::string_view zip, const ArchiveLimits& limits) {
    const fs::path upload = checkout_.scratch("upload") / "tests.zip";
    const fs::path root = checkout_.scratch("unpacked");
    write_file(upload, zip);
    if (!is_zip(upload)) throw InputError("the file of tests is not a zip");
    unpack_zip(upload, root, limits);
    const std::vector<TestPair> pairs = pair_tests(PackageFolder(root).files_in("")).tests;
    if (pairs.empty()) throw InputError("the zip holds no tests such as 1.in with 1.out");
    require_partners(pairs, !has_right_solution_);
    const std::size_t before = tests_.size();
    if (groups_.empty()) {
      groups_ = subtasks_of(pairs);
      for (const Subtask& group : groups_)
        std::ranges::for_each(group.tests, [&](auto& one) { list(one); });
    }
    for (const TestPair& pair : pairs) {
      if (!tests_.contains(pair.name)) list(new_test(pair.name, pair.group, pair.sample));
      samples_changed_ = samples_changed_ || tests_.at(pair.name).test.sample;
      copy_from_zip(root, pair);
    }
    const std::size_t added = tests_.size() - before;
    if (added > 0) done_.push_back("added " + counted(added, "test"));
    if (added < pairs.size()) done_.push_back("replaced " + counted(pairs.size() - added, "test"));
  }

  void add_typed(const TypedTest& typed) {
    const std::string input = line_ended(typed.input);
    require_new_input(input, typed.output);
    while (tests_.contains(std::to_string(next_number_))) ++next_number_;
    const std::string name = std::to_string(next_number_);
    list(new_test(name, "", typed.sample));
    samples_changed_ = samples_changed_ || typed.sample;
    Checkout::put(file(name, ".in"), input);
    answer(name, typed.output);
    done_.push_back("added test " + name);
  }

  void ask_for_all_answers() {
    if (!has_right_solution_) throw InputError("add a right solution to write the answers");
    for (const auto& [name, listed] : tests_) Checkout::put(file(name, unanswered_ending), "");
    samples_changed_ = true;
    done_.emplace_back("asked for new answers");
  }

  std::vector<std::string> finish() {
    std::vector<const Listed*> order;
    for (const auto& [name, listed] : tests_) {
      if (!listed.is_removed) order.push_back(&listed);
    }
    if (order.empty())
      throw InputError("a problem needs a test; type one, or choose a zip of tests");
    std::ranges::stable_sort(order, {}, &Listed::place);
    for (Subtask& group : groups_) group.tests.clear();
    for (const Listed* listed : order)
      group_named(listed->test.subtask).tests.push_back(listed->test);
    std::string yaml = "\n";
    for (Subtask& group : groups_) {
      if (group.tests.empty() && group.max_score == 0) continue;
      if (group.tests.empty())
        throw InputError("the group {} has no test left; give its score to another", group.name);
      put_back(group);
      yaml += group_yaml(group);
    }
    yaml.pop_back();
    set_problem_key(checkout_.folder(), "groups", yaml);
    if (samples_changed_ && repeats_samples()) set_problem_key(checkout_.folder(), "samples", "");
    return done_;
  }

 private:
  struct Listed {
    Test test;
    double place = 0;
    bool is_removed = false;
  };

  fs::path file(const std::string& name, std::string_view ending) const {
    return aside_ / fmt::format("{}{}", name, ending);
  }

  void list(const Test& test) {
    tests_.emplace(test.name, Listed{test, static_cast<double>(tests_.size() + 1)});
    // A removed test's number is not given to the next, which would seem to correct it.
    next_number_ = std::max(next_number_,
                            std::min<std::int64_t>(whole_number(test.name).value_or(0), 1'000'000));
  }

  Subtask& group_named(const std::string& name) {
    const auto group = std::ranges::find(groups_, name, &Subtask::name);
    if (group == groups_.end()) throw InputError("there is no group \"{}\"", preview(name, 100));
    return *group;
  }

  /// A sample goes with the samples and earns nothing, since its answer is there for all to see.
  Test new_test(const std::string& name, std::string group, bool sample) {
    if (groups_.empty()) groups_.push_back({"all", 100, Scoring::sum});
    if (std::ranges::count(groups_, group, &Subtask::name) == 0)
      group = (sample ? groups_.front() : groups_.back()).name;
    return {name, group, sample, sample ? 0.0 : 1.0};
  }

  void answer(const std::string& name, const std::string& output) {
    const Problem* problem = checkout_.problem();
    const bool waits =
        output.empty() && (problem == nullptr || problem->task.declared().has_output);
    if (waits && !has_right_solution_) {
      throw InputError(
          "the test with the input \"{}\" has no expected output; type it, or add a right solution "
          "to write it. If nothing is printed, type an empty line",
          harmless_line(preview(trimmed(input_of(name)), 30)));
    }
    Checkout::put(file(name, ".ans"), line_ended(output));
    fs::remove(file(name, unanswered_ending));
    if (waits) Checkout::put(file(name, unanswered_ending), "");
  }

  std::string input_of(const std::string& name) const {
    return fs::exists(file(name, ".in")) ? open_user_file(file(name, ".in")).read(100) : "";
  }

  /// Two answers to one input would fail every solution.
  void require_new_input(const std::string& input, const std::string& output) const {
    const Problem* problem = checkout_.problem();
    if (output.empty() || (problem != nullptr && problem->checker.program)) return;
    for (const auto& [name, listed] : tests_) {
      std::error_code missing;
      if (listed.is_removed || listed.test.setup != TestSetup{} ||
          fs::file_size(file(name, ".in"), missing) != input.size() ||
          !fs::exists(file(name, ".ans")) || fs::exists(file(name, unanswered_ending)) ||
          read_file(file(name, ".in")) != input ||
          trimmed(read_file(file(name, ".ans"))) == trimmed(output)) {
        continue;
      }
      throw InputError(
          "the test {} has the input \"{}\" too, with another output; correct that one", name,
          harmless_line(preview(trimmed(input), 30)));
    }
  }

  void copy_from_zip(const fs::path& root, const TestPair& pair) {
    for (const auto& [from, ending] : {std::pair{pair.input, ".in"}, {pair.answer, ".ans"}}) {
      fs::remove(file(pair.name, ending));
      if (!from.empty()) copy_test_file(root / from, file(pair.name, ending));
    }
    fs::remove(file(pair.name, unanswered_ending));
    if (pair.answer.empty()) answer(pair.name, "");
    for (const char* ending : setup_endings) {
      remove_tree(file(pair.name, ending));
      const fs::path part = root / (pair.setup.string() + ending);
      if (!pair.setup.empty() && fs::exists(part))
        fs::copy(part, file(pair.name, ending), fs::copy_options::recursive);
    }
  }

  void put_back(Subtask& group) const {
    const fs::path folder = checkout_.folder() / "tests" / group.name;
    fs::create_directories(folder);
    const bool earns_nothing =
        std::ranges::count(group.tests, 0.0, &Test::points) == std::ssize(group.tests);
    for (Test& test : group.tests) {
      if (earns_nothing && group.max_score > 0) test.points = 1;
      for (const char* ending : {".in", ".ans", ".yaml", ".files", ".expected", ".unanswered"}) {
        // What lies there belongs to no listed test.
        remove_tree(folder / (test.name + ending));
        move_if_there(file(test.name, ending), folder / (test.name + ending));
      }
    }
  }

  /// Whether `samples` in problem.yaml is only a copy of the shown tests, as an import writes it.
  bool repeats_samples() const {
    const Problem* problem = checkout_.problem();
    if (problem == nullptr || !problem->task.declared().has_output) return false;
    const Yaml yaml = Yaml::load(checkout_.folder() / "problem.yaml");
    return std::ranges::none_of(yaml.get("samples").items(), [](const Yaml& sample) {
      return sample.get("note") || sample.get("format_only");
    });
  }

  Checkout& checkout_;
  const fs::path aside_;
  const bool has_right_solution_;
  std::vector<Subtask> groups_;
  std::map<std::string, Listed> tests_;
  std::int64_t next_number_ = 1;
  std::vector<std::string> done_;
  bool samples_changed_ = false;
};

bool can_write_answers(const Checkout& checkout) {
  const Problem* problem = checkout.problem();
  if (problem != nullptr && problem->main_solution) return true;
  const fs::path solutions =
      problem != nullptr ? problem->solutions : checkout.folder() / "solutions";
  return !PackageFolder(solutions).entries("accepted").empty();
}

}  // namespace

std::vector<std::string> edit_tests(Checkout& checkout, const ProblemEdit& edit,
                                    const ProblemValues& changes, const ArchiveLimits& limits) {
  const Problem* problem = checkout.problem();
  const bool is_new = problem == nullptr && checkout.is_new() && !edit.has_unit_tests;
  if (!is_new && edit.tests.empty() && edit.tests_zip.empty() && !edit.rewrites_answers &&
      std::ranges::none_of(changes, is_about_tests)) {
    return {};
  }
  if (problem == nullptr && !is_new) throw InputError("{}", checkout.mistake());
  if (problem != nullptr && !has_stored_tests(*problem))
    throw InputError("the tests of {} come from code, so change its files", problem->id);
  TestEditor editor(checkout, can_write_answers(checkout));
  if (edit.rewrites_answers) editor.ask_for_all_answers();
  for (const auto& change : changes) {
    if (is_about_tests(change)) editor.change(change.first, change.second);
  }
  if (!edit.tests_zip.empty()) editor.add_zip(edit.tests_zip, limits);
  for (const TypedTest& test : edit.tests) editor.add_typed(test);
  return editor.finish();
}

}  // namespace grader::app
