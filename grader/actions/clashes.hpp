#pragma once

#include <optional>
#include <string>
#include <vector>

#include "actions/action.hpp"
#include "base/error.hpp"

namespace grader::actions {

// A form carries the version of each value that it showed. So saving it can never put back a value
// that someone else has changed since.

inline constexpr const char* version_key = "version";
/// A form that has this value holds times in its course's zone. Any other holds them in UTC.
inline constexpr const char* zone_key = "time_zone";

/// Returns the values as a form shows them, with times cut to the minute, and adds their version.
Values with_version(Values present);

/// Someone else's change came between a page and its form. HTTP 409.
class Overtaken : public InputError {
 public:
  explicit Overtaken(const std::string& message) : InputError("{}", message) {}
};

/// For a change that builds on something which its form shows but does not edit, such as the end
/// of a contest that gets more time. The form sends that as "seen"; a command or a script does not.
Argument<std::optional<std::string>> seen_state();

/// Throws Overtaken, which tells `what_changed`, if the form saw another state than `present`.
void require_seen(const std::optional<std::string>& seen, const std::string& present,
                  const std::string& what_changed);

/// Someone else has changed a value that the form edits, since the form was shown.
class Clash : public Overtaken {
 public:
  struct Change {
    std::string key;
    std::string theirs;
    bool is_disputed = false;  ///< The sender changed it too.
  };

  Clash(std::vector<Change> their_changes, Values both, std::string its_zone);

  std::vector<Change> changes;
  /// What the sender typed, with the other person's changes to the rest and the present version.
  Values merged;
  std::string zone;  ///< The time zone of the form's times.
};

/// Throws Clash if someone else has changed a value since `typed` was shown. Each value that the
/// sender left alone becomes the stored one, so that saving a form does not drop the seconds of a
/// time.
void check_version(const Values& present, Values& typed);

/// Returns the moment if the value is a time with its offset.
std::optional<Timestamp> time_in(const std::string& value);

/// Writes a time for Action::present, in a form whose fields are in `zone`. No time gives "".
std::string time_value(const std::optional<Timestamp>& time, const std::string& zone = "UTC");

/// Returns the value as a form's field shows it: a time loses its seconds and its offset.
std::string in_field(const std::string& value);

}  // namespace grader::actions
