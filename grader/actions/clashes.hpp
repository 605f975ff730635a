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

/// The values with their version, as a form shows them: times to the minute.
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

/// Both have changed the values that a form edits.
class Clash : public Overtaken {
 public:
  struct Change {
    std::string key;
    std::string theirs;
    bool is_disputed = false;  ///< The sender changed it too.
  };

  Clash(std::vector<Change> their_changes, Values both, std::string its_zone);

  std::vector<Change> changes;
  /// What the sender typed, the other's changes to the rest, and the version of now.
  Values merged;
  std::string zone;  ///< That of the form's times.
};

/// Throws Clash. Otherwise each value that still reads as it is stored becomes the stored one, so
/// that saving a form does not drop the seconds of a time.
void check_version(const Values& present, Values& typed);

/// The moment, if the value is a time with its offset.
std::optional<Timestamp> time_in(const std::string& value);

/// A time as the present value of a form whose fields are in `zone`. "" for none.
std::string time_value(const std::optional<Timestamp>& time, const std::string& zone = "UTC");

/// What a field shows of a value.
std::string in_field(const std::string& value);

}  // namespace grader::actions
