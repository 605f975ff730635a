#include "app/problems/versions/checks.hpp"

#include <algorithm>

#include "app/audit.hpp"
#include "app/problems/versions/allowance.hpp"
#include "app/problems/versions/version_log.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/solutions.hpp"
#include "catalog/stored_tests.hpp"
#include "judge/problem_tools.hpp"
#include "judge/run/test_case.hpp"
#include "judge/tests/test_sets.hpp"
#include "judge/verify/verification.hpp"
#include "packages/import.hpp"
#include "packages/own_folder.hpp"
#include "report/style.hpp"
#include "store/removed_problems.hpp"

namespace grader::app {
namespace {

SolutionCheck check_of(const VerifiedSolution& solution) {
  const std::string result =
      fmt::format("{}, {} of 100, {}", code_of(solution.verdict), format_points(solution.score),
                  format_duration(solution.slowest));
  return {harmless_line(solution.name), solution.skipped.empty() ? result : solution.skipped,
          harmless(solution.fault)};
}

bool is_only_shown(const FileChange& change) {
  const fs::path path = change.path;
  return *path.begin() == "attachments" ||
         (!path.has_parent_path() && is_among(lowercase(path.extension().string()),
                                              ".md .html .pdf .png .jpg .jpeg .gif .svg .webp"));
}

void require_showable(const Problem& problem) {
  const fs::path& file = problem.statement;
  const Bytes limit = file.extension() == ".pdf" ? largest_statement_file : largest_statement;
  if (!file.empty() && static_cast<Bytes>(fs::file_size(file)) > limit)
    throw TooLarge("{} is larger than the limit of {}", file.string(), format_bytes(limit));
}

class VersionCheck {
 public:
  VersionCheck(Judge& judge, Database& database, ProblemVersion version)
      : judge_(judge),
        database_(database),
        version_(std::move(version)),
        scratch_(judge_.workspace.new_folder()),
        draft_(scratch_ / version_.problem),
        used_(open_log().in_use()) {}

  std::vector<std::string> run(Rigour rigour) try {
    const FileList files = read_manifest(judge_.config, version_.manifest);
    copy_stored_files(judge_.config, files, draft_);
    if (!write_answers()) return {fmt::format("A later version follows {}.", version_.number)};
    convert_stored_tests(load_uploaded_problem(judge_.config, draft_));
    const Problem problem = load_uploaded_problem(judge_.config, draft_);
    require_modest_limits(problem);
    require_modest_points(problem);
    require_showable(problem);
    if (rigour == Rigour::new_faults && only_looks_differ(problem)) {
      version_.checks = used_->checks;
    } else if (rigour != Rigour::no_faults || can_read_solutions(problem)) {
      // Tests that cannot be made would be tried again for each submission.
      if (!find_faults(problem, version_)) rigour = Rigour::all_faults;
    }
    if (!is_in_use() || rigour == Rigour::all_faults) require_no_fault(rigour);
    return install();
  } catch (const InputError& error) {
    throw InputError("{}", note_refusal(error));
  } catch (const ProblemError& error) {
    throw InputError("{}", note_refusal(error));
  } catch (const MachineBusy&) {
    // The job waits, and the version is not at fault.
    throw;
  } catch (const std::exception& error) {
    note_refusal(error);
    throw;
  }

 private:
  bool is_in_use() const { return used_ && used_->id == version_.id; }

  VersionLog open_log(VersionLog::Purpose purpose = VersionLog::Purpose::add) const {
    return {judge_, database_, version_.problem, purpose};
  }

  std::string without_paths(std::string_view text) const {
    const std::string live = judge_.config.own_problems() / version_.problem / "";
    return harmless(replaced(replaced(text, draft_.string() + '/', ""), live, ""));
  }

  /// Makes a further version of them, which is then the one to check. False if a later save will.
  bool write_answers() {
    Problem problem = load_uploaded_problem(judge_.config, draft_);
    const TestSet set = stored_tests_of(problem);
    const auto marker = [&](const Test& test) {
      return set.answer_of(test).replace_extension(unanswered_ending);
    };
    std::vector<Test> tests = set.tests;
    std::erase_if(tests, [&](const Test& test) { return !fs::exists(marker(test)); });
    if (tests.empty()) return true;
    require_modest_limits(problem);
    for (ReferenceSolution& solution : reference_solutions(judge_.config, problem)) {
      if (!problem.main_solution && solution.is_right())
        problem.main_solution = std::move(solution.program);
    }
    if (!problem.main_solution) {
      throw InputError("the test {} has no expected output; type it, or add a right solution",
                       tests.front().name);
    }
    ProblemTools tools(judge_, problem);
    for (const Test& test : tests) {
      write_answer(tools, set.files_of(test));
      fs::remove(marker(test));
    }
    const VersionLog log = open_log();
    require_unremoved();
    const bool is_latest = log.latest().value_or(version_).id == version_.id;
    ProblemVersion answered{.author = version_.author, .owner = version_.owner};
    answered.summary = fmt::format("{} wrote {}", harmless_line(problem.main_solution->name),
                                   counted(tests.size(), "answer"));
    if (is_latest) answered = log.add(answered, draft_, list_files(draft_));
    version_.state = ProblemVersion::State::superseded;
    update_version(database_, version_);
    if (is_latest) version_ = answered;
    return is_latest;
  }

  void require_unremoved() const {
    const auto now = load_version(database_, version_.id);
    if (!now || now->problem != version_.problem)
      throw InputError("{} was removed meanwhile", version_.problem);
  }

  /// A contest may name a problem that an admin is still to give it.
  void require_unclaimed(const VersionLog& log) const {
    if (!log.in_use() && has_teacher_limits(database_, version_.author) &&
        !use_of_problem(database_, version_.problem).events.empty()) {
      throw InputError("the short name {} was taken meanwhile; choose another", version_.problem);
    }
  }

  std::optional<Problem> problem_in_use() const try {
    if (!used_) return std::nullopt;
    return load_uploaded_problem(judge_.config, judge_.config.own_problems() / version_.problem);
  } catch (const InputError&) {
    return std::nullopt;
  }

  /// If this is true, what the checks found for the version in use still holds.
  bool only_looks_differ(const Problem& problem) const {
    if (!used_ || !used_->checks.are_complete || is_in_use()) return false;
    const std::vector<FileChange> changes =
        file_changes(read_manifest(judge_.config, used_->manifest),
                     read_manifest(judge_.config, version_.manifest));
    if (!std::ranges::all_of(changes, is_only_shown)) return false;
    // An attachment may also be a part of a program.
    const std::optional<Problem> before = problem_in_use();
    return before && std::ranges::equal(
                         own_programs(*before), own_programs(problem),
                         [](const Program* one, const Program* other) { return *one == *other; });
  }

  /// A limit that an admin has set may stay.
  void require_modest_limits(const Problem& problem) const {
    const std::string excess = excessive_limit(judge_.config, problem);
    if (excess.empty() || !has_teacher_limits(database_, version_.author)) return;
    const auto limits_of = [](const Problem& one) {
      return std::tie(one.time_limit, one.time_multipliers, one.memory_limit, one.output_limit,
                      one.compile_time, one.checker_time, one.task.processes,
                      one.task.check_memory);
    };
    const std::optional<Problem> before = problem_in_use();
    if (!before || limits_of(*before) != limits_of(problem)) throw InputError("{}", excess);
  }

  /// An owner may open a problem to everyone, and its points then count on the site's scoreboard.
  void require_modest_points(const Problem& problem) const {
    const double usual = Problem().points;
    if (problem.points <= usual || !has_teacher_limits(database_, version_.author)) return;
    if (const auto before = problem_in_use(); before && problem.points <= before->points) return;
    throw InputError(
        "problem.yaml: only an admin may set points above {}, since they count on the site's "
        "scoreboard; an assignment can give the problem any points",
        usual);
  }

  bool can_read_solutions(const Problem& problem) try {
    reference_solutions(judge_.config, problem);
    return true;
  } catch (const InputError& error) {
    version_.checks.faults = {without_paths(error.what())};
    return false;
  }

  /// False if it has no tests, since making them failed.
  bool find_faults(const Problem& problem, ProblemVersion& version) {
    VersionChecks& checks = version.checks = {};
    update_version(database_, version);
    VerifyOptions options{.is_draft = true};
    options.on_solution = [&](const VerifiedSolution& solution) {
      checks.solutions.push_back(check_of(solution));
      update_version(database_, version);
    };
    const Verification found = verify_problem(judge_, problem, options);
    for (const std::string& fault : found.faults) checks.faults.push_back(without_paths(fault));
    for (const std::string& note : found.notes) checks.notes.push_back(harmless_line(note));
    for (const Test& test : found.unit_tests)
      checks.unit_tests.push_back(harmless_line(unit_test_in_words(test)));
    std::ranges::sort(checks.solutions, {}, &SolutionCheck::name);
    checks.are_complete = true;
    update_version(database_, version);
    return found.tests > 0;
  }

  void require_no_fault(Rigour rigour) {
    VersionChecks found = version_.checks;
    if (rigour == Rigour::no_faults || found.all_faults().empty()) return;
    if (rigour == Rigour::new_faults && used_) {
      if (!used_->checks.are_complete) {
        if (const auto before = problem_in_use()) find_faults(*before, *used_);
      }
      const VersionChecks& known = used_->checks;
      std::erase_if(found.faults, [&](const std::string& fault) {
        return std::ranges::count(known.faults, fault) > 0;
      });
      std::erase_if(found.solutions, [&](const SolutionCheck& solution) {
        const auto old = std::ranges::find(known.solutions, solution.name, &SolutionCheck::name);
        return old != known.solutions.end() && !old->fault.empty();
      });
    }
    const std::vector<std::string> faults = found.all_faults();
    faults_are_stored_ = !faults.empty();
    if (faults_are_stored_) throw InputError("{}", join(faults, "\n"));
  }

  std::vector<std::string> install() {
    sync_tree(draft_);
    {
      const VersionLog log = open_log(VersionLog::Purpose::install);
      require_unremoved();
      require_unclaimed(log);
      log.install(version_, draft_);
      if (const int number = log.in_use().value_or(version_).number; number != version_.number) {
        return {fmt::format("Version {} of {} has passed, but the later version {} is in use.",
                            version_.number, version_.problem, number)};
      }
    }
    if (!is_in_use()) {
      audit_for(database_, version_.author, "problem.version",
                fmt::format("put version {} of {} in use: {}", version_.number, version_.problem,
                            version_.summary));
    }
    used_ = version_;
    try {
      if (const auto problem = problem_in_use())
        charge_tests(judge_, database_, *problem, version_);
    } catch (const ProblemError&) {
      if (version_.checks.faults.empty()) throw;
    }
    std::vector<std::string> notes = version_.checks.all_faults();
    notes.insert(notes.begin(), fmt::format("Version {} of {} is in use: {}.", version_.number,
                                            version_.problem, version_.summary));
    return notes;
  }

  /// Returns the message.
  std::string note_refusal(const std::exception& error) {
    const std::string cause = without_paths(preview(error.what(), 4 * kib));
    if (!faults_are_stored_) version_.checks.faults = {cause};
    const bool has_passed = version_.state == ProblemVersion::State::passed;
    if (!has_passed) version_.state = ProblemVersion::State::failed;
    update_version(database_, version_);
    if (has_passed) return fmt::format("version {} fails its checks: {}", version_.number, cause);
    audit_for(database_, version_.author, "problem.refused",
              fmt::format("had version {} of {} refused: {}", version_.number, version_.problem,
                          preview(cause, 300)));
    return fmt::format("version {} fails its checks{}: {}", version_.number,
                       used_ ? fmt::format(", so version {} stays in use", used_->number) : "",
                       cause);
  }

  Judge& judge_;
  Database& database_;
  ProblemVersion version_;
  const TempFolder scratch_;
  const fs::path draft_;
  std::optional<ProblemVersion> used_;
  bool faults_are_stored_ = false;
};

}  // namespace

std::vector<std::string> check_version_now(TeacherJudge& judge, Database& database,
                                           ProblemVersion version, Rigour rigour) {
  return VersionCheck(judge.judge(), database, std::move(version)).run(rigour);
}

void charge_tests(Judge& judge, Database& database, const Problem& problem,
                  ProblemVersion version) {
  const TestSet set = current_tests(judge, problem);
  if (!problem.generator) return;
  version.size = room_of(read_manifest(judge.config, version.manifest));
  for (const fs::path& file : files_under(set.folder))
    version.size += static_cast<Bytes>(fs::file_size(set.folder / file));
  update_version(database, version);
}

}  // namespace grader::app
