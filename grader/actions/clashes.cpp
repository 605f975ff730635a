#include "actions/clashes.hpp"

#include <algorithm>
#include <string_view>

#include "actions/arguments.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"
#include "base/time.hpp"

namespace grader::actions {
namespace {

constexpr std::size_t minutes_length = std::string_view("2026-03-01T09:30").size();

/// Browsers send other line ends than they were given.
std::string version_of(const std::string& key, const std::string& value) {
  const std::string text = replaced(in_field(value), "\r\n", "\n");
  return fmt::format("{}:{}", key, Digest().add(trimmed(text)).hex().substr(0, 16));
}

}  // namespace

std::optional<Timestamp> time_in(const std::string& value) {
  const bool has_offset = value.find_first_of("Z+-", minutes_length) != std::string::npos;
  return has_offset ? parse_time(value) : std::nullopt;
}

std::string time_value(const std::optional<Timestamp>& time, const std::string& zone) {
  return time ? format_with_offset(*time, zone) : "";
}

std::string in_field(const std::string& value) {
  return time_in(value) ? value.substr(0, minutes_length) : value;
}

Values with_version(Values present) {
  std::vector<std::string> versions;
  versions.reserve(present.by_key.size());
  for (auto& [key, value] : present.by_key) {
    versions.push_back(version_of(key, value));
    value = in_field(value);
  }
  present.by_key[version_key] = join(versions, " ");
  return present;
}

Argument<std::optional<std::string>> seen_state() {
  return optional_text({.key = "seen", .in_api = false});
}

void require_seen(const std::optional<std::string>& seen, const std::string& present,
                  const std::string& what_changed) {
  if (!seen || *seen == present) return;
  throw Overtaken(fmt::format("nothing was done, because this changed while your page was open: {}",
                              what_changed));
}

Clash::Clash(std::vector<Change> their_changes, Values both, std::string its_zone)
    : Overtaken(
          "someone else changed this while your form was open, so nothing was saved; the "
          "form now holds your changes with theirs, and saving it again applies it"),
      changes(std::move(their_changes)),
      merged(std::move(both)),
      zone(std::move(its_zone)) {}

void check_version(const Values& present, Values& typed) {
  const std::vector<std::string> shown = words_of(typed[version_key]);
  const auto was_shown = [&](const std::string& version) {
    return std::ranges::count(shown, version) > 0;
  };
  std::vector<Clash::Change> changes;
  for (const auto& [key, value] : present.by_key) {
    if (!typed.find(key)) continue;
    const std::string now = version_of(key, value);
    const std::string sent = version_of(key, typed[key]);
    const bool clashes = !shown.empty() && !was_shown(now) && sent != now;
    if (clashes) changes.push_back({key, value, !was_shown(sent)});
    if (sent == now || (clashes && was_shown(sent))) typed.by_key[key] = value;
  }
  if (changes.empty()) return;
  typed.by_key[version_key] = with_version(present)[version_key];
  throw Clash(std::move(changes), typed, present.find(zone_key).value_or("UTC"));
}

}  // namespace grader::actions
