#include "report/view.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "model/json.hpp"
#include "report/facts.hpp"
#include "report/outputs.hpp"
#include "report/render.hpp"
#include "report/style.hpp"
#include "report/svg.hpp"
#include "report/templates.hpp"

namespace grader {
namespace {

using View = nlohmann::json;

View board_view(const checkers::Board& board) {
  View view{{"svg", board_svg(board)}, {"caption", board_caption(board)}};
  for (const checkers::Board::Key& key : board.legend) {
    view["legend"].push_back({{"svg", square_svg(key.square)}, {"meaning", key.meaning}});
  }
  return view;
}

/// Whether it is so short that an excerpt shows all of it, even on a phone.
bool is_brief(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  return lines.size() <= 2
             ? text.size() <= 50
             : lines.size() <= 5 &&
                   std::ranges::all_of(lines, [](auto line) { return line.size() <= 16; });
}

View excerpt_view(const Excerpt& excerpt, const char* tone) {
  const std::size_t start = excerpt.before.rfind('\n') + 1;
  const std::size_t end = std::min(excerpt.after.find('\n'), excerpt.after.size());
  return {{"class", tone},
          {"from_line", excerpt.first_line > 1 ? View(excerpt.first_line) : View(false)},
          {"earlier", excerpt.before.substr(0, start)},
          {"before", excerpt.before.substr(start)},
          {"marked", excerpt.marked},
          {"after", excerpt.after.substr(0, end)},
          {"later", excerpt.after.substr(std::min(end + 1, excerpt.after.size()))}};
}

View finding_view(const std::string& title, const std::string& where, Verdict verdict,
                  const std::string& message, const std::optional<Evidence>& evidence) {
  return {{"title", title},
          {"where", where},
          {"verdict", verdict_view(verdict)},
          {"message", message_above(message, evidence)},
          {"evidence", evidence ? evidence_view(*evidence) : View()}};
}

/// The smallest failing input comes first, since it is the one to debug with.
View findings_view(const Report& report, const Grading& grading) {
  View findings = View::array();
  const TestResult* failure = first_failure(grading);
  const bool same = failure != nullptr && repeats_first_failure(report);
  if (const auto& found = report.counterexample) {
    findings.push_back(finding_view("Smallest failing input",
                                    same ? "also the first failed test, " + failure->name : "",
                                    found->verdict, found->message, found->evidence));
  }
  const TestResult* test = failure != nullptr ? failure : pictured_test(grading);
  if (test != nullptr && !same && !has_unit_tests(grading)) {
    findings.push_back(finding_view(
        failure != nullptr ? "First failure" : "Your answer", "test " + test->name, test->verdict,
        test->evidence ? test->message : failure_in_words(*test), test->evidence));
  }
  return findings;
}

View diagnosis_view(const std::vector<Cause>& diagnosis) {
  View causes = View::array();
  for (const Cause& finding : diagnosis) {
    View cause{{"message", finding.message}, {"input", finding.input}};
    if (finding.line) {
      cause["place"] = {{"number", causes.size() + 1},
                        {"file", finding.file.value_or("")},
                        {"line", *finding.line},
                        {"code", finding.code}};
      if (finding.change) cause["repair"]["change"] = *finding.change;
    }
    causes.push_back(std::move(cause));
  }
  return causes.empty() ? View() : View{{"causes", causes}};
}

View subtasks_view(const Grading& grading) {
  View subtasks = View::array();
  for (const SubtaskScore& subtask : grading.subtasks) {
    std::string strip;
    for (const TestResult& test : grading.tests) {
      if (test.subtask != subtask.name) continue;
      strip += fmt::format(R"(<i class="{}" title="{}: {}"></i>)", lowercase(code_of(test.verdict)),
                           escape_html(test.name), title_of(test.verdict));
    }
    subtasks.push_back({{"name", subtask.name},
                        {"score", format_points(subtask.score, subtask.max_score)},
                        {"max_score", format_score(subtask.max_score)},
                        {"tally", subtask_tally(grading, subtask.name)},
                        {"strip", strip}});
  }
  return subtasks;
}

View charts_view(const Grading& grading) {
  const TestResult* slowest = slowest_test(grading);
  const TestResult* largest = peak_memory_test(grading);
  if (slowest == nullptr || largest == nullptr) return {};
  const Chart time = chart_of(grading, Measure::time);
  const Chart memory = chart_of(grading, Measure::memory);
  return {{{"title", "Slowest test"},
           {"value", format_duration(slowest->cpu_time)},
           {"limit", format_duration(grading.time_limit)},
           {"test", slowest->name},
           {"svg", time.svg},
           {"top", time.top}},
          {{"title", "Peak memory"},
           {"value", format_bytes(largest->peak_memory)},
           {"limit", format_bytes(grading.memory_limit)},
           {"test", largest->name},
           {"svg", memory.svg},
           {"top", memory.top}}};
}

/// Markup rather than a template's loop: there may be thousands of tests.
std::string test_rows(const Grading& grading) {
  std::string rows;
  for (const TestResult& test : grading.tests) {
    const bool ran = test.verdict != Verdict::skipped;
    rows += fmt::format(R"(<tr><th scope="row">{}<td>{}<td><span class="verdict {}">{}</span>)"
                        R"(<td class="number">{}<td class="number">{}<td class="prose">{})",
                        escape_html(test.name), escape_html(test.subtask),
                        lowercase(code_of(test.verdict)), code_of(test.verdict),
                        ran ? format_duration(test.cpu_time) : "",
                        ran ? format_bytes(test.peak_memory) : "", escape_html(test.message));
  }
  return rows;
}

View unit_tests_view(const Grading& grading) {
  View rows = View::array();
  for (const TestResult& test : grading.tests) {
    rows.push_back({{"name", test.name},
                    {"verdict", verdict_view(test.verdict)},
                    {"points", test_points(test)},
                    {"message", test.message},
                    {"evidence", evidence_view(test)}});
  }
  return {{"rows", std::move(rows)}};
}

View grading_view(const Report& report, const Grading& grading) {
  View view;
  if (shows_score(report)) view["score"] = format_score(grading.score);
  view["cause"] = grading.message;
  view["compile_log"] = grading.compile_log;
  view["compile_failed"] = grading.verdict == Verdict::compile_error;
  view["findings"] = findings_view(report, grading);
  view["diagnosis"] = diagnosis_view(report.diagnosis);
  view["has_tests"] = !grading.tests.empty();
  view["test_count"] = grading.tests.size();
  if (has_unit_tests(grading)) view["unit_tests"] = unit_tests_view(grading);
  view["has_groups"] = !grading.subtasks.empty() && !has_unit_tests(grading) &&
                       grading.verdict != Verdict::compile_error;
  view["groups"] = subtasks_view(grading);
  view["charts"] = charts_view(grading);
  view["charts_first"] = is_about_usage(grading);
  view["test_rows"] = test_rows(grading);
  if (grading.main_file) view["main_file"] = *grading.main_file;
  view["toolchain"] = grading.toolchain;
  view["graded"] = time_view(grading.graded_at, report.time_zone);
  return view;
}

}  // namespace

fs::path report_page_folder() {
  return shared_file("report_page");
}

View verdict_view(Verdict verdict) {
  return {{"class", lowercase(code_of(verdict))},
          {"code", code_of(verdict)},
          {"title", title_of(verdict)},
          {"sign", verdict == Verdict::accepted ? "✓" : "✗"}};
}

View verdict_view(const Report& report) {
  if (report.grading) return verdict_view(report.grading->verdict);
  const char* title = report.status == Status::queued ? "Queued" : "Running";
  return {{"class", "pending"}, {"code", title}, {"title", title}, {"sign", "⋯"}};
}

View time_view(Timestamp time, const std::string& zone) {
  return {{"instant", format_timestamp(time)}, {"text", format_local(time, zone)}};
}

View evidence_view(const TestResult& test) {
  if (!test.evidence) return {};
  View view = evidence_view(*test.evidence);
  if (test.points) view["is_unit_test"] = true;
  if (test.verdict == Verdict::accepted) view.erase("answer");
  return view;
}

View evidence_view(const Evidence& evidence) {
  View view{{"input", evidence.input},
            {"output", evidence.output},
            {"errors", without_library_frames(evidence.errors)}};
  if (evidence.expected) view["answer"]["text"] = *evidence.expected;
  if (evidence.difference) {
    const auto& [summary, expected, printed] = with_visible_blanks(*evidence.difference);
    view["difference"] = {
        {"wanted", excerpt_view(expected, "ac")},
        {"printed", excerpt_view(printed, "wa")},
        {"is_cut", !is_brief(evidence.output) || !is_brief(evidence.expected.value_or(""))}};
  }
  const checkers::Marks& marks = evidence.marks;
  if (marks.board) view["board"] = board_view(*marks.board);
  if (marks.gauge) {
    view["gauge"] = {{"svg", gauge_svg(*marks.gauge)}, {"caption", gauge_caption(*marks.gauge)}};
  }
  if (marks.wrong_case && !evidence.difference) {
    view["wrong_case"] = {{"caption", case_caption(*marks.wrong_case)},
                          {"expected", marks.wrong_case->expected},
                          {"found", marks.wrong_case->found}};
  }
  return view;
}

View report_view(const Report& report) {
  View view = report.grading ? grading_view(report, *report.grading) : View::object();
  view["id"] = report.id;
  view["problem"] = report.problem;
  view["user"] = report.user;
  view["language"] = report.language;
  view["filename"] = report.filename;
  view["submitted"] = time_view(report.submitted_at, report.time_zone);
  view["verdict"] = verdict_view(report);
  view["notes"] = notes_on(report);
  view["to"] = name_of(report.to);
  if (report.marking) {
    view["comments"] = report.marking->comments;
    view["released"] = report.marking->released;
  }
  view["searching"] = report.grading && report.searching;
  return view;
}

View source_view(const Program& program, const std::vector<Cause>& diagnosis) {
  View files = View::array();
  for (const SourceFile& file : program.files) {
    std::string text = text_or_bytes(file.bytes);
    if (text.ends_with('\n')) text.pop_back();
    const std::string name = harmless_line(file.name);
    std::string numbers;
    std::string markup;
    for (int number = 0; const std::string_view line : split(text, '\n')) {
      if (++number > 1) {
        numbers += '\n';
        markup += '\n';
      }
      numbers += std::to_string(number);
      const auto found = std::ranges::find_if(diagnosis, [&](const Cause& finding) {
        return finding.line == number && finding.file == name;
      });
      markup += found == diagnosis.end()
                    ? escape_html(line)
                    : fmt::format(R"(<mark id="fault-{}" title="{}">{}</mark>)",
                                  found - diagnosis.begin() + 1, escape_html(found->message),
                                  escape_html(line));
    }
    files.push_back({{"name", file.name}, {"markup", markup}, {"numbers", numbers}});
  }
  return files;
}

std::string report_page(const Report& report, const Program& source) {
  static const Templates templates({report_page_folder()});
  static const std::string css = read_file(report_page_folder() / "report.css");
  return templates.render("standalone", {{"report", report_view(report)},
                                         {"files", source_view(source, report.diagnosis)},
                                         {"css", css}});
}

}  // namespace grader
