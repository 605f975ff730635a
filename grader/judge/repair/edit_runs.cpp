#include "judge/repair/edit_runs.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fcntl.h>
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/stored_tests.hpp"
#include "judge/explain/reruns.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/scratch.hpp"
#include "judge/run/test_case.hpp"
#include "judge/tasks/driver.hpp"

namespace grader {
namespace {

constexpr Bytes largest_screened = 128 * kib;
/// A verdict may have to share its core with one run of so many edits.
constexpr std::size_t edits_in_a_run = 300;

std::vector<SwitchRecord> switch_records(std::string_view text) {
  constexpr std::string_view mark = "\x1d@end ";
  std::vector<SwitchRecord> records;
  for (std::size_t end = 0;
       (end = text.find(mark)) != std::string_view::npos && end + mark.size() + 2 <= text.size();) {
    records.push_back({text.substr(0, end), text[end + mark.size()]});
    text.remove_prefix(end + mark.size() + 2);
  }
  return records;
}

std::vector<PrintedText> printed_texts(std::string_view marked) {
  std::vector<PrintedText> printed;
  while (!marked.empty()) {
    const std::size_t start = std::min(marked.find("\x1e@"), marked.size());
    const std::size_t end = std::min(marked.find('\x1f', start), marked.size() - 1);
    const auto place =
        whole_number(end > start + 2 ? marked.substr(start + 2, end - start - 2) : "");
    if (start > 0)
      printed.push_back(
          {std::string(marked.substr(0, start)), static_cast<int>(place.value_or(0))});
    marked.remove_prefix(end + 1);
  }
  return printed;
}

/// Empties those of `lines` that hold an edit, and adds their keys to `keys`. Such a line starts
/// with its edit's key in a comment.
void blank_edits(std::string& text, const std::set<int>& lines, std::set<std::string>& keys) {
  std::string kept;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    if (lines.contains(++number) && line.starts_with("/*")) {
      keys.emplace(line.substr(2, line.find("*/") - 2));
    } else {
      kept += line;
    }
    kept += '\n';
  }
  text = std::move(kept);
}

}  // namespace

EditRuns::EditRuns(ProblemTools& tools, const TestSet& tests, const Program& solution,
                   Duration time, const std::function<bool()>& may_go_on)
    : tools_(tools),
      judge_(tools.judge()),
      tests_(tests),
      solution_(solution),
      language_(judge_.config.language(solution.language)),
      rules_(load_diagnosis_rules(language_)),
      source_(solution, with_driver(judge_.config, tools.problem(), solution), language_),
      editor_(judge_, load_edit_rules(rules_.edits.value_or(std::vector<fs::path>())), source_),
      may_go_on_(may_go_on),
      deadline_(judge_.clock.ticks() + time),
      folder_(judge_.workspace.new_folder()) {}

Duration EditRuns::time_left() const {
  return deadline_ - judge_.clock.ticks();
}

bool EditRuns::has_time() {
  const Duration left = time_left();
  const bool going = left > Duration::zero() && may_go_on_();
  deadline_ = judge_.clock.ticks() + (going ? left : Duration::zero());
  return going;
}

bool EditRuns::can_screen() const {
  const Task& task = tools_.problem().task;
  return task.declared().has_output && task.declared().runs_program && !task.made &&
         task.files == NamedFiles{} && task.scratch == 0 && !has_test_setups(tools_.problem()) &&
         language_.find_profile(switched_profile) != nullptr;
}

Program EditRuns::with_texts(const std::vector<std::string>& texts) const {
  Program program = solution_;
  for (std::size_t i = 0; i < source_.files().size(); ++i) {
    for (SourceFile& file : program.files) {
      if (harmless_line(file.name) == source_.files()[i].name) file.bytes = texts.at(i);
    }
  }
  return program;
}

bool EditRuns::build_switched(SourceEdits& edits) {
  constexpr int most_builds = 4;
  for (int round = 0; round < most_builds && has_time(); ++round) {
    Program program = with_driver(judge_.config, tools_.problem(), with_texts(edits.switched));
    // Java would take the switch's own main method for the program's.
    if (program.files.size() == 1) program.main = program.files.front().name;
    switched_ = judge_.builder.build(
        program,
        {.profile = switched_profile, .time = time_left(), .expects_edits = true, .log = 4 * mib});
    if (!rules_.position) break;
    // A build that succeeds may name edits too, which it has left out by itself.
    const OwnSource built(with_texts(edits.switched), program, language_);
    std::map<std::size_t, std::set<int>> refused;
    for (const std::string_view message : split(switched_.log, '\n')) {
      const auto position = rules_.position->first_in(std::string(message.substr(0, 200)));
      if (!position) continue;
      if (const auto line = built.find(position->groups.at(1), position->groups.at(2)))
        refused[line->file].insert(line->number);
    }
    std::set<std::string> keys;
    for (const auto& [file, lines] : refused) blank_edits(edits.switched.at(file), lines, keys);
    std::erase_if(edits.list, [&](const SourceEdit& edit) { return keys.contains(edit.key); });
    if (switched_.succeeded || keys.empty()) break;
  }
  if (!switched_.succeeded) return false;
  // It starts processes, so it runs as a tool, which may write in its folder.
  fs::copy(switched_.folder, folder_ / "switched", fs::copy_options::recursive);
  return true;
}

std::string EditRuns::run_switched(std::span<const EditInput> inputs,
                                   std::span<const SourceEdit> edits) {
  Limits limits = limits_for(judge_.config, tools_.problem(), language_);
  limits.cpu_time = limits.wall_time = std::max(time_left(), Duration(1000));
  limits.memory = 2 * limits.memory + 128 * mib;
  limits.output = 64 * mib;
  limits.files = mib;
  RunRequest request =
      in_scratch(request_for(switched_, limits, tools_.problem().task.args), folder_ / "switched");
  std::string joined;
  std::vector<std::string> sizes;
  std::uintmax_t expected = needs_answer(tools_.problem().checker) ? 0 : largest_screened / 2;
  for (const EditInput& input : inputs) {
    if (inputs.size() > 1) joined += read_file(input.files.input);
    sizes.push_back(std::to_string(fs::file_size(input.files.input)));
    if (needs_answer(tools_.problem().checker))
      expected = std::max(expected, fs::file_size(input.files.answer));
  }
  request.input = inputs.front().files.input;
  if (inputs.size() > 1) request.input = std::string_view(joined);
  std::vector<std::string> keys;
  std::vector<std::string> names;
  keys.reserve(edits.size());
  for (const SourceEdit& edit : edits) keys.push_back(edit.key);
  for (const OwnSource::File& file : source_.files()) names.push_back(file.build_name);
  request.environment.insert(
      request.environment.end(),
      {"GRADER_EDITS=" + join(keys, " "), "GRADER_FILES=" + join(names, "\n"),
       "GRADER_INPUTS=" + join(sizes, " "), fmt::format("GRADER_OUTPUT={}", 2 * expected + 2 * kib),
       "GRADER_FIRST_MS=50"});
  return judge_.runner.run(request).output.read_at(0, limits.output);
}

std::optional<CheckResult> EditRuns::check(const EditInput& input, std::string_view output) try {
  if (tools_.problem().checker.program && !has_time()) return std::nullopt;
  write_file(folder_ / "output", output);
  return check_output(tools_, input.files, Fd::open(folder_ / "output", O_RDONLY), input.test);
} catch (const ProblemError&) {
  // Edits print junk, which a checker may not be ready for.
  return CheckResult();
}

Screening EditRuns::unedited(const EditInput& input, const SwitchRecord& record) {
  Screening screening{.printed = printed_texts(record.output), .was_slow = record.outcome == 't'};
  std::string plain;
  for (const PrintedText& each : screening.printed) plain += each.text;
  if (record.outcome == 'o') screening.check = check(input, plain);
  screening.passed = screening.check && screening.check->accepted;
  return screening;
}

/// Adds each edit that has a record to one of the lists. False if the time is up first.
bool EditRuns::sort_edits(const EditInput& input, std::span<const SourceEdit> edits,
                          std::span<const SwitchRecord> records, Screening& screening) {
  std::unordered_map<std::string_view, bool> accepted;
  for (std::size_t i = 0; i < std::min(records.size(), edits.size()); ++i) {
    const auto& [output, outcome] = records[i];
    bool passed = outcome == 's' && screening.passed;
    if (outcome == 'o') {
      const auto [known, is_new] = accepted.try_emplace(output);
      if (is_new) {
        const auto result = check(input, output);
        if (!result) return false;
        known->second = result->accepted;
      }
      passed = known->second;
    }
    if (outcome != 'x') (passed ? screening.passing : screening.failing).push_back(edits[i]);
  }
  return true;
}

Screening EditRuns::screen(const EditInput& input, std::span<const SourceEdit> edits) {
  Screening screening;
  for (bool is_first = true; (is_first || !edits.empty()) && has_time(); is_first = false) {
    const auto batch = edits.first(std::min(edits.size(), edits_in_a_run));
    const std::string printed = run_switched({&input, 1}, batch);
    const std::vector<SwitchRecord> records = switch_records(printed);
    if (is_first && records.empty()) return {.was_slow = true};
    if (is_first) screening = unedited(input, records.front());
    if (!records.empty() && !sort_edits(input, batch, std::span(records).subspan(1), screening))
      break;
    // If an edit ended the whole run, the next run starts after it.
    edits = edits.subspan(std::min(std::max<std::size_t>(records.size(), 1), batch.size()));
  }
  return screening;
}

std::vector<Screening> EditRuns::screen_some(std::span<const EditInput> inputs,
                                             std::span<const SourceEdit> edits) {
  const std::size_t for_each = edits.size() + 1;
  const std::size_t count =
      std::min({inputs.size(), editor_.inputs_in_a_run(), edits_in_a_run / for_each});
  const std::string printed =
      count > 1 && has_time() ? run_switched(inputs.first(count), edits) : "";
  const std::vector<SwitchRecord> records = switch_records(printed);
  std::vector<Screening> screenings;
  for (std::size_t i = 0; i < std::min(count, records.size() / for_each); ++i) {
    const auto own = std::span(records).subspan(i * for_each, for_each);
    sort_edits(inputs[i], edits, own.subspan(1),
               screenings.emplace_back(unedited(inputs[i], own.front())));
  }
  if (screenings.empty()) screenings.push_back(screen(inputs.front(), edits));
  return screenings;
}

bool EditRuns::is_small(const TestFiles& files) {
  return std::cmp_less_equal(fs::file_size(files.input), largest_screened) &&
         (!fs::exists(files.answer) ||
          std::cmp_less_equal(fs::file_size(files.answer), largest_screened));
}

std::vector<EditInput> EditRuns::small_tests() const {
  std::multimap<std::uintmax_t, const Test*> by_size;
  for (const Test& test : tests_.tests)
    by_size.emplace(fs::file_size(tests_.input_of(test)), &test);
  std::vector<EditInput> small;
  for (const auto& [size, test] : by_size) {
    if (is_small(tests_.files_of(*test))) small.push_back({*test, tests_.files_of(*test)});
  }
  return small;
}

std::optional<EditInput> EditRuns::answered(EditInput input) try {
  TestFiles& files = input.files;
  files.answer = folder_ / fmt::format("{}.ans", ++fresh_count_);
  if (!is_small(files) || !has_time()) return std::nullopt;
  if (needs_answer(tools_.problem().checker)) write_answer(tools_, files);
  if (!is_small(files)) return std::nullopt;
  return input;
} catch (const ProblemError&) {
  return std::nullopt;
}

std::vector<EditInput> EditRuns::fresh_inputs(const std::vector<std::string>& question,
                                              std::size_t most) {
  if (!tools_.problem().generator || !has_time()) return {};
  const std::vector<PlannedTest> plan = tools_.plan(question);
  const std::size_t count = std::min(most, plan.size());
  std::vector<EditInput> written;
  // One program after the other keeps the sandbox set up.
  for (std::size_t i = 0; i < count && has_time(); ++i) {
    const PlannedTest& planned = plan[i * plan.size() / count];
    written.push_back(
        {planned.test, {folder_ / fmt::format("{}.in", ++fresh_count_)}, planned.arguments});
    tools_.write_input(planned, written.back().files.input);
  }
  std::vector<EditInput> fresh;
  for (EditInput& each : written) {
    if (auto input = answered(std::move(each))) fresh.push_back(std::move(*input));
  }
  return fresh;
}

Build EditRuns::build(const SourceEdit& edit) {
  std::vector<std::string> texts;
  for (const OwnSource::File& file : source_.files()) texts.push_back(file.text);
  texts.at(edit.file).replace(edit.start, edit.end - edit.start, edit.text);
  return build_solution(judge_, tools_.problem(), with_texts(texts));
}

TestCase EditRuns::case_in_time() const {
  Limits limits = limits_for(judge_.config, tools_.problem(), language_);
  limits.wall_time = std::clamp(time_left(), Duration(1000), limits.wall_time);
  return {.limits = limits, .provisional = true};
}

/// Returns false for a real failure, and nothing for a time-out that the end of the search's own
/// time may have caused.
std::optional<bool> EditRuns::failed_in_time(Verdict verdict) {
  if (verdict == Verdict::time_limit && !has_time()) return std::nullopt;
  return false;
}

std::optional<bool> EditRuns::passes(const Build& build, const EditInput& input) {
  if (!has_time()) return std::nullopt;
  TestCase test_case = case_in_time();
  test_case.test = input.test;
  test_case.files = input.files;
  const Verdict verdict = run_test(tools_, build, test_case).result.verdict;
  if (verdict == Verdict::accepted) return true;
  return failed_in_time(verdict);
}

std::optional<bool> EditRuns::passes_tests(const Build& build, std::span<const Test> tests) try {
  for (std::span<const Test> rest = tests; !rest.empty();) {
    if (!has_time()) return std::nullopt;
    const auto together = rest.first(tools_.task_runner().tests_in_run(rest));
    for (const TestRun& run : run_tests(tools_, build, tests_, together, case_in_time())) {
      if (run.result.verdict != Verdict::accepted) return failed_in_time(run.result.verdict);
      rest = rest.subspan(1);
    }
  }
  return true;
} catch (const ProblemError&) {
  return false;
}

}  // namespace grader
