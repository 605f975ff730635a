#include "base/text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "report/blocks.hpp"
#include "report/facts.hpp"
#include "report/outputs.hpp"
#include "report/render.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

constexpr int text_indent = 2;
constexpr int excerpt_lines = 9;
constexpr int compile_log_lines = 18;
constexpr std::size_t most_subtasks = 12;

/// The style for what is indented under a heading.
TextStyle indented(TextStyle style) {
  style.width = std::max(style.width, 40) - text_indent;
  return style;
}

std::string indented_table(const std::vector<Column>& columns, const std::vector<TableRow>& rows,
                           bool colour) {
  const std::string table = table_text(columns, rows, colour);
  const std::vector<std::string_view> lines = split(table, '\n');
  return block_text(Block(lines.begin(), lines.end() - 1), text_indent);
}

std::string headline(const Report& report, const TextStyle& style) {
  std::string text = report.status == Status::queued ? "Queued" : "Running";
  if (report.grading) {
    const Verdict verdict = report.grading->verdict;
    const std::string title = fmt::format("{} {} ({})", verdict == Verdict::accepted ? "✓" : "✗",
                                          title_of(verdict), code_of(verdict));
    text = painted(title, colour_of(verdict), style.colour);
    if (shows_score(report)) {
      text += fmt::format("  {} / 100", format_score(report.grading->score));
    }
  }
  std::string about = report.id == 0 ? "" : fmt::format("#{} · ", report.id);
  about += fmt::format("{} · {} ({})", report.problem, report.filename, report.language);
  if (report.grading && report.grading->main_file) about += " · ran " + *report.grading->main_file;
  if (!report.user.empty()) about += " · " + report.user;
  if (report.to) about += " · for " + report.to->name;
  return painted(text, Colour::bold, style.colour) + '\n' +
         block_text(
             {painted(clipped(harmless_line(about), style.width), Colour::dim, style.colour)},
             text_indent);
}

/// One mark a test, or a mark for several where there are more tests than `room`.
std::string test_strip(const Grading& grading, const std::string& subtask, int room, bool colour) {
  std::vector<Verdict> verdicts;
  for (const TestResult& test : grading.tests) {
    if (test.subtask == subtask) verdicts.push_back(test.verdict);
  }
  const std::size_t marks = std::min<std::size_t>(verdicts.size(), std::max(room, 0));
  std::string strip;
  for (std::size_t i = 0; i < marks; ++i) {
    Verdict worst = Verdict::skipped;
    for (std::size_t j = i * verdicts.size() / marks; j < (i + 1) * verdicts.size() / marks; ++j) {
      const bool failed_already = worst != Verdict::skipped && worst != Verdict::accepted;
      if (!failed_already && verdicts[j] != Verdict::skipped) worst = verdicts[j];
    }
    const char* mark = worst == Verdict::accepted ? "✓" : worst == Verdict::skipped ? "·" : "✗";
    strip += painted(mark, colour_of(worst), colour);
  }
  return strip;
}

std::string subtasks_text(const Grading& grading, const TextStyle& style) {
  if (grading.subtasks.empty() || grading.verdict == Verdict::compile_error) return "";
  const std::size_t shown =
      style.every_test ? grading.subtasks.size() : std::min(grading.subtasks.size(), most_subtasks);
  std::vector<TableRow> rows;
  int name_width = 0;
  for (std::size_t i = 0; i < shown; ++i) {
    const SubtaskScore& subtask = grading.subtasks[i];
    rows.push_back(
        {clipped(harmless_line(subtask.name), 20), format_points(subtask.score, subtask.max_score) +
                                                       " / " + format_score(subtask.max_score)});
    name_width = std::max(name_width, display_width(rows.back()[0]));
  }
  constexpr int score_and_tally = 52;
  const int room = std::min(40, style.width - name_width - score_and_tally);
  for (std::size_t i = 0; i < shown; ++i) {
    const std::string& name = grading.subtasks[i].name;
    rows[i].push_back(test_strip(grading, name, room, style.colour));
    rows[i].push_back(painted(subtask_tally(grading, name), Colour::dim, style.colour));
  }
  std::string text = '\n' + indented_table({{}, {"", Align::right}, {}, {}}, rows, style.colour);
  if (shown < grading.subtasks.size()) {
    text +=
        block_text({"… " + counted(grading.subtasks.size() - shown, "more group")}, text_indent);
  }
  return text;
}

std::string usage_text(const Grading& grading, const TextStyle& style) {
  const TestResult* slowest = slowest_test(grading);
  const TestResult* largest = peak_memory_test(grading);
  if (slowest == nullptr || largest == nullptr) return "";
  const auto detail = [&](const std::string& limit, const TestResult& test) {
    const std::string text = fmt::format("of {}, on {}", limit, harmless_line(test.name));
    return painted(clipped(text, style.width - 26), Colour::dim, style.colour);
  };
  return '\n' + indented_table({{}, {"", Align::right}, {}},
                               {{"Slowest test", format_duration(slowest->cpu_time),
                                 detail(format_duration(grading.time_limit), *slowest)},
                                {"Peak memory", format_bytes(largest->peak_memory),
                                 detail(format_bytes(grading.memory_limit), *largest)}},
                               style.colour);
}

std::string every_test_text(const Grading& grading, const TextStyle& style) {
  std::vector<TableRow> rows;
  for (const TestResult& test : grading.tests) {
    TableRow& row =
        rows.emplace_back(TableRow{harmless_line(test.name), harmless_line(test.subtask),
                                   painted(test.verdict, style.colour)});
    if (test.verdict == Verdict::skipped) continue;
    row.insert(row.end(), {format_duration(test.cpu_time), format_bytes(test.peak_memory),
                           clipped(harmless_line(test.message), std::max(30, style.width - 50))});
  }
  if (rows.empty()) return "";
  return '\n' + indented_table({{"Test"},
                                {"Group"},
                                {"Verdict"},
                                {"Time", Align::right},
                                {"Memory", Align::right},
                                {}},
                               rows, style.colour);
}

std::string unit_tests_text(const Grading& grading, const TextStyle& style) {
  std::string text = "\n";
  for (const TestResult& test : grading.tests) {
    const bool passed = test.verdict == Verdict::accepted;
    text += block_text(
        {fmt::format("{}{}{}  {}", painted(test.verdict, style.colour),
                     std::string(5 - code_of(test.verdict).size(), ' '), harmless_line(test.name),
                     painted(test_points(test), Colour::dim, style.colour))},
        text_indent);
    if (!passed) text += block_text(wrapped(test.message, 6, style.width - 5), text_indent + 5);
  }
  return text;
}

Block titled(std::string_view title, Block block, bool colour) {
  block.insert(block.begin(), painted(title, Colour::dim, colour));
  return block;
}

/// Without the wrong case where `message` has named it already: one line is enough on a terminal.
Block captions_under(const std::string& message, checkers::Marks marks, const TextStyle& style) {
  if (names_wrong_case(message, marks)) marks.wrong_case.reset();
  return marks_captions(marks, style);
}

Block difference_block(const Difference& difference, const TextStyle& style) {
  const Difference shown = with_visible_blanks(difference);
  const auto column = [&](std::string title, const Excerpt& text, Colour mark) {
    if (text.first_line > 1) title += fmt::format(", from line {}", text.first_line);
    return titled(title, marked_block(text, mark, excerpt_lines, style.width / 2 - 2, style.colour),
                  style.colour);
  };
  return side_by_side({column("Expected", shown.expected, Colour::green),
                       column("Output", shown.printed, Colour::red)},
                      style.width);
}

/// The input, the output and the picture, side by side. Standard error goes beneath.
std::string evidence_text(const Evidence& evidence, const std::string& message, bool with_output,
                          const TextStyle& style, std::string_view given = "Input") {
  const Block board =
      evidence.marks.board ? board_block(*evidence.marks.board, style.colour) : Block{};
  const int board_width = board.empty() ? 0 : display_width(board.back()) + 8;
  const int lines = std::max(excerpt_lines, static_cast<int>(board.size()) - 1);
  const auto column = [&](std::string_view title, const std::string& text, int width) {
    return titled(title, excerpt(text, lines, std::max(width, 16), style.colour), style.colour);
  };
  std::vector<Block> blocks{column(given, evidence.input, (style.width - board_width) / 2 - 2)};
  if (with_output && evidence.difference) {
    blocks.push_back(difference_block(*evidence.difference, style));
  } else if (with_output) {
    if (evidence.expected)
      blocks.push_back(column("Expected", *evidence.expected, style.width / 3));
    int used = board_width + 4;
    for (const std::string& line : side_by_side(blocks, style.width))
      used = std::max(used, board_width + 4 + display_width(line));
    blocks.push_back(column("Output", evidence.output, style.width - used));
  }
  blocks.push_back(board);
  std::string text =
      block_text(side_by_side(blocks, style.width), text_indent) +
      (evidence.difference
           ? ""
           : block_text(captions_under(message, evidence.marks, style), text_indent));
  if (with_output && !trimmed(evidence.errors).empty()) {
    const Block errors =
        both_ends(without_library_frames(evidence.errors), 10, style.width, style.colour);
    text += block_text(titled("Standard error", errors, style.colour), text_indent);
  }
  return text;
}

std::string section(std::string_view title, std::string_view detail, std::string_view message,
                    const TextStyle& style) {
  const std::string rest = clipped(harmless_line(detail), style.width - display_width(title));
  return fmt::format("\n{}{}\n", painted(title, Colour::bold, style.colour), rest) +
         block_text(wrapped(message, 4, style.width), text_indent);
}

std::string comments_text(const Report& report, const TextStyle& style) {
  std::string text;
  for (const Comment& comment : report.marking.value_or(Marking{}).comments) {
    std::string about = fmt::format(" {} by {}", comment.id, comment.author);
    if (comment.line) about += fmt::format(", on line {}: {}", *comment.line, comment.quote);
    text += section("Comment", about, "", style) +
            block_text(wrapped(comment.text, 200, style.width), text_indent);
  }
  return text;
}

std::string explanation(const Grading& grading, const TextStyle& style) {
  std::string text;
  if (!grading.message.empty()) {
    text += '\n' + block_text(wrapped(grading.message, 8, style.width), text_indent);
  }
  if (grading.verdict == Verdict::compile_error && !grading.compile_log.empty()) {
    text += section("Compiler", "", "", style) +
            block_text(excerpt(grading.compile_log, compile_log_lines, style.width, style.colour),
                       text_indent);
  }
  if (const TestResult* test = first_failure(grading)) {
    const std::string detail = fmt::format(": {} on {}", code_of(test->verdict), test->name);
    if (test->points && !test->evidence) return text;
    text += section("First failure", detail, test->points ? "" : failure_in_words(*test), style);
    if (const auto& evidence = test->evidence) {
      const bool with_output =
          !test->points || !evidence->output.empty() || !evidence->errors.empty();
      text += evidence_text(*evidence, test->message, with_output, style,
                            test->points ? "Test" : "Input");
    }
  } else if (const TestResult* shown = pictured_test(grading);
             shown != nullptr && shown->evidence) {
    text += section("Your answer", " to " + shown->name, "", style) +
            evidence_text(*shown->evidence, "", false, style);
  }
  return text;
}

std::string counterexample_text(const Report& report, const TextStyle& style) {
  if (!report.counterexample) return "";
  const TextStyle inner = indented(style);
  const Counterexample& found = *report.counterexample;
  if (repeats_first_failure(report)) {
    const std::string input = replaced(trimmed(found.evidence.input), "\n", " / ");
    const bool brief = display_width(input) <= 30;
    return section("Smallest failing input",
                   brief ? fmt::format(": {} (as above)", input) : ": the one above", "", inner);
  }
  Evidence evidence = found.evidence;
  const TestResult* first = report.grading ? first_failure(*report.grading) : nullptr;
  if (first != nullptr && first->evidence && first->evidence->errors == evidence.errors)
    evidence.errors.clear();
  return section("Smallest failing input", fmt::format(": {}", code_of(found.verdict)),
                 explanation_of(found.message, evidence), inner) +
         evidence_text(evidence, found.message, true, inner);
}

}  // namespace

std::string report_text(const Report& report, const TextStyle& style) {
  const TextStyle inner = indented(style);
  std::string text = headline(report, inner);
  for (const std::string& note : notes_on(report)) {
    for (const std::string& line : wrapped(note, 3, inner.width)) {
      text += block_text({painted(line, Colour::yellow, style.colour)}, text_indent);
    }
  }
  if (!report.grading) return text;
  const Grading& grading = *report.grading;
  text += (has_unit_tests(grading) ? unit_tests_text : subtasks_text)(grading, inner);
  if (style.every_test) text += every_test_text(grading, inner);
  const std::string usage = usage_text(grading, inner);
  const std::string explained = explanation(grading, inner);
  return text + (is_about_usage(grading) ? usage + explained : explained + usage) +
         comments_text(report, inner);
}

std::string cause_lines_text(const Cause& cause, const TextStyle& style) {
  if (!cause.line) return "";
  const auto row = [&](const auto& label, const std::string& code, Colour colour) {
    const std::string text = fmt::format("{:>5} | {}", label, harmless_line(code));
    return block_text({painted(clipped(text, indented(style).width), colour, style.colour)},
                      text_indent);
  };
  std::string text = row(*cause.line, cause.code, Colour::yellow);
  if (!cause.change) return text;
  return text +
         row("fix", cause.change->empty() ? "(remove the line)" : *cause.change, Colour::green);
}

std::string diagnosis_text(const std::vector<Cause>& diagnosis, const TextStyle& style) {
  if (diagnosis.empty()) return "";
  std::string text = '\n' + painted("Diagnosis", Colour::bold, style.colour) + '\n';
  for (const Cause& cause : diagnosis) {
    const std::string place =
        cause.line ? fmt::format("{}:{}: ", cause.file.value_or(""), *cause.line) : "";
    const std::string input = cause.input.empty() ? "" : fmt::format(" (on {})", cause.input);
    const std::string said = harmless_line(fmt::format("{}{}{}", place, cause.message, input));
    text += block_text(wrapped(said, 6, indented(style).width), text_indent);
    text += cause_lines_text(cause, style);
  }
  return text;
}

std::string difference_text(const Difference& difference, const TextStyle& style) {
  return block_text(difference_block(difference, indented(style)), text_indent);
}

std::string explanations_text(const Report& report, const TextStyle& style) {
  return counterexample_text(report, style) + diagnosis_text(report.diagnosis, style);
}

std::string failure_text(const std::string& message, const std::optional<Evidence>& evidence,
                         const TextStyle& style) {
  const TextStyle inner = indented(style);
  return block_text(wrapped(explanation_of(message, evidence), 3, inner.width), text_indent) +
         (evidence ? evidence_text(*evidence, message, true, inner) : "");
}

std::string marks_text(const checkers::Marks& marks, const std::string& message,
                       const TextStyle& style) {
  return block_text(marks.board ? board_block(*marks.board, style.colour) : Block{}, text_indent) +
         block_text(captions_under(message, marks, indented(style)), text_indent);
}

}  // namespace grader
