#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lms/class_list.hpp"

namespace grader::lms {

/// What a learning platform's name for a file or folder of its download says.
struct EntryName {
  std::string platform;  ///< "Moodle", "Canvas", "Blackboard" or "Brightspace".
  Identity sender;       ///< With no name if the marking is anonymous.
  std::string file;      ///< The student's own name for it. Empty for a folder or a receipt.
  std::string attempt;   ///< Its time as the platform writes it, if it does.
  std::string time;      ///< That in ISO 8601 with no zone, if it can be read.
  bool late = false;
  std::int64_t upload = 0;      ///< Canvas numbers the files in the order of their upload.
  bool is_typed = false;        ///< An HTML page of what the student typed into a text box.
  std::string second_id;        ///< Brightspace gives two numbers.
  std::string title_and_login;  ///< Blackboard joins them with "_", which both may hold.
};

/// Returns nothing if the name has no platform's form.
std::optional<EntryName> parse_entry_name(const std::string& name);

/// The name and login in the receipt that Blackboard adds to each attempt. Empty if it has none.
Identity sender_in_receipt(const std::string& text);

using LoginTest = std::function<bool(const std::string&)>;

/// Fills in `logins`, which maps each EntryName::title_and_login to the login in it. Those that a
/// receipt gave are there already. A text stays whole if it could end in either of two logins that
/// pass `is_known`.
void find_blackboard_logins(std::map<std::string, std::string>& logins, const LoginTest& is_known);

/// Returns the names that a file may have had before Canvas renamed it, as it does when a name is
/// uploaded again: "a-1-2.py" gives "a-1.py" and then "a.py". After some uploads Canvas adds a UUID
/// in place of a number.
std::vector<std::string> names_before_upload(const std::string& file);

}  // namespace grader::lms
