#include "base/time.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include <cctz/civil_time.h>
#include <cctz/time_zone.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

using Milliseconds = Timestamp::duration;

constexpr Milliseconds rest_of_minute = std::chrono::minutes(1) - Milliseconds(1);

std::optional<cctz::time_zone> find_zone(const std::string& name) {
  if (name.empty() || name == "localtime") return cctz::local_time_zone();
  // The library would open any path.
  const bool is_name = name.size() < 64 && !name.starts_with('/') &&
                       name.find_first_of(std::string_view(".:\0", 3)) == std::string::npos;
  cctz::time_zone zone;
  return is_name && cctz::load_time_zone(name, &zone) ? std::optional(zone) : std::nullopt;
}

cctz::time_zone zone_named(const std::string& name) {
  const auto zone = find_zone(name);
  if (!zone) {
    throw InputError("unknown time zone \"{}\"; use a name such as Europe/Paris",
                     preview(name, 60));
  }
  return *zone;
}

/// Takes the text for UTC unless it has an offset.
std::optional<Timestamp> parse_time_as(const std::string& format, const std::string& text) {
  cctz::time_point<cctz::seconds> whole;
  if (!cctz::parse(format, text, cctz::utc_time_zone(), &whole)) return std::nullopt;
  const auto year = cctz::convert(whole, cctz::utc_time_zone()).year();
  Timestamp time;
  if (year < 1970 || year > 9999 || !cctz::parse(format, text, cctz::utc_time_zone(), &time)) {
    return std::nullopt;
  }
  return time;
}

/// When the zone's clocks show what those of UTC show at `time`.
cctz::time_zone::civil_lookup when_shown(Timestamp time, const cctz::time_zone& zone) {
  return zone.lookup(cctz::convert(time, cctz::utc_time_zone()));
}

Milliseconds fraction_of(Timestamp time) {
  return time - std::chrono::floor<std::chrono::seconds>(time);
}

Timestamp moved(Timestamp time, Duration span, const cctz::time_zone& from,
                const cctz::time_zone& to) {
  if (span == Duration::zero() && from == to) return time;
  const auto moment =
      to.lookup(cctz::convert(time, from) + std::chrono::floor<std::chrono::seconds>(span).count());
  return std::max(moment.pre, moment.post) + fraction_of(time);
}

}  // namespace

std::string format_instant(Timestamp time) {
  return cctz::format("%Y-%m-%dT%H:%M:%E3SZ", time, cctz::utc_time_zone());
}

std::string format_local(Timestamp time, const std::string& zone) {
  return cctz::format("%Y-%m-%d %H:%M %Z", time, zone_named(zone));
}

std::string format_with_offset(Timestamp time, const std::string& zone) {
  return cctz::format("%Y-%m-%dT%H:%M:%E3S%Ez", time, zone_named(zone));
}

std::string format_due(Timestamp due) {
  const Timestamp minute = std::chrono::floor<std::chrono::minutes>(due);
  return format_timestamp(due == minute + rest_of_minute ? minute : due);
}

std::optional<Timestamp> parse_time(std::string_view text, const std::string& zone) {
  if (text != trimmed(text)) return std::nullopt;
  const std::string spelled = replaced(text, " ", "T");
  for (const std::string local : {"%Y-%m-%dT%H:%M:%E*S", "%Y-%m-%dT%H:%M"}) {
    if (const auto time = parse_time_as(local + "%Ez", spelled)) return time;
    const auto shown = parse_time_as(local, spelled);
    if (!shown) continue;
    const auto moment = when_shown(*shown, zone_named(zone));
    if (moment.kind == cctz::time_zone::civil_lookup::UNIQUE)
      return moment.pre + fraction_of(*shown);
    throw InputError(
        "the clocks of {} change, and {} {}; choose another time, or in a command state its "
        "offset, as in +01:00",
        zone_name(zone), text,
        moment.kind == cctz::time_zone::civil_lookup::SKIPPED ? "does not occur" : "occurs twice");
  }
  return std::nullopt;
}

std::optional<Timestamp> parse_due(std::string_view text, const std::string& zone) {
  const auto time = parse_time(text, zone);
  if (!time) return std::nullopt;
  const std::size_t after_minutes = text.find_first_not_of("0123456789", text.find(':') + 1);
  const bool has_seconds = after_minutes != std::string_view::npos && text[after_minutes] == ':';
  return has_seconds ? *time : *time + rest_of_minute;
}

std::optional<Duration> parse_span(std::string_view text) {
  using namespace std::chrono;
  constexpr std::array<std::pair<char, Duration>, 5> units{
      {{'w', weeks(1)}, {'d', days(1)}, {'h', hours(1)}, {'m', minutes(1)}, {'s', seconds(1)}}};
  const int sign = text.starts_with('-') ? -1 : 1;
  if (sign < 0) text.remove_prefix(1);
  double total = 0;
  // Each unit comes at most once, the largest first, as in 1h30m.
  for (const auto& [letter, unit] : units) {
    const std::size_t end = text.find(letter);
    if (end == std::string_view::npos) continue;
    const std::string_view digits = trimmed(text.substr(0, end));
    double count = 0;
    const auto read =
        std::from_chars(digits.begin(), digits.end(), count, std::chars_format::fixed);
    if (read.ec != std::errc() || read.ptr != digits.end() || digits.starts_with('-'))
      return std::nullopt;
    total += count * static_cast<double>(unit.count());
    text.remove_prefix(end + 1);
    if (!trimmed(text).empty()) continue;
    if (!(total <= static_cast<double>(Duration(years(100)).count()))) return std::nullopt;
    return sign * Duration(std::llround(total));
  }
  return std::nullopt;
}

Timestamp shifted(Timestamp time, Duration span, const std::string& zone) {
  const cctz::time_zone clocks = zone_named(zone);
  return moved(time, span, clocks, clocks);
}

Timestamp rezoned(Timestamp time, const std::string& from, const std::string& to) {
  return moved(time, {}, zone_named(from), zone_named(to));
}

std::int64_t days_begun(Timestamp start, Timestamp time, const std::string& zone) {
  if (time <= start) return 0;
  const cctz::time_zone clocks = zone_named(zone);
  // No zone's clocks have moved by more than a day.
  auto days = std::max(std::chrono::floor<std::chrono::days>(time - start) - std::chrono::days(1),
                       std::chrono::days(1));
  while (time > moved(start, days, clocks, clocks)) ++days;
  return days.count();
}

void require_zone(const std::string& zone) {
  if (!zone.empty()) zone_named(zone);
}

std::string zone_name(const std::string& zone) {
  if (!zone.empty()) return zone;
  std::error_code no_link;
  const char* chosen = std::getenv("TZ");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  const std::string path = chosen != nullptr
                               ? chosen
                               : std::filesystem::read_symlink("/etc/localtime", no_link).string();
  constexpr std::string_view folder = "zoneinfo/";
  const std::size_t at = path.rfind(folder);
  const std::string name =
      path.substr(at != std::string::npos ? at + folder.size() : (path.starts_with(':') ? 1 : 0));
  if (name.empty() || !find_zone(name)) return "localtime";
  return name == "Etc/UTC" ? "UTC" : name;
}

}  // namespace grader
