#include "contest/event.hpp"

#include <algorithm>
#include <chrono>
#include <span>

#include "base/time.hpp"

namespace grader {
namespace {

/// Takes the later of the two times, since the event's may have been moved past someone's own.
void postpone(std::optional<Timestamp>& time, std::optional<Timestamp> own) {
  if (time && own) time = std::max(*time, *own);
}

void take_section_times(const Event& event, PersonId member, bool with_opening, Window& window) {
  if (!event.sections || event.section_times.empty()) return;
  const auto names = event.sections->find(member);
  if (names == event.sections->end()) return;
  std::optional<Timestamp> opens;
  for (const std::string& name : names->second) {
    const auto times = event.section_times.find(name);
    if (times == event.section_times.end()) continue;
    const Window& own = times->second;
    if (own.opens) opens = std::min(opens.value_or(*own.opens), *own.opens);
    postpone(window.due, own.due);
    postpone(window.closes, own.closes);
  }
  if (with_opening && opens) window.opens = opens;
}

void take_own_clock(const Event& event, PersonId person, Duration usual, Window& window) {
  if (const auto own = event.sittings.find(person); own != event.sittings.end()) {
    const Duration allowed = own->second.allowed(usual);
    const auto end_by = [&](Timestamp end) {
      window.due = std::min(window.due.value_or(end), end);
    };
    // Extra time would be of no use if the assignment's own end cut it short.
    if (window.due && allowed > usual)
      *window.due += std::chrono::ceil<Timestamp::duration>(allowed - usual);
    const Sitting& sitting = own->second;
    if (sitting.started) {
      // A later opening time must not shut out someone who has started.
      window.opens = std::min(window.opens, sitting.started);
      end_by(*sitting.started + std::chrono::ceil<Timestamp::duration>(allowed));
    }
    if (sitting.finished) end_by(*sitting.finished);
  }
  window.closes = window.due;
}

Window own_window(const Event& event, Window window, PersonId person, bool with_extensions) {
  if (!window.due) window.due = window.closes;
  const auto team = event.teams.find(person);
  for (const PersonId mate : team == event.teams.end() ? std::span<const PersonId>(&person, 1)
                                                       : std::span(team->second.people)) {
    take_section_times(event, mate, mate == person, window);
    const auto own = with_extensions ? event.extensions.find(mate) : event.extensions.end();
    if (own == event.extensions.end()) continue;
    postpone(window.due, own->second);
    const auto kept = event.kept_closing_times.find(mate);
    if (kept != event.kept_closing_times.end()) postpone(window.closes, kept->second);
  }
  postpone(window.closes, window.due);
  if (event.policy.duration) take_own_clock(event, person, *event.policy.duration, window);
  return window;
}

}  // namespace

std::int64_t Window::days_late(Timestamp time) const {
  if (!due) return 0;
  const std::int64_t days = days_begun(*due, time, calendar.zone);
  if (days == 0 || !calendar.since || time > *calendar.since) return days;
  return std::min<std::int64_t>(days, std::chrono::ceil<std::chrono::days>(time - *due).count());
}

Window window_for(const Event& event, PersonId person) {
  return own_window(event, event.window, person, true);
}

Window window_for(const Event& event, const EventProblem& problem, PersonId person) {
  Window window = event.window;
  if (problem.window.opens) window.opens = problem.window.opens;
  if (problem.window.due) window.due = problem.window.due;
  return own_window(event, std::move(window), person, true);
}

Window usual_window_for(const Event& event, PersonId person) {
  return own_window(event, event.window, person, false);
}

double penalty_for(const Policy& policy, std::int64_t days) {
  return std::clamp(static_cast<double>(days) * policy.late_penalty.value_or(100), 0.0, 100.0);
}

double penalty_at(const Policy& policy, const Window& window, Timestamp time, int late_days) {
  return window.has_closed(time) ? 100 : penalty_for(policy, window.days_late(time) - late_days);
}

Duration Sitting::allowed(Duration usual) const {
  return scaled(usual, time_factor) + extra;
}

bool Policy::takes(const std::string& language) const {
  return languages.empty() || std::ranges::count(languages, language) > 0;
}

Participant Event::participant_of(PersonId person) const {
  const auto team = teams.find(person);
  return team == teams.end() ? Participant{.people = {person}} : team->second;
}

bool Event::is_extended(PersonId person) const {
  const auto has_one = [&](PersonId mate) { return extensions.contains(mate); };
  const auto team = teams.find(person);
  return team == teams.end() ? has_one(person) : std::ranges::any_of(team->second.people, has_one);
}

bool uses_try(bool struck, std::optional<Verdict> verdict) {
  return !struck && verdict != Verdict::compile_error && verdict != Verdict::judge_error;
}

}  // namespace grader
