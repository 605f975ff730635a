#include "lms/team_list.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "lms/exports.hpp"
#include "lms/names.hpp"
#include "lms/sheet.hpp"

namespace grader::lms {
namespace {

constexpr std::string_view team_headings =
    "teamname team teams nameofteam mannschaft equipe nomdelequipe equipo squadra команда 队名 "
    "groupname group gruppe";
constexpr std::string_view member_words =
    "member teammember contestant participant player student captain leader mitglied teilnehmer "
    "membre miembro участник 队员";
constexpr std::string_view account_words = "username user login handle account benutzername";
/// Their cells may hold several people.
constexpr std::string_view plural_headings =
    "members teammembers contestants participants players students usernames users logins handles "
    "accounts mitglieder membres miembros участники";

/// What a heading says of the people below it. Only the columns that say most are read.
enum class MemberHeading { none, name, member, account };

MemberHeading member_heading(const std::string& cell) {
  static const auto known = [] {
    std::map<std::string, MemberHeading> all{{"name", MemberHeading::name},
                                             {"fullname", MemberHeading::name}};
    for (const std::string& word : words_of(plural_headings)) all[word] = MemberHeading::member;
    for (const std::string& member : words_of(member_words)) {
      all[member] = all[member + "name"] = MemberHeading::member;
      for (const std::string& account : words_of(account_words))
        all[account] = all[member + account] = all[account + member] = MemberHeading::account;
    }
    return all;
  }();
  std::string key = letters_of(cell.substr(0, cell.find('(')));
  std::erase_if(key, [](char c) { return c >= '0' && c <= '9'; });
  const auto found = known.find(key);
  return found == known.end() ? MemberHeading::none : found->second;
}

struct TeamColumns {
  std::optional<std::size_t> team;
  std::set<std::size_t> members;
};

/// Nothing unless `row` holds headings. "Team 1, user1, user2" does not.
std::optional<TeamColumns> team_columns(const SheetRow& row) {
  TeamColumns columns{find_column(row, team_headings)};
  MemberHeading best = MemberHeading::name;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const MemberHeading heading = member_heading(row.cells[i]);
    if (heading > best) columns.members.clear();
    best = std::max(best, heading);
    if (heading == best) columns.members.insert(i);
  }
  if (columns.members.empty()) return std::nullopt;
  if (columns.team) return columns;
  const bool has_groups = columns.members.size() > 1 || find_column(row, plural_headings);
  if (has_groups) columns.team = find_column(row, "name");
  if (has_groups ? columns.team : find_column(row, fmt::format("{} name", account_words)))
    return columns;
  return std::nullopt;
}

std::vector<std::string> users_in(std::string_view cell) {
  const std::string text = replaced(cell, ";", ",");
  std::vector<std::string> users;
  for (const std::string_view user : split(text, ',')) {
    if (!trimmed(user).empty()) users.emplace_back(trimmed(user));
  }
  return users;
}

/// Collects the teams of a list's rows, and checks that they agree.
class TeamListReader {
 public:
  TeamList read(std::string_view text) {
    std::vector<SheetRow> rows;
    std::size_t headings = 0;
    std::size_t widest = 0;
    std::optional<TeamColumns> columns;
    for (const char delimiter : delimiters) {
      std::vector<SheetRow> parsed = parse_sheet(text, delimiter);
      const std::size_t widest_before = widest;
      for (std::size_t i = 0; i < std::min(parsed.size(), rows_searched_for_headings); ++i) {
        if (parsed[i].filled() <= widest) continue;
        // Read as one cell, "Team, Members" would be the heading "Team members".
        if (parsed[i].filled() == 1 && users_in(parsed[i].shown()).size() > 1) continue;
        if (auto found = team_columns(parsed[i])) {
          columns = std::move(found);
          widest = parsed[i].filled();
          headings = i;
        }
      }
      if (widest > widest_before) rows = std::move(parsed);
    }
    columns ? read_table(rows, headings, *columns) : read_lines(text);
    if (list_.teams.empty()) throw InputError("the list holds no teams");
    return std::move(list_);
  }

 private:
  void read_table(std::span<const SheetRow> rows, std::size_t top, const TeamColumns& columns) {
    const SheetRow& headings = rows[top];
    require_table_size(headings, rows.size() - top - 1);
    for (const SheetRow& row : rows.first(top)) pass_over(row);
    SheetRow unread = headings;
    for (const std::size_t column : columns.members) unread.cells[column].clear();
    if (columns.team) unread.cells[*columns.team].clear();
    if (unread.filled() > 0) list_.notes.push_back("Columns not read: " + unread.shown() + '.');

    const std::size_t last = *columns.members.rbegin();
    const bool is_plural = find_column({.cells = {headings.cells[last]}}, plural_headings) == 0;
    // "Members" may head all the columns up to the next heading.
    std::size_t next = last + 1;
    while (next < headings.cells.size() && headings.cells[next].empty()) ++next;
    if (next == headings.cells.size()) next = std::string::npos;
    for (const SheetRow& row : rows.subspan(top + 1)) {
      if (row.cells == headings.cells) continue;
      if (row.after_gap && row.filled() == 1 && &row == &rows.back() && headings.filled() > 1 &&
          !row.cells[0].empty() && !columns.members.contains(0)) {
        pass_over(row);
        continue;
      }
      std::vector<std::string> users;
      for (std::size_t i = 0; i < row.cells.size(); ++i) {
        if (row.cells[i].empty()) continue;
        if (is_plural && i >= last && i < next) {
          std::ranges::move(users_in(row.cells[i]), std::back_inserter(users));
        } else if (columns.members.contains(i)) {
          users.push_back(row.cells[i]);
        } else if (i >= headings.cells.size()) {
          throw InputError("row {} has more cells than the headings", row.number);
        }
      }
      // Merged cells leave the team's name out of all its rows but the first.
      if (columns.team && columns.members.size() == 1 && row.cell(columns.team).empty()) {
        throw InputError("row {} names no team; fill it in, or add those who compete alone apart",
                         row.number);
      }
      add(row, row.cell(columns.team), std::move(users));
    }
  }

  void read_lines(std::string_view text) {
    std::vector<SheetRow> rows = parse_sheet(text, '\t');
    require_table_size({}, rows.size());
    const SheetRow top{.cells = users_in(rows.empty() ? "" : join(rows[0].cells, ","))};
    const bool has_heading =
        find_column(top, team_headings) && top.cells[0].find(": ") == std::string::npos;
    if (has_heading && top.filled() > 1) {
      throw InputError(
          "no heading in row {} says who is in the team; use \"Members\", \"Member 1\" and so on, "
          "or \"Username\"",
          rows[0].number);
    }
    if (has_heading) rows.erase(rows.begin());
    const bool has_cells = std::ranges::any_of(rows, [](auto& row) { return row.filled() > 1; });
    if (has_cells && !has_heading)
      list_.notes.emplace_back("There are no headings, so the first column names the teams.");
    for (const SheetRow& row : rows) {
      const std::string& first = row.cells[0];
      const std::size_t colon = row.filled() == 1 ? first.rfind(':') : std::string::npos;
      if (colon != std::string::npos) {
        add(row, std::string(trimmed(first.substr(0, colon))), users_in(first.substr(colon + 1)));
      } else if (has_cells) {
        add(row, first.ends_with(':') ? first.substr(0, first.size() - 1) : first,
            users_in(join(std::vector(row.cells.begin() + 1, row.cells.end()), ",")));
      } else {
        add_words(row, has_heading);
      }
    }
  }

  void add_words(const SheetRow& row, bool begins_with_team) {
    std::vector<std::string> words = users_in(join(row.cells, ","));
    if (words.empty()) return;
    if (words.size() == 1 && !begins_with_team) return add(row, "", words);
    const std::string first = words.front();
    words.erase(words.begin());
    if (begins_with_team) return add(row, first, words);
    throw InputError(
        "row {} could be a team, or people who compete alone; write \"{}: {}\", put headings such "
        "as \"Team, Members\" above it, or give each person a line",
        row.number, preview(first, 40), preview(join(words, ", "), 60));
  }

  void add(const SheetRow& row, const std::string& team, std::vector<std::string> users) {
    row.require_closed_quotes();
    if (users.empty()) throw InputError("row {} names no members: {}", row.number, row.shown());
    if (team.empty() && users.size() > 1)
      throw InputError("row {} has several people, and no team's name", row.number);
    if ((team + join(users, "")).find("\uFFFD") != std::string::npos) {
      throw InputError(
          "row {} has a letter that cannot be read; choose another encoding, or save the list as "
          "CSV in UTF-8",
          row.number);
    }
    const Place here{row.number, list_.teams.size(), users.size() == 1};
    const Place& place = team.empty() ? here : teams_.emplace(caseless(team), here).first->second;
    if (place.index == list_.teams.size()) {
      list_.teams.push_back({{}, team.empty() ? std::nullopt : std::optional(team)});
      if (here.is_one_person) note_likeness(team);
    } else if (!place.is_one_person || !here.is_one_person) {
      throw InputError("rows {} and {} both hold a team \"{}\"; rename one, or make them one row",
                       place.row, row.number, preview(team, 100));
    }
    for (std::string& user : users) {
      const auto [earlier, is_new] =
          people_.emplace(caseless(user), Place{row.number, place.index});
      if (is_new) {
        list_.teams[place.index].users.push_back(std::move(user));
      } else if (earlier->second.index != place.index) {
        throw InputError("rows {} and {} both hold \"{}\", who can take part only once",
                         earlier->second.row, row.number, preview(user, 100));
      }
    }
  }

  /// With a row for each person, a slip in a team's name would split the team.
  void note_likeness(const std::string& team) {
    const auto [earlier, is_new] = by_letters_.emplace(letters_of(team), team);
    if (is_new || earlier->first.empty()) return;
    list_.notes.push_back(
        fmt::format(R"("{}" and "{}" are taken as two teams.)", earlier->second, team));
  }

  void pass_over(const SheetRow& row) {
    list_.notes.push_back(fmt::format("Row {} is passed over: {}", row.number, row.shown()));
  }

  struct Place {
    int row = 0;
    std::size_t index = 0;  ///< In TeamList::teams.
    bool is_one_person = false;
  };

  TeamList list_;
  std::map<std::string, Place> teams_;
  std::map<std::string, Place> people_;
  std::map<std::string, std::string> by_letters_;
};

}  // namespace

TeamList read_team_list(std::string_view bytes, const std::string& encoding) {
  if (std::ssize(bytes) > sheet_limit)
    throw TooLarge("a list of teams may have at most {}", format_bytes(sheet_limit));
  SheetText sheet = decode_sheet(bytes, encoding);
  TeamList list = TeamListReader().read(without_fence(std::move(sheet.text)));
  if (sheet.encoding != "UTF-8") list.notes.push_back("It was read as " + sheet.encoding + '.');
  return list;
}

}  // namespace grader::lms
