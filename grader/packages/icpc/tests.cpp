#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalog/test_setup.hpp"
#include "packages/icpc/reader.hpp"
#include "packages/statement/statement.hpp"

namespace grader {
namespace {

/// Reads the tree under data/. Each test gets the flags that its nearest settings give it.
class DataReader {
 public:
  DataReader(const PackageFolder& folder, const IcpcKind& kind) : folder_(folder), kind_(kind) {}

  DataNode read() {
    DataNode data{.path = "data", .settings = settings_of("data")};
    const PackageTest model = with_flags({}, data.settings);
    for (const char* part : {"data/sample", "data/secret"}) add_folder(part, model, data);
    return data;
  }

  bool saw_legacy_settings() const { return saw_legacy_settings_; }

 private:
  Yaml settings_of(const fs::path& path) {
    if (folder_.has_file(path / "test_group.yaml")) {
      if (kind_.legacy) {
        throw InputError("{}/test_group.yaml needs problem_format_version: 2025-09", path.string());
      }
      Yaml settings = folder_.yaml(path / "test_group.yaml");
      settings.allow_keys(
          words_of("max_score score_aggregation require_pass args input_validator_args "
                   "output_validator_args input_visualizer_args output_visualizer_args "
                   "static_validator_args full_feedback static_validation_score"));
      // An empty file makes a group too.
      return settings ? settings : Yaml::parse("{}", path / "test_group.yaml");
    }
    Yaml settings = folder_.yaml(path / "testdata.yaml");
    settings.allow_keys(words_of(
        "on_reject grading grader_flags input_validator_flags output_validator_flags accept_score "
        "reject_score range scoring input_validator_args output_validator_args full_feedback"));
    saw_legacy_settings_ = saw_legacy_settings_ || settings;
    return settings;
  }

  static PackageTest with_flags(PackageTest test, const Yaml& settings) {
    if (const Yaml& args = settings.get("args")) test.stored.setup.args = read_arguments(args);
    for (const char* key : {"output_validator_flags", "output_validator_args"}) {
      // The legacy format may name the validator, of which there is only one.
      const Yaml& flags = settings.get(key);
      if (flags.is_map()) flags.allow_keys({"name", "flags"});
      if (flags) test.stored.checker_flags = (flags.is_map() ? flags.get("flags") : flags).words();
    }
    for (const char* key : {"input_validator_flags", "input_validator_args"}) {
      const Yaml& flags = settings.get(key);
      if (flags) test.validator_flags.clear();
      if (flags && !flags.is_map()) test.validator_flags[""] = flags.words();
      if (!flags.is_map()) continue;
      if (flags.get("name") && flags.get("flags")) {
        test.validator_flags[flags["name"].text()] = flags["flags"].words();
        continue;
      }
      for (const Yaml& entry : flags.entries()) test.validator_flags[entry.key()] = entry.words();
    }
    return test;
  }

  void add_folder(const fs::path& path, const PackageTest& inherited, DataNode& parent) {
    DataNode node{.path = path, .settings = settings_of(path)};
    PackageTest model = with_flags(inherited, node.settings);
    model.stored.sample = model.stored.sample || path == "data/sample";
    for (const fs::path& entry : folder_.entries(path)) {
      if (is_among(entry.extension().string(), ".files .expected") && has_sibling(entry, ".in"))
        continue;
      if (folder_.has_folder(entry)) {
        if (entry.extension() == ".files")
          throw InputError("{} has no .in file beside it", entry.string());
        add_folder(entry, model, node);
      } else if (entry.extension() == ".in") {
        node.children.push_back(read_test(entry, model));
      } else if (entry.extension() == ".ans" && !has_sibling(entry, ".in")) {
        throw InputError("{} has no .in file beside it", entry.string());
      }
    }
    std::ranges::stable_sort(node.children, {}, &DataNode::path);
    if (!node.children.empty()) parent.children.push_back(std::move(node));
  }

  bool has_sibling(fs::path file, const char* extension) const {
    return folder_.has_file(file.replace_extension(extension));
  }

  DataNode read_test(const fs::path& input, const PackageTest& model) const {
    if (!has_sibling(input, ".ans"))
      throw InputError("{} has no .ans file beside it", input.string());
    const fs::path stem = fs::path(input).replace_extension();
    const bool has_own = !kind_.legacy && stem.filename() != "test_group";
    const Yaml own = has_own ? folder_.yaml(stem.string() + ".yaml") : Yaml();
    PackageTest test = with_flags(model, own);
    test.setup = stem;
    read_setup_folders(folder_.root() / stem, test.stored.setup);
    if (const Yaml& code = own.get("exit_code")) test.stored.setup.exit_code = code.integer(0, 255);
    test.stored.name = plain_name(
        (kind_.output_only ? stem.filename() : stem.lexically_relative("data")).string());
    test.input = input;
    test.answer = stem.string() + ".ans";
    return {.path = stem, .test = std::move(test)};
  }

  const PackageFolder& folder_;
  const IcpcKind& kind_;
  bool saw_legacy_settings_ = false;
};

Scoring aggregation_of(const DataNode& node, Scoring otherwise) {
  const Yaml& setting = node.settings.get("score_aggregation");
  if (!setting) return otherwise;
  if (setting.text() == "pass-fail") return Scoring::all;
  if (setting.text() == "min") return Scoring::min;
  if (setting.text() != "sum") setting.fail("must be pass-fail, sum or min");
  return Scoring::sum;
}

void add_requirements(const DataNode& node, PackageSubtask& subtask) {
  for (const std::string& name : node.settings.get("require_pass").words()) {
    subtask.prerequisites.push_back(DataNode{.path = "data/" + name}.group_name());
  }
}

PackageSubtask modern_group(const DataNode& node, bool is_secret) {
  const Yaml& most = node.settings.get("max_score");
  if (most.text_or(is_secret ? "100" : "unbounded") == "unbounded") {
    throw InputError("{} has no max_score; scores without a bound are not supported",
                     node.path.string());
  }
  PackageSubtask subtask{.name = node.group_name(),
                         .points = score_in(most, 100),
                         .scoring = aggregation_of(node, is_secret ? Scoring::sum : Scoring::all),
                         .tests = node.tests()};
  if (subtask.points < 0) most.fail("must not be negative");
  const double shares =
      subtask.scoring == Scoring::sum ? static_cast<double>(subtask.tests.size()) : 1;
  for (PackageTest& test : subtask.tests) test.stored.points = subtask.points / shares;
  add_requirements(node, subtask);
  return subtask;
}

std::vector<PackageSubtask> modern_groups(const DataNode& data, const DataNode& secret) {
  std::vector<PackageSubtask> subtasks;
  if (const DataNode* sample = data.child("sample")) {
    subtasks.push_back({.name = "sample", .tests = sample->tests()});
  }
  const auto is_group = [](const DataNode& node) { return static_cast<bool>(node.settings); };
  const Scoring scoring = aggregation_of(secret, Scoring::sum);
  if (scoring == Scoring::all || std::ranges::none_of(secret.children, is_group)) {
    subtasks.push_back(modern_group(secret, true));
    return subtasks;
  }
  if (scoring == Scoring::min) {
    secret.settings.get("score_aggregation").fail("min over groups is not supported");
  }
  for (const DataNode& node : secret.children) {
    if (!is_group(node)) {
      throw InputError("{} is in no group, though data/secret has groups", node.path.string());
    }
    add_requirements(secret, subtasks.emplace_back(modern_group(node, false)));
  }
  return subtasks;
}

/// The samples of an interactive problem are conversations; its tests' files are the judge's
/// secret.
void take_conversations(const PackageFolder& folder, Package& package) {
  int number = 0;
  for (const fs::path& path : folder.entries("data/sample")) {
    if (path.extension() != ".interaction") continue;
    package.sample_talks += fmt::format(
        "\n## Sample interaction {}\n\nThe judge writes the lines marked `<`, and your program "
        "those marked `>`.\n\n    {}\n",
        ++number, replaced(trimmed(folder.text(path)), "\n", "\n    "));
  }
}

}  // namespace

std::string DataNode::group_name() const {
  const std::string full = path.string();
  const std::size_t prefix = full.starts_with("data/secret/") ? 12 : full == "data" ? 0 : 5;
  const std::string name = plain_name(full.substr(prefix));
  return name.empty() ? "group" : name;
}

std::vector<PackageTest> DataNode::tests() const {
  std::vector<PackageTest> all;
  if (test) all.push_back(*test);
  for (const DataNode& node : children) std::ranges::move(node.tests(), std::back_inserter(all));
  return all;
}

const DataNode* DataNode::child(std::string_view name) const {
  const auto found = std::ranges::find(children, path / name, &DataNode::path);
  return found == children.end() ? nullptr : &*found;
}

void take_icpc_tests(const PackageFolder& folder, const IcpcKind& kind, const Yaml& grading,
                     Package& package) {
  DataReader reader(folder, kind);
  DataNode data = reader.read();
  if (data.child("secret") == nullptr && data.child("sample") != nullptr) {
    package.notes.emplace_back("data/secret holds no tests, so the samples alone are judged");
    if (kind.scoring) throw InputError("data/secret holds no tests, and samples earn no score");
    data.children.push_back({.path = "data/secret"});
  }
  const DataNode* secret = data.child("secret");
  if (secret == nullptr) throw InputError("data/secret holds no tests");

  // Packages written for the drafts of 2025-09 still have testdata.yaml files.
  if (kind.legacy || reader.saw_legacy_settings()) {
    take_legacy_groups(folder, data, kind, grading, package);
  } else if (kind.scoring) {
    package.subtasks = modern_groups(data, *secret);
    // The format gives a test no score of its own in a pass-fail group.
    if (std::ranges::count(package.subtasks, Scoring::all, &PackageSubtask::scoring) ==
        std::ssize(package.subtasks)) {
      package.problem.checker.scores = CheckerSpec::Scores::never;
    }
  } else {
    package.subtasks = {{.name = "all", .points = 100, .tests = data.tests()}};
  }

  if (!package.problem.task.declared().has_output) {
    take_conversations(folder, package);
  } else if (const DataNode* sample = data.child("sample")) {
    const std::vector<PackageTest> tests = sample->tests();
    // A problem that lists no samples shows its sample tests, with their arguments and files.
    const auto is_plain = [](const PackageTest& test) { return test.stored.setup == TestSetup{}; };
    if (!std::ranges::all_of(tests, is_plain)) return;
    for (const PackageTest& test : tests) take_sample(folder, test, package);
  }
}

}  // namespace grader
