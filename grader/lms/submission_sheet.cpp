#include "lms/submission_sheet.hpp"

#include <algorithm>
#include <chrono>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "lms/exports.hpp"
#include "lms/names.hpp"

namespace grader::lms {
namespace {

using WorkStatus = SheetEntry::Status;

/// What is left of a group's name in the name of a file. Moodle escapes "&" first.
std::string group_key(const std::string& name) {
  const std::string letters = letters_of(replaced(name, "amp;", ""));
  return letters.empty() ? name : letters;
}

/// Reads the words of "1 day 2 hours late". Moodle gives only the two largest units.
std::optional<Duration> lateness_in(const std::vector<std::string>& words) {
  static const std::map<std::string, std::int64_t> seconds{
      {"sec", 1}, {"min", 60}, {"hour", 3600}, {"day", 86'400}, {"year", 365 * 86'400}};
  const auto late = std::ranges::find(words, "late");
  if (late == words.end()) return std::nullopt;
  // One second for what was left out, so that "1 day late" is in the second day.
  std::chrono::seconds span(1);
  for (auto word = words.begin(); word + 1 < late; ++word) {
    std::string unit = word[1];
    if (unit.ends_with('s')) unit.pop_back();
    const auto count = whole_number(*word);
    if (count && *count < 1000 && seconds.contains(unit))
      span += std::chrono::seconds(*count * seconds.at(unit));
  }
  return span;
}

std::string first_part(const std::string& status) {
  return status.substr(0, status.find(" - "));
}

/// In any language, the column that has the names of the download's folders.
std::optional<std::size_t> group_column(const Export& table,
                                        const std::map<std::string, int>& senders) {
  const auto names_senders = [&](std::size_t column) {
    return std::ranges::any_of(table.rows, [&](const SheetRow& row) {
      return column < row.cells.size() && senders.contains(group_key(row.cells[column]));
    });
  };
  const auto headed = find_column(table.headings, "group");
  if (headed && names_senders(*headed)) return headed;
  for (std::size_t column = table.grade.value_or(table.headings.cells.size());
       column-- > table.email.value_or(table.name.value_or(table.id)) + 1;) {
    if (column != table.name && names_senders(column)) return column;
  }
  return std::nullopt;
}

std::vector<SheetEntry> exported_entries(const Export& table,
                                         const std::map<std::string, int>& senders) {
  const auto group =
      table.kind == Export::Kind::moodle_worksheet ? group_column(table, senders) : std::nullopt;
  std::vector<SheetEntry> entries;
  for (const SheetRow& row : table.rows) {
    row.require_closed_quotes();
    if (table.id_in(row).empty() || !table.is_student(row)) continue;
    read_status(table.status != group ? row.cell(table.status) : "",
                entries.emplace_back(SheetEntry{table.student_in(row), row.cell(group)}));
  }
  return entries;
}

/// Canvas's gradebook has no groups, but each set of groups has a roster to download.
std::vector<SheetEntry> roster_entries(std::string_view text) {
  std::vector<SheetEntry> entries;
  for (const char delimiter : {',', ';', '\t'}) {
    const std::vector<SheetRow> rows = parse_sheet(text, delimiter);
    if (rows.empty()) break;
    const auto id = find_column(rows[0], "canvasuserid");
    const auto group = find_column(rows[0], "groupname");
    if (!id || !group) continue;
    require_table_size(rows[0], rows.size() - 1);
    const Export table{.kind = Export::Kind::canvas_gradebook,
                       .id = *id,
                       .name = find_column(rows[0], "name"),
                       .login = find_column(rows[0], "loginid")};
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
      row->require_closed_quotes();
      if (table.id_in(*row).empty()) continue;
      entries.push_back(
          {{table.name ? table.name_in(*row) : "", row->cell(table.login), table.id_in(*row)},
           row->cell(group)});
    }
    break;
  }
  return entries;
}

}  // namespace

void read_status(const std::string& cell, SheetEntry& entry) {
  if (cell.empty()) return;
  static const std::map<std::string, WorkStatus> known{
      {"submittedforgrading", WorkStatus::submitted},
      {"draftnotsubmitted", WorkStatus::draft},
      {"nosubmission", WorkStatus::missing},
      {"reopened", WorkStatus::draft}};
  const auto found = std::ranges::find_if(known, [letters = letters_of(cell)](auto& status) {
    return letters.starts_with(status.first);
  });
  entry.status = found != known.end() ? found->second : WorkStatus::unclear;
  entry.status_text = harmless_line(preview(cell, 100));
  if (entry.status == WorkStatus::unclear) return;
  const std::vector<std::string> words = plain_words(cell);
  entry.late_by = lateness_in(words);
  entry.has_extension = std::ranges::count(words, "extension") > 0;
}

SubmissionSheet::SubmissionSheet(std::string_view bytes, const std::string& file,
                                 const ClassWork& download) {
  if (std::ssize(bytes) > sheet_limit) {
    throw TooLarge("{}: a sheet may have at most {}", file, format_bytes(sheet_limit));
  }
  try {
    read(decode_sheet(bytes, "").text, download);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file, harmless_line(error.what()));
  }
}

void SubmissionSheet::read(std::string_view text, const ClassWork& download) {
  const std::vector<Identity>& senders = download.senders;
  for (const Identity& sender : senders) {
    if (!sender.name.empty()) ++senders_by_name_[group_key(sender.name)];
  }
  const std::optional<Export> table = find_export(text);
  entries_ = table ? exported_entries(*table, senders_by_name_) : roster_entries(text);
  is_moodles_ = table && table->kind == Export::Kind::moodle_worksheet;
  if (entries_.empty() || is_moodles_ != (download.platform == "Moodle")) {
    throw InputError(
        "a {} download goes with {}, as CSV with a row for each student", download.platform,
        download.platform == "Moodle" ? "the assignment's grading worksheet"
                                      : "the gradebook, or the roster of the assignment's groups");
  }
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const SheetEntry& entry = entries_[i];
    if (!by_id_.emplace(entry.student.id, i).second) {
      throw InputError("two rows have the id {}", entry.student.id);
    }
    if (!entry.group.empty()) by_group_.emplace(group_key(entry.group), i);
  }
  const auto is_listed = [&](const Identity& sender) {
    return by_id_.contains(sender.id) || by_group_.contains(group_key(sender.name)) ||
           (!is_moodles_ && sender.name.empty());
  };
  if (std::ranges::none_of(senders, is_listed)) {
    throw InputError("it lists nobody who is in the download; is it another assignment's?");
  }
  read_foreign_statuses(senders);
}

/// Moodle's words for a draft have brackets, and those for lateness have numbers.
void SubmissionSheet::read_foreign_statuses(const std::vector<Identity>& senders) {
  const auto is_plain = [](const SheetEntry& entry) {
    const std::string text = caseless(entry.status_text);
    return entry.status == WorkStatus::unclear && text.find_first_of("(0123456789") == text.npos;
  };
  std::map<std::string, int> uses;
  for (const Identity& sender : senders) {
    for (const SheetEntry& entry : rows_of(sender).entries) {
      if (is_plain(entry)) ++uses[first_part(entry.status_text)];
    }
  }
  const auto usual = std::ranges::max_element(uses, {}, [](auto& use) { return use.second; });
  const auto is_as_usual = [&](auto& use) { return use.second == usual->second; };
  const bool is_english = std::ranges::count(entries_, WorkStatus::submitted, &SheetEntry::status);
  if (is_english || std::ranges::count_if(uses, is_as_usual) != 1) return;
  for (SheetEntry& entry : entries_) {
    if (is_plain(entry) && first_part(entry.status_text) == usual->first)
      entry.status = WorkStatus::submitted;
  }
  note_ = fmt::format("The sheet is not in English. \"{}\" is taken to mean handed in on time.",
                      usual->first);
}

SubmissionSheet::Rows SubmissionSheet::rows_of(const Identity& sender) const {
  const std::string key = group_key(sender.name);
  Rows group{.is_group = true};
  const auto [first, last] = by_group_.equal_range(key);
  for (auto member = first; member != last; ++member)
    group.entries.push_back(entries_[member->second]);
  const auto row = by_id_.find(sender.id);
  // Moodle gives a group's own id, and Canvas that of a member.
  const bool is_in_it = row != by_id_.end() && group_key(entries_[row->second].group) == key;
  if (!group.entries.empty() && (is_moodles_ || is_in_it)) {
    const auto is_other = [&](auto& entry) { return entry.group != group.entries[0].group; };
    if (senders_by_name_.at(key) == 1 && std::ranges::none_of(group.entries, is_other))
      return group;
    return {.doubt = "two groups have this name"};
  }
  if (is_moodles_ && !by_group_.empty())
    return {.doubt = "the sheet has no group of this name", .is_unlisted = true};
  if (!is_moodles_ && sender.name.empty()) return {};
  if (row == by_id_.end())
    return {.doubt = "the sheet has no row with this id", .is_unlisted = true};
  const SheetEntry& entry = entries_[row->second];
  if (names_agree(sender.name, entry.student.name)) return {{entry}};
  return {.doubt = fmt::format("in the sheet this is the id of {}, so it may be a group's",
                               harmless_line(entry.student.name))};
}

}  // namespace grader::lms
