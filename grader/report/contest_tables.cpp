#include "report/contest_tables.hpp"

#include <functional>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/csv.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

std::string rank_text(int rank) {
  return rank > 0 ? std::to_string(rank) : "";
}

void append_totals(TableRow& cells, Rules rules, const BoardRow& row) {
  if (rules == Rules::ioi) return cells.push_back(format_points(row.score, row.max_score()));
  cells.push_back(std::to_string(row.solved));
  cells.push_back(std::to_string(row.penalty));
}

/// Under ICPC rules "2/95" is solved with two tries at minute 95, and "2/-" is not solved.
std::string cell_text(Rules rules, const BoardCell& cell, bool colour) {
  std::string text = ".";
  if (cell.judged > 0 && rules == Rules::ioi) {
    text = format_score(cell.score);
  } else if (cell.judged > 0) {
    text =
        fmt::format("{}/{}", cell.judged, cell.solved ? std::to_string(minute_of(cell.time)) : "-");
  }
  if (cell.judged == 0 && (cell.pending > 0 || cell.upsolved)) text.clear();
  if (cell.first) text += '*';
  if (cell.pending > 0) text += fmt::format("?{}", cell.pending);
  if (cell.upsolved) text += 'u';
  const Colour unsolved = cell.score > 0    ? Colour::yellow
                          : cell.judged > 0 ? Colour::red
                                            : Colour::dim;
  return painted(text,
                 cell.solved        ? Colour::green
                 : cell.pending > 0 ? Colour::blue
                                    : unsolved,
                 colour);
}

std::vector<TableRow> season_rows(const Season& season,
                                  const std::function<std::string(const SeasonResult&)>& text_of) {
  std::vector<TableRow> rows;
  rows.reserve(season.rows.size());
  for (const SeasonRow& row : season.rows) {
    TableRow& cells =
        rows.emplace_back(TableRow{std::to_string(row.rank), row.team, format_points(row.total)});
    for (const auto& result : row.results) cells.push_back(result ? text_of(*result) : "");
  }
  return rows;
}

}  // namespace

std::string board_text(const Board& board, bool colour) {
  const Rules rules = board.contest().rules;
  std::vector<Column> columns{{"Rank", Align::right}, {"Team"}};
  columns.push_back({rules == Rules::ioi ? "Score" : "Solved", Align::right});
  if (rules == Rules::icpc) columns.push_back({"Penalty", Align::right});
  for (const ContestProblem& problem : board.problems())
    columns.push_back({problem.label, Align::right});
  std::vector<TableRow> rows;
  rows.reserve(board.rows.size());
  for (const BoardRow& row : board.rows) {
    const Team& team = board.team_of(row);
    TableRow& cells = rows.emplace_back(TableRow{rank_text(row.rank), clipped(team.name, 40)});
    if (!team.is_official()) cells.back() += fmt::format(" ({})", kind_name_of(team));
    append_totals(cells, rules, row);
    for (const BoardCell& cell : row.cells) cells.push_back(cell_text(rules, cell, colour));
  }
  return table_text(columns, rows, colour);
}

std::string board_csv(const Board& board) {
  const Rules rules = board.contest().rules;
  TableRow headings{"rank", "team", "kind", rules == Rules::ioi ? "score" : "solved"};
  if (rules == Rules::icpc) headings.emplace_back("penalty");
  for (const ContestProblem& problem : board.problems()) {
    for (const char* part : {rules == Rules::ioi ? "score" : "minute", "tries", "pending"}) {
      headings.push_back(fmt::format("{} {}", problem.label, part));
    }
  }
  std::string csv = csv_row(headings);
  for (const BoardRow& row : board.rows) {
    const Team& team = board.team_of(row);
    TableRow cells{rank_text(row.rank), team.name, std::string(kind_name_of(team))};
    append_totals(cells, rules, row);
    for (const BoardCell& cell : row.cells) {
      const std::string minute = cell.solved ? std::to_string(minute_of(cell.time)) : "";
      cells.push_back(rules == Rules::ioi ? format_score(cell.score) : minute);
      cells.push_back(std::to_string(cell.judged));
      cells.push_back(std::to_string(cell.pending));
    }
    csv += csv_row(cells);
  }
  return csv;
}

std::string board_note(const Board& board, Timestamp now) {
  const Contest& contest = board.contest();
  const BoardView& view = board.view;
  if (view.frozen_from && view.is_frozen(view.as_of.value_or(now - contest.start))) {
    return fmt::format("Frozen: submissions from minute {} on are shown as pending.",
                       minute_of(*view.frozen_from));
  }
  if (view.as_of) return "The others are shown as they stood at this point of the contest.";
  return contest.is_frozen_at(now) ? "This is the jury's board. Teams see it frozen." : "";
}

std::string season_text(const Season& season, bool colour) {
  std::vector<Column> columns{{"Rank", Align::right}, {"Team"}, {"Total", Align::right}};
  for (const auto& board : season.boards) columns.push_back({board->contest().name, Align::right});
  const auto text_of = [](const SeasonResult& result) {
    const std::string points = format_score(result.points);
    return result.counts ? points : '(' + points + ')';
  };
  return table_text(columns, season_rows(season, text_of), colour);
}

std::string season_csv(const Season& season) {
  TableRow headings{"rank", "team", "total"};
  for (const auto& board : season.boards) headings.push_back(board->contest().name);
  std::string csv = csv_row(headings);
  const auto text_of = [](const SeasonResult& result) { return format_score(result.points); };
  for (const TableRow& row : season_rows(season, text_of)) csv += csv_row(row);
  return csv;
}

std::string season_note(const Season& season, Timestamp now) {
  std::vector<std::string> names;
  for (const auto& board : season.boards) {
    if (board->view != BoardView{} || board->contest().phase_at(now) != Phase::over) {
      names.push_back(board->contest().name);
    }
  }
  return names.empty() ? ""
                       : fmt::format("Not final, since running or frozen: {}.", join(names, ", "));
}

std::string totals_in_words(Rules rules, const BoardRow& row) {
  const std::string rank = row.rank > 0 ? fmt::format("rank {}", row.rank) : "no rank";
  if (rules == Rules::ioi)
    return fmt::format("{}, score {}", rank, format_points(row.score, row.max_score()));
  return fmt::format("{}, {} solved, penalty {}", rank, row.solved, row.penalty);
}

std::string rejudge_summary(const RejudgeEffect& effect) {
  std::string summary =
      fmt::format("{} of {} graded again, with a change to {} and {}.",
                  effect.submissions - effect.waiting, counted(effect.submissions, "submission"),
                  counted(effect.results.size(), "result"), counted(effect.rows.size(), "team"));
  if (!effect.faults.empty()) {
    summary += fmt::format(" The judge failed on {}, such as #{}; each keeps its old result.",
                           counted(effect.faults.size(), "submission"), effect.faults.front());
  }
  return summary;
}

std::string rejudge_text(const RejudgeEffect& effect, bool colour) {
  const ContestRecord& record = *effect.record;
  const auto result_of = [&](const ContestAttempt& attempt) {
    return painted(attempt.verdict.value_or(Verdict::judge_error), colour) + ' ' +
           format_score(attempt.score);
  };
  std::vector<TableRow> results;
  results.reserve(effect.results.size());
  for (const auto& [before, after] : effect.results) {
    results.push_back({std::to_string(before.id), record.teams[before.team].name,
                       record.contest.problems[before.problem].label, result_of(before),
                       result_of(after)});
  }
  std::vector<TableRow> rows;
  rows.reserve(effect.rows.size());
  for (const auto& [before, after] : effect.rows) {
    rows.push_back({record.teams[before.team].name, totals_in_words(record.contest.rules, before),
                    totals_in_words(record.contest.rules, after)});
  }
  std::string text;
  if (!results.empty()) {
    text += table_text({{"Id", Align::right}, {"Team"}, {"Problem"}, {"Before"}, {"After"}},
                       results, colour) +
            '\n';
  }
  if (!rows.empty()) text += table_text({{"Team"}, {"Before"}, {"After"}}, rows, colour) + '\n';
  return text;
}

}  // namespace grader
