// Class lists that come after launches or campus log-ins have made accounts.

#include <gmock/gmock.h>

#include "app/campus/logins.hpp"
#include "app/people/enrolling.hpp"
#include "fakes/fake_service.hpp"
#include "store/courses.hpp"

namespace grader::testing {
namespace {

using lms::SameName;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct LateList : ::testing::Test, FakeService {
  LateList() {
    cs = save_course(database, {.name = "cs"}).id;
    save_member(database, cs, as("teacher").actor.user->id, CourseRole::teacher);
  }

  PersonId log_in(const std::string& user_name, const std::string& name, const std::string& email,
                  bool is_verified = false) {
    const app::Outsider who{
        {"id", std::to_string(++subjects)}, user_name, name, email, is_verified};
    return app::settle_accounts(as_operator(), {who}, app::IfAlike::make_account)
        .at(0)
        .account.value_or(User{})
        .id;
  }
  void launch(const std::string& user_name, const std::string& name, const std::string& email) {
    save_member(database, cs, log_in(user_name, name, email), CourseRole::student);
  }

  /// Each row's account, with "+" if it is new, and then the reasons for passing rows over.
  static std::vector<std::string> outcome(const lms::EnrolmentPlan& plan) {
    std::vector<std::string> rows;
    rows.reserve(plan.people.size() + plan.passed_over.size());
    for (const lms::Enrollee& one : plan.people)
      rows.push_back((one.account ? "" : "+") + one.user);
    for (const lms::PassedRow& row : plan.passed_over) rows.push_back(row.reason);
    return rows;
  }
  std::vector<std::string> enroll(const std::string& list, SameName same = SameName::by_default) {
    return outcome(app::enroll(as("teacher"), cs, {list, "a.csv", {}, false, same}));
  }
  std::vector<std::string> import_list(const std::string& list,
                                       SameName same = SameName::by_default) {
    return outcome(app::import_accounts(as_operator(), {list, "a.csv", {}, false, same}));
  }

  CourseId cs{};
  int subjects = 0;
  const std::string ada_row = "Username,Name,Email,Student ID\naking,Ada King,ada@x.org,s7\n";
};

auto could_be(const std::string& user) {
  return HasSubstr("it could be " + user + ", from a campus log-in");
}

TEST_F(LateList, AVerifiedAddressFindsTheAccountInAndOutsideACourse) {
  log_in("u123", "Augusta King", "ADA@x.org", true);
  EXPECT_THAT(import_list(ada_row), ElementsAre("u123"));
  EXPECT_THAT(enroll(ada_row), ElementsAre("u123"));
  EXPECT_FALSE(load_user(database, "u123").password);
}

TEST_F(LateList, SomeoneWhoTypedAnothersAddressOrUserNameDoesNotGetTheirPlace) {
  log_in("eve", "Eve Moss", "ada@x.org");
  log_in("bli", "Mal Lory", "");
  const std::string list = ada_row + "bli,Bo Li,,s8\n";
  EXPECT_THAT(enroll(list), ElementsAre(could_be("eve"), could_be("bli")));
  EXPECT_THAT(import_list(list), ElementsAre(could_be("eve"), could_be("bli")));
  EXPECT_EQ(list_members(database, cs).size(), 1U);
  EXPECT_THAT(enroll(list, SameName::new_person), ElementsAre("+aking", "+bli-2"));
  EXPECT_THAT(enroll(list), ElementsAre("aking", "bli-2"));
}

TEST_F(LateList, AClassmateWhoTypedAnothersAddressDoesNotGetTheirId) {
  launch("eve", "Eve Moss", "ada@x.org");
  EXPECT_THAT(enroll(ada_row), ElementsAre(could_be("eve")));
}

TEST_F(LateList, TwoCluesFindAMemberAndTheirNamesakeGetsAnAccount) {
  launch("", "Ada King", "ada@x.org");
  launch("bli", "Bo Li", "bo@home.org");
  EXPECT_THAT(enroll(ada_row + "bli,\"Li, Bo\",bo@x.org,s8\nak2,Ada King,other@x.org,s9\n"),
              ElementsAre("Ada King", "bli", "+ak2"));
  EXPECT_THAT(enroll("Bo Li\n"), ElementsAre("bli"));
}

TEST_F(LateList, ANameAloneMakesNoSecondAccountAndWaitsForTheTeacher) {
  launch("", "Ada King", "ada@home.org");
  launch("", "Bo Li", "");
  log_in("u9", "Cy Oh", "");
  const std::string list = ada_row + "bli,Bo Li,,s8\ncoh,Cy Oh,,s9\ndee,Dee Ray,,s10\n";
  EXPECT_THAT(enroll(list),
              ElementsAre("+dee", could_be("Ada King"), could_be("Bo Li"), could_be("u9")));
  EXPECT_THAT(enroll(list, SameName::same_person), ElementsAre("Ada King", "Bo Li", "u9", "dee"));
  EXPECT_THAT(enroll(list), ElementsAre("Ada King", "Bo Li", "u9", "dee"));
  EXPECT_EQ(list_users(database).size(), 5U);
}

TEST_F(LateList, NoOptionChoosesBetweenTwoAccountsOrGivesOneToTwoRows) {
  launch("", "Sam Park", "");
  launch("", "Sam Park", "");
  log_in("u9", "Cy Oh", "");
  EXPECT_THAT(enroll("Username,Name\nsp,Sam Park\nco1,Cy Oh\nco2,Cy Oh\n", SameName::same_person),
              ElementsAre(HasSubstr("Sam Park or Sam Park 2"), HasSubstr("another row could be u9"),
                          HasSubstr("another row could be u9")));
}

TEST_F(LateList, AStrangerWithTheNameAndAnotherAddressIsSomeoneElse) {
  log_in("u9", "Ada King", "another@x.org", true);
  EXPECT_THAT(enroll(ada_row), ElementsAre("+aking"));
}

}  // namespace
}  // namespace grader::testing
