#include "app/teaching/demo.hpp"

#include <algorithm>
#include <random>

#include "app/contests/clarifications.hpp"
#include "app/contests/contests.hpp"
#include "app/contests/teams.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/marking.hpp"
#include "app/courses/rules/categories.hpp"
#include "app/courses/teams/teams.hpp"
#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/submitting.hpp"
#include "app/teaching/regrades.hpp"
#include "app/teaching/rubrics.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "catalog/solutions.hpp"

namespace grader::app {
namespace {

using namespace std::chrono_literals;

constexpr int demo_students = 8;

std::string demo_student(int number) {
  return fmt::format("pawn{}", number);
}

class DemoWork {
 public:
  explicit DemoWork(const Caller& caller) : caller_(caller) {}

  /// Up to two wrong tries and then, mostly, a right one, within `span` of `start`.
  void hand_in(const EventRef& event, const std::string& problem, PersonId user, Timestamp start,
               std::chrono::minutes span) {
    const auto references = reference_solutions(caller_.config(), *find_problem(caller_, problem));
    Handin handin{.problem = problem, .to = event};
    const auto add = [&](std::initializer_list<Verdict> verdicts) {
      start += std::chrono::minutes(1 + random_() % (span.count() / 3));
      handin.solutions.push_back({any_with(verdicts, references), user, start});
    };
    for (auto wrong = random_() % 3; wrong > 0; --wrong) {
      add({Verdict::wrong_answer, Verdict::runtime_error});
    }
    if (handin.solutions.empty() || random_() % 4 != 0) add({Verdict::accepted});
    submit(caller_, std::move(handin));
  }

  /// Hands in the reference solution of this name, with each `from` in it replaced by `to`.
  SubmissionId hand_in_file(const EventRef& event, const std::string& problem, PersonId user,
                            Timestamp time, const std::string& name, const std::string& from = "",
                            const std::string& to = "") {
    for (ReferenceSolution& reference :
         reference_solutions(caller_.config(), *find_problem(caller_, problem))) {
      if (fs::path(reference.program.name).filename() != name) continue;
      std::string& source = reference.program.files.at(0).bytes;
      if (!from.empty()) source = replaced(source, from, to);
      Handin handin{.problem = problem, .to = event};
      handin.solutions.push_back({std::move(reference.program), user, time});
      return submit(caller_, std::move(handin)).front();
    }
    throw JudgeError("{} has no reference solution {}", problem, name);
  }

 private:
  /// In C, C++ or Python, which every installation has.
  Program any_with(std::initializer_list<Verdict> verdicts,
                   std::vector<ReferenceSolution> references) {
    std::erase_if(references, [&](const ReferenceSolution& reference) {
      const std::string& language = reference.program.language;
      return std::ranges::count(verdicts, reference.verdicts.front()) == 0 ||
             (language != "c" && language != "cpp" && language != "python3");
    });
    return references.at(random_() % references.size()).program;
  }

  const Caller& caller_;
  std::mt19937 random_{1};
};

/// Unit tests and a rubric, in pairs. The last pair waits to be marked, and one asks for a regrade.
void add_demo_project(const Caller& caller, CourseId course, PersonId teacher, Timestamp due,
                      DemoWork& work) {
  create_problem(caller, {.id = "adding", .kind = "unit-tests", .owner = course});
  const EventRef project = add_assignment(caller, course, "project", [&](Assignment& made) {
                             made.title = "Project: unit tests, in pairs";
                             made.event = {{{"adding", 20}}, {.due = due}, {.late_penalty = 10}};
                             made.event.policy.category = "project";
                             made.event.policy.team_size = 2;
                             made.event.policy.rubric = {{"Style", 5}, {"Comments", 5}};
                           }).ref();
  const Caller marker = as_user(caller, teacher);
  int number = 1;
  for (const char* sum : {"abs(a) + b", "a + b", "a - b", "sum([a, b])"}) {
    const PersonId author = person_named(caller, demo_student(number++));
    set_team(caller, project.id, {author, person_named(caller, demo_student(number++))});
    const SubmissionId id =
        work.hand_in_file(project, "adding", author, due - 2h, "adding.py", "a + b", sum);
    if (number > demo_students) break;
    give_marks(marker, project.id, author, {{"Style", 4}, {"Comments", number / 2}});
    comment_on(marker, id, "Say in a comment what the function returns.", 1);
  }
  release_marks(caller, project.id, true);
  ask_regrade(as_user(caller, person_named(caller, demo_student(3))), project.id,
              "Does a function of one line need a comment?");
}

void add_demo_course(const Caller& caller, PersonId teacher, DemoWork& work) {
  const Timestamp today = std::chrono::floor<std::chrono::hours>(caller.arrived_at);
  const CourseId course = add_course(caller, "chess101", "A made-up class", teacher).id;
  change_course(caller, course, {.late_days = 2});
  set_category(caller, course, "homework", 60, 0);
  set_category(caller, course, "project", 40, 0);
  const EventRef week1 =
      add_assignment(caller, course, "week1", [&](Assignment& made) {
        made.title = "Week 1: a formula";
        made.event = {{{"pooks", 10}}, {.due = today - 72h}, {.late_penalty = 10}};
        made.event.policy.category = "homework";
      }).ref();
  const EventRef week2 =
      add_assignment(caller, course, "week2", [&](Assignment& made) {
        made.title = "Week 2: knights";
        made.event = {{{"knights-move", 10}, {"knights-domination", 10}}, {.due = today + 96h}};
        made.event.policy.category = "homework";
      }).ref();
  for (int number = 1; number <= demo_students; ++number) {
    const PersonId student = person_named(caller, demo_student(number));
    set_member(caller, course, student, CourseRole::student);
    // The repair search finds this one's line. The first student then needs a late day.
    if (number % 4 == 1)
      work.hand_in_file(week1, "pooks", student, today - 80h, "four_is_special.c");
    if (number == 1) work.hand_in_file(week1, "pooks", student, today - 60h, "formula.cpp");
    if (number % 4 != 1) work.hand_in(week1, "pooks", student, today - 120h, 96h);
    if (number % 4 != 0) work.hand_in(week2, "knights-move", student, today - 48h, 47h);
    if (number % 3 == 0) work.hand_in(week2, "knights-domination", student, today - 24h, 23h);
  }
  add_demo_project(caller, course, teacher, today - 24h, work);
}

/// It is over, since a running one would hide the class's explanations too.
void add_demo_contest(const Caller& caller, DemoWork& work) {
  const Timestamp start = std::chrono::floor<std::chrono::hours>(caller.arrived_at) - 24h;
  const std::vector<std::string> problems{"pooks", "knights-move", "knights-domination"};
  const EventRef cup = add_contest(caller, "cup", [&](Contest& made) {
                         made.title = "A made-up contest";
                         set_problems(caller, problems, made);
                         made.start = start;
                         made.length = 3h;
                         made.freeze = 1h;
                       }).ref();
  int number = 1;
  for (const char* team : {"Rooks", "Bishops", "Knights", "Queens"}) {
    const std::string captain = demo_student(number++);
    join_contest(caller, cup.id, {{{captain, demo_student(number++)}, team}});
    for (std::size_t i = 0; i < problems.size(); ++i) {
      work.hand_in(cup, problems[i], person_named(caller, captain),
                   start + 50min * static_cast<int>(i), 78min);
    }
  }
  announce(caller, cup.id, "", "The board is still frozen. The jury can reveal it.");
}

}  // namespace

DemoAccounts add_demo(const Caller& caller) {
  DemoAccounts accounts;
  accounts.teacher = add_account(caller, "teacher", true);
  accounts.student = add_account(caller, demo_student(1), false);
  for (int number = 2; number <= demo_students; ++number) {
    add_account(caller, demo_student(number), false);
  }
  DemoWork work(caller);
  add_demo_course(caller, accounts.teacher.user.id, work);
  add_demo_contest(caller, work);
  return accounts;
}

}  // namespace grader::app
