#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/units.hpp"

// A `zone` is a name such as "Europe/Paris", or empty for the machine's own. One that does not
// exist is an InputError.

namespace grader {

/// "2026-03-01T09:30:00.250Z". format_timestamp() leaves the fraction out.
std::string format_instant(Timestamp time);

/// "2026-03-01 10:30 CET"
std::string format_local(Timestamp time, const std::string& zone);

/// "2026-03-01T10:30:00.250+01:00"
std::string format_with_offset(Timestamp time, const std::string& zone);

/// Like format_timestamp(), but writes a deadline at the very end of a minute as that minute, which
/// is how it was typed.
std::string format_due(Timestamp due);

/// Reads ISO 8601, such as "2026-03-01T09:30" or "2026-03-01T09:30:00.250+01:00". A time with no
/// offset is in `zone`. Nothing for any other text, a day that does not exist, or a year before
/// 1970. Throws InputError for a time that the zone's clocks skip or show twice.
std::optional<Timestamp> parse_time(std::string_view text, const std::string& zone = "UTC");

/// Reads a deadline, and returns the last moment that is on time. For a text with no seconds, that
/// is the end of the minute.
std::optional<Timestamp> parse_due(std::string_view text, const std::string& zone);

/// Reads "90m", "1h30m", "1.5h", "2d" or "26w", which may start with a minus sign.
std::optional<Duration> parse_span(std::string_view text);

/// The moment at which the zone's clocks show `span` more, so that 23:59 stays 23:59 in summer.
/// If they skip that time or show it twice, it is the later of the two that could be meant.
Timestamp shifted(Timestamp time, Duration span, const std::string& zone);

/// The moment at which the clocks of `to` show what those of `from` show at `time`.
Timestamp rezoned(Timestamp time, const std::string& from, const std::string& to);

/// The calendar days that have begun since `start`, each of which ends at its time of day.
std::int64_t days_begun(Timestamp start, Timestamp time, const std::string& zone);

/// Throws InputError unless the zone exists. A path is never taken for a zone's name.
void require_zone(const std::string& zone);

/// The zone itself, or the name of the machine's own: "localtime" if it has none.
std::string zone_name(const std::string& zone);

}  // namespace grader
