// A folder in no format: tests in pairs, a statement and solutions. Each guess becomes a note.
#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/program_files.hpp"
#include "catalog/stored_tests.hpp"
#include "catalog/test_setup.hpp"
#include "judge/build/makefile.hpp"
#include "packages/package.hpp"
#include "packages/package_folder.hpp"
#include "packages/statement/statement.hpp"

namespace grader {
namespace {

bool has_word(const fs::path& path, std::string_view words) {
  std::string spaced = lowercase(fs::path(path).replace_extension().string());
  std::ranges::replace_if(
      spaced, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  const std::vector<std::string> own = words_of(spaced);
  const std::vector<std::string> wanted = words_of(words);
  return std::ranges::find_first_of(own, wanted) != own.end();
}

std::string few_of(const std::vector<fs::path>& paths) {
  constexpr std::size_t shown = 8;
  std::vector<std::string> names;
  for (const fs::path& path : paths) {
    if (names.size() < shown) names.push_back(path.string());
  }
  return join(names, ", ") +
         (paths.size() > shown ? fmt::format(" and {} more", paths.size() - shown) : "");
}

const fs::path& name_to_show(const TestPair& pair) {
  return pair.input.empty() ? pair.setup : pair.input;
}

class PlainReader {
 public:
  PlainReader(const Config& config, const fs::path& root) : config_(config), folder_(root) {}

  Package read() {
    std::vector<fs::path> files = folder_.files_in("");
    std::erase_if(files, [&](const fs::path& path) {
      const std::string name = lowercase(path.filename().string());
      return is_clutter(config_, path) || name == "thumbs.db" || name == "desktop.ini" ||
             name.starts_with("~$") || *path.begin() == "include" || *path.begin() == "starter";
    });
    PairedFiles paired = pair_tests(files);
    if (paired.tests.empty()) {
      throw InputError(
          "it is not a problem package, and holds no tests such as 1.in with 1.out, input1.txt "
          "with output1.txt, or input/ beside output/");
    }
    require_partners(paired.tests, true);
    rest_ = std::move(paired.others);
    package_.problem.memory_limit = 256 * mib;
    package_.problem.task.drivers = folder_.by_language("include");
    package_.problem.starters = folder_.by_language("starter");
    take_tests(paired.tests);
    take_text();
    take_programs();
    package_.needs_every_test = true;
    package_.takes_comparison = !package_.problem.checker.program;
    for (const auto& [name, path] : package_.pictures) std::erase(rest_, path);
    if (package_.latex) std::erase_if(rest_, is_picture);
    if (!rest_.empty()) note("not used: " + few_of(rest_));
    return std::move(package_);
  }

 private:
  void note(std::string text) { package_.notes.push_back(std::move(text)); }

  void take_tests(const std::vector<TestPair>& pairs) {
    note(fmt::format("{}, such as {} with the answer {}", counted(pairs.size(), "test"),
                     name_to_show(pairs.front()).string(), pairs.front().answer.string()));
    std::map<std::string, const TestPair*> by_name;
    for (const TestPair& pair : pairs) by_name[pair.name] = &pair;
    std::vector<std::string> groups;
    std::vector<fs::path> samples;
    std::vector<fs::path> empty;
    for (const Subtask& subtask : subtasks_of(pairs)) {
      PackageSubtask& added = package_.subtasks.emplace_back();
      added = {subtask.name, subtask.max_score, subtask.scoring};
      for (const Test& test : subtask.tests) {
        const TestPair& pair = *by_name.at(test.name);
        added.tests.push_back({test, pair.input, pair.answer, {}, pair.setup});
        if (test.sample) samples.push_back(name_to_show(pair));
        if (!pair.setup.empty()) {
          added.tests.back().stored.setup = read_test_setup(folder_.root() / pair.setup);
          continue;
        }
        for (const fs::path& file : {pair.input, pair.answer}) {
          if (fs::is_empty(folder_.root() / file)) empty.push_back(file);
        }
      }
      groups.push_back(
          fmt::format("{} ({:.4g} points{})", subtask.name, subtask.max_score,
                      subtask.scoring == Scoring::sum ? ", shared among its tests" : ""));
    }
    if (!empty.empty()) note("empty, and used as they are: " + few_of(empty));
    note(groups.size() == 1 ? "the tests share the score equally"
                            : "each folder is a subtask, which scores if all its tests pass: " +
                                  join(groups, ", "));
    if (groups.size() > 1 && std::ranges::all_of(rest_, &fs::path::has_parent_path))
      note("if those folders are different problems, import each by itself");
    if (samples.empty() && pairs.size() > 1) return show_smallest_test();
    note(samples.empty() ? "students see no test; one with \"sample\" in its name would be shown"
                         : "shown to students as samples: " + few_of(samples));
    if (!samples.empty() && samples.size() < pairs.size())
      note("a sample earns nothing, but a score of 100 needs it to pass");
  }

  /// Makes the smallest test a sample. It goes first, since a report explains the first failure,
  /// and it keeps its points.
  void show_smallest_test() {
    const auto size = [&](const fs::path& file) {
      return file.empty() ? 0 : fs::file_size(folder_.root() / file);
    };
    std::vector<PackageTest>& tests = package_.subtasks.front().tests;
    const auto smallest = std::ranges::min_element(
        tests, {}, [&](const PackageTest& test) { return size(test.input) + size(test.answer); });
    smallest->stored.sample = true;
    std::rotate(tests.begin(), smallest, smallest + 1);
    note(
        fmt::format("no test has \"sample\" in its name, so students see the smallest, {}, which "
                    "still earns its share",
                    (tests[0].input.empty() ? tests[0].setup : tests[0].input).string()));
  }

  void take_text() {
    std::vector<fs::path> texts;
    for (const char* kind : {".md", ".html", ".tex", ".pdf", ".txt"}) {
      std::ranges::copy_if(rest_, std::back_inserter(texts), [&](const fs::path& path) {
        return lowercase(path.extension().string()) == kind &&
               !has_word(path, "solution solutions editorial answers key notes analysis");
      });
    }
    std::ranges::stable_sort(texts, {}, [](const fs::path& path) {
      return has_word(path.filename(), "statement problem task description") ? 0
             : has_word(path, "readme")                                      ? 1
                                                                             : 2;
    });
    const bool is_clear =
        texts.size() == 1 ||
        (!texts.empty() &&
         has_word(texts[0].filename(), "statement problem task description readme")) ||
        (texts.size() == 2 && texts[0].stem() == texts[1].stem());
    if (!is_clear && !texts.empty()) {
      throw InputError("any of {} could be the statement; name one of them \"statement\"",
                       few_of(texts));
    }
    // A PDF of the same name stands in if LaTeX cannot be converted.
    if (!texts.empty())
      std::erase_if(texts,
                    [stem = texts[0].stem()](const fs::path& path) { return path.stem() != stem; });
    take_statement(folder_, texts, package_);
    if (texts.empty()) return;
    note(texts[0].string() + " is the statement");
    std::erase(rest_, texts[0]);
    std::string& text = package_.statement.bytes;
    if (texts[0].extension() == ".md" && text.starts_with("# ")) {
      const std::size_t end = std::min(text.find('\n'), text.size());
      package_.problem.title = trimmed(text.substr(2, end - 2));
      text.erase(0, text.find_first_not_of('\n', end));
    }
  }

  Program with_headers_beside(const fs::path& path) {
    Program program = folder_.program(path);
    for (const fs::path& header : folder_.entries(path.parent_path())) {
      if (header.extension() != ".h" || program.files.empty() ||
          program.files[0].bytes.find(header.filename().string()) == std::string::npos) {
        continue;
      }
      std::ranges::move(folder_.program(header).files, std::back_inserter(program.files));
      std::erase(rest_, header);
    }
    return program;
  }

  void take_checker(const fs::path& path) {
    CheckerSpec& checker = package_.problem.checker;
    if (checker.program)
      throw InputError("it has more than one checker; remove {} or the other", path.string());
    checker = {.program = with_headers_beside(path)};
    const std::string source = folder_.text(path);
    const auto has = [&](const char* sign) { return source.find(sign) != std::string::npos; };
    if (has("registerTestlibCmd")) {
      checker.protocol = CheckerSpec::Protocol::testlib;
    } else if (!has("42") || !has("43")) {
      throw InputError(
          "{} looks like a checker, but neither uses testlib nor exits with 42 and 43; "
          "name its protocol in a problem.yaml, or remove it",
          path.string());
    }
    note(fmt::format("{} is the checker, in {} protocol", path.string(),
                     has("registerTestlibCmd") ? "testlib's" : "the ICPC's"));
  }

  void take_solution(const fs::path& path) {
    using enum Verdict;
    const bool fails = has_word(
        path, "wrong wa incorrect bad slow tle rte mle brute naive partial exceeded error");
    const std::string name = (fails ? "rejected/" : "accepted/") + path.filename().string();
    std::vector verdicts{accepted};
    if (fails) verdicts = {wrong_answer, time_limit, memory_limit, output_limit, runtime_error};
    package_.solutions.push_back({{name, folder_.program(path), verdicts}, !fails});
    (fails ? failing_ : passing_).push_back(path);
  }

  /// A folder with a Makefile is one solution.
  void take_projects() {
    for (const fs::path& path : std::vector(rest_)) {
      const fs::path project = path.parent_path();
      if (!is_makefile(path) || project.empty() || std::ranges::count(rest_, path) == 0) continue;
      const auto is_inside = [&](const fs::path& file) { return is_within(file, project); };
      if (!has_word(project, "solution solutions sol ref reference model accepted")) continue;
      take_solution(project);
      std::erase_if(rest_, is_inside);
    }
  }

  void take_programs() {
    take_projects();
    for (const fs::path& path : std::vector(rest_)) {
      const auto takes_it = [&](const Language& language) { return language.takes(path); };
      if (std::ranges::none_of(config_.languages, takes_it)) continue;
      if (has_word(path.filename(), "interactor manager grader driver stub")) {
        throw InputError(
            "{} looks like a part of the judge; put a driver under include/LANGUAGE/, "
            "name an interactor in a problem.yaml, or remove it",
            path.string());
      }
      if (has_word(
              path,
              "gen generator generators generate validator validate validators starter template"))
        continue;
      has_word(path.filename(), "checker check chk") ? take_checker(path) : take_solution(path);
      std::erase(rest_, path);
    }
    if (!passing_.empty()) note("taken as right solutions: " + few_of(passing_));
    if (!failing_.empty()) note("taken as solutions that must fail: " + few_of(failing_));
  }

  const Config& config_;
  PackageFolder folder_;
  std::vector<fs::path> rest_;  ///< The files that nothing has taken yet.
  std::vector<fs::path> passing_;
  std::vector<fs::path> failing_;
  Package package_{.format = "plain folder",
                   .time_rule = {5, std::chrono::seconds(1), std::chrono::seconds(2)}};
};

}  // namespace

Package read_plain_package(const Config& config, const fs::path& root) {
  return PlainReader(config, root).read();
}

}  // namespace grader
