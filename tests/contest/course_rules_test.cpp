#include <algorithm>
#include <memory>
#include <random>

#include <gmock/gmock.h>

#include "contest/course.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

constexpr PersonId first_student{1};

Timestamp term_day(double day) {
  return Timestamp(std::chrono::milliseconds(static_cast<std::int64_t>(day * 86'400'000)));
}

/// A course as make_gradebook() takes it.
struct RuledTerm {
  /// Each is due ten days after the one before.
  Event& add(double points, Policy policy = {}) {
    attempts.emplace_back();
    Event& event = assignments.emplace_back().event;
    event = {{{"a", points}},
             {.due = term_day(10.0 * static_cast<double>(assignments.size()))},
             std::move(policy)};
    return event;
  }

  /// For the latest assignment.
  void hand_in(double days_late, double score, PersonId person = first_student,
               const char* problem = "a") {
    attempts.back().push_back({++submissions, person, problem,
                               term_day(10.0 * static_cast<double>(attempts.size()) + days_late),
                               score});
  }

  std::vector<GradeLine> lines(Timestamp now = Timestamp::max()) const {
    std::vector<Assignment> all = assignments;
    for (Assignment& one : all) one.course = course;
    return make_gradebook(course, all, students, attempts, now).lines;
  }

  std::vector<double> points(std::size_t line = 0) const {
    std::vector<double> all;
    const auto graded = lines();
    for (const Standing& row : graded.at(line).assignments) all.push_back(row.total);
    return all;
  }

  Course course;
  std::vector<Assignment> assignments;
  std::vector<std::vector<Attempt>> attempts;
  std::vector<Member> students{{first_student}, {PersonId{2}}, {PersonId{3}}};
  std::int64_t submissions = 0;
};

TEST(CourseRules, TheLastOnTimeCountsAndLaterWorkOnlyIfItEarnsMore) {
  RuledTerm term;
  term.add(10, {.late_penalty = 50, .counts = Counts::last});
  term.hand_in(-2, 100);
  term.hand_in(-1, 20);
  EXPECT_THAT(term.points(), ElementsAre(2));
  term.hand_in(0.5, 60);
  term.hand_in(0.6, 0);
  EXPECT_THAT(term.points(), ElementsAre(3));
}

TEST(CourseRules, ADraftThatWasHandedInAtTheEndNeverLowersTheLast) {
  RuledTerm term;
  term.add(10, {.counts = Counts::last}).handed_in_drafts = {2, 3};
  term.hand_in(-2, 50);
  term.hand_in(-1, 20);
  EXPECT_THAT(term.points(), ElementsAre(5));
  term.hand_in(0, 70);
  EXPECT_THAT(term.points(), ElementsAre(7));
}

TEST(CourseRules, NothingCountsAfterClosingButInAnExtension) {
  RuledTerm term;
  term.course.rules.late_days = 5;
  Event& event = term.add(10, {.late_penalty = 0});
  event.window.closes = term_day(11);
  term.hand_in(1.5, 100);
  EXPECT_THAT(term.points(), ElementsAre(0));
  EXPECT_EQ(term.lines()[0].late_days_left, 5);
  event.extensions[first_student] = term_day(12);
  EXPECT_THAT(term.points(), ElementsAre(10));
}

TEST(CourseRules, LateDaysGoInOrderOfDueTimeAndOnlyWhereTheyRaisePoints) {
  RuledTerm term;
  term.course.rules.late_days = 2;
  term.add(10);
  term.hand_in(2.5, 100);  // Too late for two days to help.
  term.add(10);
  term.hand_in(-1, 100);
  term.hand_in(0.5, 100);  // No better.
  term.add(10);
  term.hand_in(1.5, 100);
  term.add(50);
  term.hand_in(1.5, 100);
  EXPECT_THAT(term.points(), ElementsAre(0, 10, 10, 0));

  std::ranges::reverse(term.assignments);
  std::ranges::reverse(term.attempts);
  EXPECT_THAT(term.points(), ElementsAre(0, 10, 10, 0));
}

TEST(CourseRules, ASecondLateDayDoesNotTakeTheFirstFromALargerAssignment) {
  RuledTerm term;
  term.course.rules.late_days = 2;
  term.add(10);
  term.hand_in(1.5, 100);
  term.add(50);
  term.hand_in(0.5, 100);
  EXPECT_THAT(term.points(), ElementsAre(0, 50));
  term.course.rules.late_days = 3;
  EXPECT_THAT(term.points(), ElementsAre(10, 50));
}

TEST(CourseRules, PointsByHandGiveLateDaysBack) {
  RuledTerm term;
  term.course.rules.late_days = 1;
  term.add(10).adjustments[{first_student, "a"}] = {4};
  term.hand_in(0.5, 100);
  term.add(10);
  term.hand_in(0.5, 100);
  EXPECT_THAT(term.points(), ElementsAre(4, 10));
}

TEST(CourseRules, PartnersShareTheLatestTimesAndSpendTheirOwnLateDays) {
  RuledTerm term;
  term.course.rules.late_days = 1;
  term.add(10);
  term.hand_in(0.5, 100);
  Event& pair = term.add(10, {.late_penalty = 20});
  pair.teams[first_student] = pair.teams[PersonId{2}] = {TeamId{1}, {first_student, PersonId{2}}};
  pair.sections = std::make_shared<Sections>(Sections{{PersonId{2}, {"B"}}});
  pair.section_times["B"].due = term_day(22);
  term.hand_in(2.5, 100);
  EXPECT_THAT(term.points(0), ElementsAre(10, 8));
  EXPECT_THAT(term.points(1), ElementsAre(0, 10));
  EXPECT_THAT(term.points(2), ElementsAre(0, 0));
}

TEST(CourseRules, WeightsAndDropsGiveThePercentageSoFarAndInAll) {
  RuledTerm term;
  term.course.rules.categories = {{"labs", 3, 1}, {"exam", 1}};
  term.add(100, {.category = "labs"});
  term.hand_in(0, 20);  // The most points, and the lowest percentage.
  term.add(10, {.category = "labs"});
  term.hand_in(0, 60);
  term.add(10, {.category = "labs"});
  term.hand_in(0, 100);
  Event& exam = term.add(30, {.category = "exam", .rubric = {{"style", 10}}});
  term.hand_in(0, 100);

  EXPECT_EQ(term.lines(term_day(5))[0].percent.so_far, std::nullopt);
  EXPECT_EQ(term.lines(term_day(15))[0].percent.so_far, 20);
  EXPECT_EQ(term.lines(term_day(35))[0].percent.so_far, 80);
  EXPECT_EQ(term.lines()[0].percent.so_far, 85);
  EXPECT_EQ(term.lines()[0].percent.in_all, 78.75);
  EXPECT_TRUE(term.lines()[0].assignments[0].dropped);
  exam.marks[{first_student, "style"}] = 2;
  EXPECT_EQ(term.lines()[0].percent.so_far, 80);
  EXPECT_EQ(term.lines()[0].total, 68);

  term.add(10);
  EXPECT_EQ(term.lines()[0].percent.in_all, std::nullopt);
}

TEST(CourseRules, WithNoWorkTheRubricCountsSoFarOnceItsMarksAreReleased) {
  RuledTerm term;
  term.add(10);
  term.hand_in(0, 100);
  term.add(0, {.rubric = {{"essay", 30}}});
  term.hand_in(0, 100, PersonId{2});
  EXPECT_EQ(term.lines()[0].percent.so_far, 100);
  term.assignments[1].released = true;
  EXPECT_EQ(term.lines()[0].percent.so_far, 25);
  term.hand_in(0, 100);
  EXPECT_EQ(term.lines()[0].percent.so_far, 100);
}

class RandomTerms : public ::testing::Test {
 protected:
  int below(int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); }
  PersonId anyone() { return PersonId{1 + below(3)}; }

  void add_rules(Event& event, bool is_weighted) {
    const Timestamp due = event.window.due.value();
    event.policy.counts = below(2) == 0 ? Counts::best : Counts::last;
    if (is_weighted) event.policy.category = below(2) == 0 ? "x" : "y";
    if (below(3) == 0) event.window.closes = due + 12h * below(8);
    if (below(4) == 0) {
      event.policy.rubric = {{"style", 5}};
      event.marks[{anyone(), "style"}] = below(6);
    }
    if (below(4) == 0)
      event.teams[first_student] =
          event.teams[PersonId{2}] = {TeamId{1}, {first_student, PersonId{2}}};
    if (below(4) == 0) {
      event.sections = std::make_shared<Sections>(Sections{{anyone(), {"B"}}});
      event.section_times["B"].due = due + 12h * below(4);
    }
  }

  RuledTerm term(bool with_rules) {
    RuledTerm made;
    const bool is_weighted = with_rules && below(3) > 0;
    if (with_rules) made.course.rules.late_days = below(5);
    if (is_weighted)
      made.course.rules.categories = {{"x", 1.0 + below(9), below(3)}, {"y", 5, below(2)}};
    for (int left = 2 + below(5); left > 0; --left) {
      Event& event = made.add(1 + below(100));
      event.problems.push_back({"b", 1.0 * below(20)});
      if (below(2) == 0) event.policy.late_penalty = 10 * below(7);
      if (below(3) == 0) event.extensions[anyone()] = event.window.due.value() + 7h * below(10);
      if (below(8) == 0) event.adjustments[{anyone(), "a"}] = {1};
      if (with_rules) add_rules(event, is_weighted);
      for (int tries = below(14); tries > 0; --tries)
        made.hand_in((below(24) - 8) / 4.0, 20 * below(6), anyone(), below(3) == 0 ? "b" : "a");
    }
    return made;
  }

  static void expect_no_fall(const std::vector<GradeLine>& before, const RuledTerm& after,
                             int round) {
    const std::vector<GradeLine> now = after.lines();
    for (std::size_t i = 0; i < now.size(); ++i) {
      ASSERT_GE(now[i].percent.in_all.value(), before[i].percent.in_all.value() - 1e-9) << round;
      ASSERT_GE(now[i].late_days_left, 0) << round;
    }
  }

  std::mt19937 random{29};  // NOLINT(bugprone-random-generator-seed): the same terms each time.
};

TEST_F(RandomTerms, AnExtensionOrALateDayNeverLowersAGrade) {
  int raised = 0;
  for (int round = 0; round < 800 && !HasFailure(); ++round) {
    RuledTerm one = term(true);
    const auto at_first = one.lines();
    ++one.course.rules.late_days;
    expect_no_fall(at_first, one, round);

    const auto before = one.lines();
    Event& event = one.assignments[below(static_cast<int>(one.assignments.size()))].event;
    event.extensions.try_emplace(anyone(), event.window.due.value()).first->second +=
        7h * (1 + below(10));
    expect_no_fall(before, one, round);
    raised += one.lines()[0].total > at_first[0].total ? 1 : 0;
  }
  EXPECT_GT(raised, 150);
}

TEST_F(RandomTerms, TheOrderOfTheAttemptsNeverMatters) {
  const auto outcome = [](const RuledTerm& one) {
    std::vector<double> facts;
    for (const GradeLine& line : one.lines()) {
      facts.push_back(line.percent.in_all.value());
      for (const Standing& row : line.assignments) {
        facts.insert(facts.end(), {row.total, 1.0 * row.late_days});
        for (const auto& cell : row.cells)
          facts.push_back(cell ? static_cast<double>(cell->submission) : 0);
      }
    }
    return facts;
  };
  for (int round = 0; round < 300; ++round) {
    RuledTerm one = term(true);
    const auto in_order = outcome(one);
    for (auto& attempts : one.attempts) std::ranges::shuffle(attempts, random);
    ASSERT_EQ(outcome(one), in_order) << round;
  }
}

TEST_F(RandomTerms, WithNoNewRuleEachProblemHasItsBestPointsLessThePenalty) {
  const auto expected = [](const Event& event, const std::vector<Attempt>& attempts,
                           PersonId person) {
    Timestamp due = event.window.due.value();
    if (event.extensions.contains(person)) due = event.extensions.at(person);
    double total = 0;
    for (const EventProblem& problem : event.problems) {
      double best = 0;
      for (const Attempt& one : attempts) {
        if (one.person != person || one.problem != problem.id) continue;
        const auto days =
            std::chrono::ceil<std::chrono::days>(std::max(one.submitted_at, due) - due);
        const double kept =
            100 - static_cast<double>(days.count()) * event.policy.late_penalty.value_or(100);
        best = std::max(best, problem.points * one.score * kept / 1e4);
      }
      total += event.adjustments.contains({person, problem.id}) ? 1 : best;
    }
    return total;
  };
  for (int round = 0; round < 300; ++round) {
    const RuledTerm one = term(false);
    for (const GradeLine& line : one.lines()) {
      for (std::size_t i = 0; i < one.assignments.size(); ++i) {
        ASSERT_NEAR(line.assignments[i].total,
                    expected(one.assignments[i].event, one.attempts[i], line.student.id), 1e-9)
            << round;
      }
      ASSERT_NEAR(line.percent.in_all.value(), 100 * line.total / line.max_total, 1e-9) << round;
    }
  }
}

}  // namespace
}  // namespace grader
