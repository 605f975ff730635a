#include <csignal>
#include <random>

#include "linked_site.hpp"
#include "store/assignments.hpp"
#include "store/commits.hpp"
#include "store/courses.hpp"

namespace grader::testing {
namespace {

TEST(GradeOutbox, AThousandGradesArriveWithTheirLastValuesAcrossTwentyKills) {
  constexpr int students = 100;
  constexpr int assignments = 10;
  PlatformSite site;
  site.link_course();
  Database& database = *site.database;
  const Course course = load_course(database, "cs").value_or(Course{});
  Assignment model = list_assignments(database, course).at(0);
  model.id = {};
  model.released = true;
  std::vector<EventId> events;
  for (int i = 0; i < assignments; ++i) {
    model.name = fmt::format("a{}", i);
    events.push_back(save_assignment(database, model));
    site.lms.state()->columns[std::to_string(i)] = model.name;
  }
  for (int i = 0; i < students; ++i)
    site.lms.state()->roster.push_back(StandIn::member(std::to_string(i), fmt::format("s{}", i)));
  site.visitor().launch(site.lms, site.lms.launch("0", "s0"));
  ASSERT_TRUE(eventually([&] { return list_members(database, course.id).size() == students; }));

  // Few values, so that many a grade changes back to one that the platform once took.
  std::mt19937 random(30);
  std::vector<double> last(std::size_t{students} * assignments);
  const auto change_grades = [&](unsigned one_in) {
    commit_as_one(database, [&] {
      for (std::size_t i = 0; i < last.size(); ++i) {
        if (random() % one_in != 0) continue;
        last[i] = 2.5 * static_cast<double>(random() % 3);
        const PersonId student = site.person(fmt::format("s{}", i / assignments));
        save_adjustment(database, events[i % assignments], student, "sum",
                        Adjustment{last[i], "x"});
      }
    });
  };
  const auto count_right = [&] {
    std::size_t right = 0;
    for (std::size_t i = 0; i < last.size(); ++i) {
      if (site.lms.points(std::to_string(i % assignments), std::to_string(i / assignments)) ==
          last[i])
        ++right;
    }
    return right;
  };
  change_grades(1);
  for (int kill = 0; kill < 20; ++kill) {
    const int enough = site.lms.state()->scores_taken + 1 + static_cast<int>(random() % 40);
    ASSERT_TRUE(eventually([&] { return site.lms.state()->scores_taken >= enough; }));
    site.daemon->signal(SIGKILL);
    ASSERT_EQ(site.daemon->wait().status, 128 + SIGKILL);
    change_grades(3);
    site.daemon.emplace(site.grader.serve({"--workers", "0"}));
  }
  EXPECT_TRUE(eventually([&] {
    const std::string state = site.command({"platform", "grades", "cs", "--json"}).out;
    return state.find(R"("arrived_at":null)") == std::string::npos;
  }));
  EXPECT_EQ(count_right(), 1000);
}

}  // namespace
}  // namespace grader::testing
