#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::lms {

/// Someone as a list, a download or a gradebook names them. Any field may be empty.
struct Identity {
  std::string name;  ///< The full name.
  std::string login;
  std::string id;  ///< In the learning platform.
  std::string email;

  /// "Ada King (4711)".
  std::string shown() const;
  bool operator==(const Identity&) const = default;
};

struct ListedPerson : Identity {
  int row = 0;
  std::string user_name;  ///< The name that the list gives their account.
  bool may_be_staff = false;
  std::optional<std::vector<std::string>> sections;  ///< Missing if the list has no such column.
};

struct PassedRow {
  int row = 0;
  std::string text;
  std::string reason;
  bool by_name_alone = false;  ///< It may be someone with an account, or their namesake.
};

struct ClassList {
  /// A worksheet's ids hold for one assignment, and a list of participants has the teachers too.
  enum class Source { other, moodle_worksheet, anonymous_worksheet, moodle_participants };

  std::string encoding;  ///< The encoding that the file was read in.
  std::vector<ListedPerson> people;
  std::vector<PassedRow> passed_over;  ///< All other rows but empty ones and the headings.
  std::vector<std::string> notes;
  Source source = Source::other;
};

struct SheetOptions {
  std::string column;    ///< A heading or, in a class list with none, a number.
  std::string encoding;  ///< By default, encoding_of() the file.
};

/// Reads a class list as a spreadsheet or a learning platform saves it, or a person types it. The
/// user names are in `options.column` or, by default, in a column that is known by its heading.
/// What is ambiguous is an InputError that names `file` and the row.
ClassList read_class_list(std::string_view bytes, const std::string& file,
                          const SheetOptions& options = {});

}  // namespace grader::lms
