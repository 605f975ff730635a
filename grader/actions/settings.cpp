#include "actions/settings.hpp"

#include <cmath>
#include <optional>
#include <utility>

#include "actions/exams.hpp"
#include "actions/marking.hpp"
#include "app/contests/contests.hpp"
#include "app/courses/exams/addresses.hpp"
#include "app/courses/rules/categories.hpp"
#include "app/problems/problems.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "model/codec.hpp"
#include "model/json.hpp"
#include "report/json_values.hpp"

namespace grader::actions {
namespace {

using Text = const std::string&;

template <typename Value>
void set_or_clear(std::optional<Value>& value, Text text, const auto& read) {
  value = app::is_none(text) ? std::nullopt : std::optional<Value>(read());
}

Field::Choices feedback_levels(const Config& /*config*/) {
  return {{"", "As each problem says"},
          {"full", "Everything, hidden tests too"},
          {"samples", "Each test's verdict; data of the samples only"},
          {"verdict", "The verdict and score only"}};
}

Field::Choices counts_choices(const Config& /*config*/) {
  return {{"best", "The best submission"}, {"last", "The last submission"}};
}

Field::Choices language_choices(const Config& config) {
  Field::Choices choices;
  choices.reserve(config.languages.size());
  for (const Language& language : config.languages)
    choices.emplace_back(language.id, language.name);
  return choices;
}

Feedback typed_feedback(Text text) {
  const auto* found = std::ranges::find(feedback_names, lowercase(trimmed(text)));
  if (found != feedback_names.end()) return static_cast<Feedback>(found - feedback_names.begin());
  throw InputError("the feedback must be full, samples or verdict, not \"{}\"", preview(text, 60));
}

int typed_tries(Text text) {
  const double tries = app::typed_number(text, "the number of tries", 1, 10'000);
  if (tries != std::floor(tries)) throw InputError("the number of tries must be whole");
  return static_cast<int>(tries);
}

auto& policy_of(IsOrIsConst<Assignment> auto& assignment) {
  return assignment.event.policy;
}

auto& policy_of(IsOrIsConst<Contest> auto& contest) {
  return contest.policy;
}

/// Adds the settings that assignments and contests share to those of one of them.
template <typename Thing>
Settings<Thing> with_shared_settings(Settings<Thing> settings) {
  settings.insert(settings.begin() + 1, {{"title", "--title T", "As students read it"},
                                         [](const Caller&, Thing& thing, Text text) {
                                           thing.title =
                                               harmless_line(app::typed_text(text, "a title", 200));
                                         },
                                         [](const Thing& thing) { return thing.title; }});
  settings.push_back(
      {{"feedback", "--feedback LEVEL", "full, samples or verdict; none for each problem's own",
        Type::text, false, true, "Reports show", feedback_levels},
       [](const Caller&, Thing& thing, Text text) {
         set_or_clear(policy_of(thing).feedback, text, [&] { return typed_feedback(text); });
       },
       [](const Thing& thing) {
         const auto& level = policy_of(thing).feedback;
         return level ? Json(feedback_names.at(static_cast<std::size_t>(*level))) : Json();
       }});
  settings.push_back(
      {{"tries", "--tries N", "Submissions for each student or team, and problem", Type::integer,
        false, true, "Submissions for each problem; empty for any number"},
       [](const Caller&, Thing& thing, Text text) {
         set_or_clear(policy_of(thing).tries, text, [&] { return typed_tries(text); });
       },
       [](const Thing& thing) {
         return policy_of(thing).tries ? Json(*policy_of(thing).tries) : Json();
       }});
  settings.push_back(
      {{"languages", "--languages IDS", "Those that it takes, such as cpp,python3; none for any",
        Type::list, false, true, "Languages. With none ticked, it takes all.", language_choices},
       [](const Caller& caller, Thing& thing, Text text) {
         policy_of(thing).languages.clear();
         for (Text id : words_of(app::is_none(text) ? "" : replaced(text, ",", " "))) {
           policy_of(thing).languages.push_back(caller.config().language(id).id);
         }
       },
       [](const Thing& thing) { return policy_of(thing).languages; }});
  return settings;
}

std::vector<std::string> typed_problems(Text text) {
  if (trimmed(text).empty()) throw InputError("choose at least one problem");
  return words_of(text);
}

/// A problem keeps the points that it had when it was added, so that editing it for another term
/// changes no earlier grade.
void set_assigned(const Caller& caller, Assignment& assignment, Text text) {
  constexpr std::size_t most = 200;
  const std::vector<std::string> words = typed_problems(text);
  if (words.size() > most) throw TooLarge("an assignment may have at most {} problems", most);
  const std::vector<EventProblem> before = std::exchange(assignment.event.problems, {});
  for (Text word : words) {
    const std::string id = word.substr(0, word.find('='));
    const auto known = std::ranges::find(before, id, &EventProblem::id);
    double worth = known != before.end() ? known->points : app::find_problem(caller, id)->points;
    if (id != word)
      worth = app::typed_number(word.substr(id.size() + 1), "the points of " + id, 0, 1e6);
    assignment.event.problems.push_back({id, worth});
  }
}

Duration typed_duration(Text text) {
  using namespace std::chrono_literals;
  const Duration duration = app::typed_span(text, "the duration");
  if (duration < 1s || duration > 168h) throw InputError("the duration must be from 1s to 7d");
  return std::chrono::round<std::chrono::seconds>(duration);
}

void set_addresses(const Caller& /*caller*/, Assignment& assignment, Text text) {
  constexpr std::size_t most = 500;
  std::vector<std::string> ranges = words_of(app::is_none(text) ? "" : replaced(text, ",", " "));
  if (ranges.size() > most) throw TooLarge("an exam may have at most {} ranges of addresses", most);
  std::ranges::transform(ranges, ranges.begin(), app::typed_address_range);
  assignment.event.policy.addresses = std::move(ranges);
}

Setting<Contest> span_setting(Field field, ContestTime Contest::*part) {
  const std::string what = "the " + field.key;
  return {std::move(field),
          [=](const Caller&, Contest& contest, Text text) {
            const bool is_zero = app::is_none(text) || trimmed(text) == "0";
            contest.*part =
                is_zero ? ContestTime()
                        : std::chrono::duration_cast<ContestTime>(app::typed_span(text, what));
            if (contest.*part < ContestTime::zero())
              throw InputError("{} cannot be negative", what);
          },
          [=](const Contest& contest) { return format_span(contest.*part); }};
}

/// A choice between two words, which stand for the values 0 and 1.
template <typename Value>
Setting<Contest> choice_setting(Field field, Value Contest::*part, const Field::Choices& choices) {
  const std::string what = "the " + field.key;
  field.choices = [=](const Config&) { return choices; };
  return {std::move(field),
          [=](const Caller&, Contest& contest, Text text) {
            const std::string word = lowercase(trimmed(text));
            if (word != choices[0].first && word != choices[1].first) {
              throw InputError("{} must be {} or {}, not \"{}\"", what, choices[0].first,
                               choices[1].first, preview(text, 60));
            }
            contest.*part = static_cast<Value>(word == choices[1].first);
          },
          [=](const Contest& contest) {
            return choices[static_cast<std::size_t>(contest.*part)].first;
          }};
}

}  // namespace

const Settings<Assignment>& assignment_settings() {
  static const auto settings = with_shared_settings<Assignment>({
      {{"problems", "PROBLEM", "Each an id, or ID=POINTS", Type::list, true},
       set_assigned,
       [](const Assignment& assignment) {
         Json words = Json::array();
         for (const EventProblem& problem : assignment.event.problems)
           words.push_back(fmt::format("{}={}", problem.id, problem.points));
         return words;
       }},
      {{"opens", "--opens TIME", "Before this, students see nothing of it", Type::time, false, true,
        "Opens"},
       [](const Caller& caller, Assignment& assignment, Text text) {
         set_or_clear(assignment.event.window.opens, text, [&] {
           return app::typed_time(caller, text, "the opening time",
                                  assignment.course.calendar.zone);
         });
       },
       [](const Assignment& assignment) { return nullable_time(assignment.event.window.opens); }},
      {{"due", "--due TIME", "Such as 2026-03-01T23:59, which lasts through that minute",
        Type::time, false, true, "Due"},
       [](const Caller& caller, Assignment& assignment, Text text) {
         auto& due = assignment.event.window.due;
         due = app::typed_due(caller, text, "the due time", due, assignment.course.calendar.zone);
       },
       [](const Assignment& assignment) { return nullable_due(assignment.event.window.due); }},
      {{"late_penalty", "--late-penalty PERCENT",
        "For each day begun; without it, late work earns nothing", Type::number, false, true,
        "Percent lost for each late day; empty for all"},
       [](const Caller&, Assignment& assignment, Text text) {
         set_or_clear(assignment.event.policy.late_penalty, text, [&] {
           return app::typed_number(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)),
                                    "the late penalty", 0, 100);
         });
       },
       [](const Assignment& assignment) {
         const auto& penalty = assignment.event.policy.late_penalty;
         return penalty ? json_number(*penalty) : Json();
       }},
      {{"closes", "--closes TIME", "After this, no work is taken or counts", Type::time, false,
        true, "Takes no work after"},
       [](const Caller& caller, Assignment& assignment, Text text) {
         auto& closes = assignment.event.window.closes;
         closes = app::typed_due(caller, text, "the closing time", closes,
                                 assignment.course.calendar.zone);
       },
       [](const Assignment& assignment) { return nullable_due(assignment.event.window.closes); }},
      {{"counts", "--counts WHICH", "The best submission, which is the default, or the last",
        Type::text, false, true, "What counts", counts_choices},
       [](const Caller&, Assignment& assignment, Text text) {
         const std::string word = lowercase(trimmed(text));
         if (word != "best" && word != "last" && !app::is_none(word))
           throw InputError("what counts must be best or last, not \"{}\"", preview(text, 60));
         assignment.event.policy.counts = word == "last" ? Counts::last : Counts::best;
       },
       [](const Assignment& assignment) {
         return assignment.event.policy.counts == Counts::last ? "last" : "best";
       }},
      {{"category", "--category NAME", "One of the course's; see `course category`", Type::text,
        false, true, "Category"},
       [](const Caller&, Assignment& assignment, Text text) {
         assignment.event.policy.category =
             app::is_none(text) ? "" : app::category_named(assignment.course, text);
       },
       [](const Assignment& assignment) {
         return nullable_text(assignment.event.policy.category);
       }},
      {{"team_size", "--team-size N", "Students may invite partners, up to so many in a team",
        Type::integer, false, true, "Students in a team, at most; empty for no teams"},
       [](const Caller&, Assignment& assignment, Text text) {
         const double size =
             app::is_none(text) ? 1 : app::typed_number(text, "the team size", 1, 100);
         if (size != std::floor(size)) throw InputError("the team size must be whole");
         assignment.event.policy.team_size = static_cast<int>(size);
       },
       [](const Assignment& assignment) {
         const int size = assignment.event.policy.team_size;
         return size > 1 ? Json(size) : Json();
       }},
      {{"duration", "--duration SPAN",
        "Makes it an exam, which lasts so long from each student's start", Type::text, false, true,
        "Timed exam: how long each has, such as 90m"},
       [](const Caller&, Assignment& assignment, Text text) {
         set_or_clear(assignment.event.policy.duration, text, [&] { return typed_duration(text); });
       },
       [](const Assignment& assignment) {
         const auto& duration = assignment.event.policy.duration;
         return duration ? Json(span_text(*duration)) : Json();
       }},
      {{"from", "--from CIDR", "A range of addresses that an exam can be sat from; none for any",
        Type::list, false, true, "Sat only from, such as 192.0.2.0/24"},
       set_addresses,
       [](const Assignment& assignment) { return assignment.event.policy.addresses; }},
      rubric_setting(),
  });
  return settings;
}

const Settings<Contest>& contest_settings() {
  static const auto settings = with_shared_settings<Contest>({
      {{"problems", "PROBLEM", "Each an id, or LABEL=ID; A, B, … by default", Type::list, true},
       [](const Caller& caller, Contest& contest, Text text) {
         app::set_problems(caller, typed_problems(text), contest);
       },
       [](const Contest& contest) {
         Json words = Json::array();
         for (const ContestProblem& problem : contest.problems)
           words.push_back(problem.label + '=' + problem.id);
         return words;
       }},
      {{"start", "--start TIME", "Such as 2026-03-01T10:00, or now", Type::time, true, true,
        "Starts"},
       [](const Caller& caller, Contest& contest, Text text) {
         contest.start = app::typed_time(caller, text, "the start");
       },
       [](const Contest& contest) { return format_instant(contest.start); }},
      span_setting(
          {"duration", "--duration SPAN", "Such as 5h or 90m", Type::text, true, true, "Lasts"},
          &Contest::length),
      span_setting({.key = "freeze",
                    .usage = "--freeze SPAN",
                    .help = "The last part, whose verdicts the board hides",
                    .label = "Frozen for the last"},
                   &Contest::freeze),
      choice_setting({.key = "rules",
                      .usage = "--rules RULES",
                      .help = "icpc, the default, or ioi",
                      .label = "Rules"},
                     &Contest::rules,
                     {{"icpc", "ICPC: solved, then time"}, {"ioi", "IOI: the best on each group"}}),
      span_setting({.key = "penalty",
                    .usage = "--penalty SPAN",
                    .help = "For each failed try; 20m by default",
                    .label = "ICPC penalty"},
                   &Contest::penalty),
      choice_setting({.key = "entry",
                      .usage = "--entry KIND",
                      .help = "invitation, the default, or open",
                      .label = "Who takes part"},
                     &Contest::open,
                     {{"invitation", "Those invited"}, {"open", "Anyone with an account"}}),
  });
  return settings;
}

}  // namespace grader::actions
