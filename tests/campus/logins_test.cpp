#include "app/campus/logins.hpp"

#include <gmock/gmock.h>

#include "app/campus/keys.hpp"
#include "app/courses/courses.hpp"
#include "app/people/enrolling.hpp"
#include "app/people/identities.hpp"
#include "app/people/sessions.hpp"
#include "app/permissions.hpp"
#include "fakes/fake_service.hpp"
#include "store/courses.hpp"
#include "store/full/platforms.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

using ::testing::HasSubstr;

struct Logins : ::testing::Test, FakeService {
  Logins() { cs = new_course("cs"); }

  CourseId new_course(const std::string& name) {
    const CourseId id = save_course(database, {.name = name}).id;
    save_member(database, id, as("teacher").actor.user->id, CourseRole::teacher);
    return id;
  }
  lms::EnrolmentPlan enroll(const std::string& list, CourseId course = no_course) {
    return app::enroll(as("teacher"), course == no_course ? cs : course, {list, "a.csv"});
  }
  PersonId id_named(const std::string& name) { return load_user(database, name).id; }

  /// The account's name, or "?" and those that are alike.
  std::string settle(const app::Outsider& who,
                     app::IfAlike if_alike = app::IfAlike::leave_undecided) {
    const app::Recognition found = app::settle_accounts(as_operator(), {who}, if_alike).at(0);
    if (found.account) return found.account->name;
    std::string names = "?";
    for (const User& user : found.alike) names += " " + user.name;
    return names;
  }
  app::Entry enter(const app::Outsider& who, app::Entrance entrance = app::Entrance::provider) {
    return app::enter(as_operator(), who.login, entrance);
  }

  CourseId cs{};
  const std::string ada_list = "Username,Name,Email,Student ID\nada,Ada King,ada@x.org,s7\n";
  const app::Outsider ada{{"id", "1"}, "", "Ada King", "ADA@x.org", true};
};

TEST_F(Logins, AnAccountFollowsIssuerAndSubjectAndNotTheName) {
  EXPECT_EQ(settle({{"id", "1"}, "", "Sam Park"}), "Sam Park");
  EXPECT_EQ(settle({{"id", "2"}, "", "Sam Park"}), "Sam Park 2");
  EXPECT_EQ(settle({{"id", "1"}, "", "Sam Lee"}), "Sam Park");
  EXPECT_EQ(settle({{"lms", "1"}, "", "Sam Park"}), "? Sam Park Sam Park 2");
  EXPECT_EQ(settle({{"id", "3"}, "teacher"}), "? teacher");
  EXPECT_EQ(settle({{"id", "3"}, "teacher"}, app::IfAlike::make_account), "teacher-2");
  EXPECT_EQ(settle({{"id", "4"}}), "user");
  EXPECT_EQ(settle({{"id", "5"}, "", "A\nB\x1b" + std::string(500, 'c')}).substr(0, 4), "A B\\");
  EXPECT_THAT(refusal_of([&] { settle({{"id", ""}}); }), HasSubstr("no subject"));
}

TEST_F(Logins, OnlyAVerifiedAddressFindsAListedAccountAndItsPasswordThenEnds) {
  enroll(ada_list);
  const std::string lurking = app::log_in(as_operator(), load_user(database, "ada"));
  app::Outsider unverified = ada;
  unverified.email_is_verified = false;
  EXPECT_EQ(settle(unverified), "? ada");
  EXPECT_EQ(settle(ada), "ada");
  EXPECT_TRUE(load_user(database, "ada").password);

  const app::Entry entry = enter(ada);
  EXPECT_TRUE(entry.ended_password);
  EXPECT_EQ(app::actor_of_session(backend, entry.session).name(), "ada");
  EXPECT_FALSE(app::actor_of_session(backend, lurking).user);
  // The teacher cannot give it a new one, and one that she sets herself stays.
  EXPECT_FALSE(enroll(ada_list).people.at(0).password);
  app::change_own_password(as("ada"), "her own words");
  EXPECT_FALSE(enter(ada).ended_password);
  // The address has gone to someone else.
  EXPECT_EQ(settle({{"id", "2"}, "", "", "ada@x.org", true}), "ada-2");
}

TEST_F(Logins, AnAccountMadeWithSomeoneElsesAddressDoesNotCatchThem) {
  EXPECT_EQ(settle({{"lms", "9"}, "eve", "", "ada@x.org"}), "eve");
  EXPECT_EQ(settle(ada), "? eve");
}

TEST_F(Logins, TwoIssuersThatVerifyOneAddressShareAnAccountAndSoDoesALaterList) {
  EXPECT_EQ(settle(ada), "Ada King");
  EXPECT_EQ(settle({{"lms", "9"}, "", "", "ada@x.org", true}), "Ada King");
  EXPECT_EQ(enroll(ada_list).people.at(0).user, "Ada King");
  EXPECT_EQ(list_users(database).size(), 2U);
}

TEST_F(Logins, AClassListsIdNeedsANameOrAnAddressBesideIt) {
  enroll(ada_list);
  enroll("Name,Student ID\nBo Li,s8\n");
  EXPECT_EQ(settle({{"lms", "1"}, "", "Ada King", "eve@x.org", false, cs, {}, "s7"}), "? ada");
  EXPECT_EQ(settle({{"lms", "1"}, "", "Bo Li", "", false, cs, {}, "s8"}), "? Bo Li");
  EXPECT_EQ(settle({{"lms", "1"}, "", "Eve", "", false, cs, {"s8"}}), "? Bo Li");
  EXPECT_EQ(settle({{"lms", "1"}, "", "", "ada@x.org", false, cs, {}, "s7"}), "ada");
  EXPECT_EQ(settle({{"lms", "2"}, "", "Bo Li", "", false, cs, {"s8"}}), "Bo Li");
}

TEST_F(Logins, ATeacherGainsNoAccountFromOutsideTheirCourse) {
  enroll(ada_list, new_course("art"));
  enroll(ada_list);
  const app::Outsider claim{{"lms", "1"}, "", "Ada King", "ada@x.org", false, cs, {"s7"}};
  EXPECT_EQ(settle(claim), "? ada");
  EXPECT_THAT(refusal_of([&] { app::link_login(as("teacher"), id_named("ada"), claim); }),
              HasSubstr("only its owner or an admin"));
  enroll("Bo Li\nCy Oh\n");
  EXPECT_THROW(app::link_login(as("Cy Oh"), id_named("Bo Li"), claim), app::Forbidden);
  app::link_login(as("teacher"), id_named("Bo Li"), claim);
  EXPECT_EQ(settle(claim), "Bo Li");
  EXPECT_THAT(refusal_of([&] { app::link_login(as("ada"), id_named("ada"), claim); }),
              HasSubstr("has another account"));
}

TEST_F(Logins, TwoOfARosterWhoFitOneAccountAreBothLeftUndecided) {
  enroll(ada_list);
  app::Outsider twin = ada;
  twin.login.subject = "2";
  for (const auto& found :
       app::settle_accounts(as_operator(), {ada, twin}, app::IfAlike::leave_undecided)) {
    EXPECT_FALSE(found.account);
  }
}

TEST_F(Logins, SomeoneWhoCanLogInToTwoMayJoinTheUnusedOneToTheirOwn) {
  const app::Outsider listed{{"lms", "9"}, "", "Ada King"};
  EXPECT_EQ(settle(listed), "Ada King");
  save_member(database, cs, id_named("Ada King"), CourseRole::student);
  EXPECT_EQ(settle(ada, app::IfAlike::make_account), "Ada King 2");
  const PersonId own = id_named("Ada King 2");
  EXPECT_THROW(app::link_login(as("teacher"), id_named("teacher"), listed), InputError);
  app::set_enabled(as_operator(), id_named("Ada King"), false);
  EXPECT_THROW(app::link_login(as("Ada King 2"), own, listed), InputError);
  app::set_enabled(as_operator(), id_named("Ada King"), true);
  app::link_login(as("Ada King 2"), own, listed);
  EXPECT_EQ(settle(listed), "Ada King 2");
  EXPECT_FALSE(find_user(database, "Ada King"));
  EXPECT_TRUE(load_member(database, cs, own));
}

TEST_F(Logins, NoLaunchGivesAnAdminsRights) {
  const PersonId boss = as("boss", true).actor.user->id;
  app::rename_account(as_operator(), boss, {.email = "ada@x.org"});
  EXPECT_EQ(settle(ada), "? boss");
  app::link_login(as("boss"), boss, ada);
  EXPECT_TRUE(app::is_admin(app::actor_of_session(backend, enter(ada).session)));

  const std::string session = enter(ada, app::Entrance::launch).session;
  const app::Caller launched{backend, app::actor_of_session(backend, session)};
  EXPECT_EQ(launched.actor.name(), "boss");
  EXPECT_FALSE(app::is_admin(launched.actor));
  EXPECT_FALSE(app::is_admin(app::as_they_are_now(backend, launched.actor)));
  EXPECT_FALSE(app::actor_of_session(backend, session.substr(session.find('-') + 1)).user);
  EXPECT_THROW(app::renew_token(launched, boss), app::Forbidden);
  EXPECT_THROW(app::change_own_password(launched, "a new password"), app::Forbidden);
  EXPECT_THROW(app::link_login(launched, boss, {{"other", "1"}}), app::Forbidden);
}

TEST_F(Logins, ANewAdminOfTheSameNameDoesNotTakeOverSomeoneWhoCameFromOutside) {
  EXPECT_EQ(settle({{"lms", "2"}, "admin"}), "admin");
  EXPECT_THAT(refusal_of([&] { app::add_account(as_operator(), "admin", true); }),
              HasSubstr("exists already"));
  const std::string secret = app::new_setup_secret(backend).value_or("");
  EXPECT_THAT(
      refusal_of([&] { app::set_up_first_admin(as_operator(), secret, "admin", "a password"); }),
      HasSubstr("exists already"));
  EXPECT_FALSE(load_user(database, "admin").admin);
}

TEST_F(Logins, TheyFollowRenamesAndMergesAndEndWithTheAccount) {
  settle(ada);
  app::rename_account(as_operator(), id_named("Ada King"), {.user = "aking"});
  EXPECT_EQ(settle(ada), "aking");
  const PersonId kept = as("old").actor.user->id;
  app::merge_accounts(as_operator(), id_named("aking"), kept);
  EXPECT_EQ(settle(ada), "old");

  app::set_enabled(as_operator(), kept, false);
  EXPECT_THAT(refusal_of([&] { enter(ada); }), HasSubstr("disabled"));
  app::set_enabled(as_operator(), kept, true);
  const std::string session = enter(ada, app::Entrance::launch).session;
  const PlatformId platform = save_platform(database, {.name = "lms", .issuer = "id"}).id;
  add_link(database, platform, "context", cs);
  const LinkId link = list_links(database).at(0).id;
  save_link_member(database, link, {.subject = "1", .person = kept, .role = CourseRole::student});
  app::unlink_logins(as_operator(), kept);
  EXPECT_FALSE(list_link_members(database, link).at(0).role);
  EXPECT_FALSE(app::actor_of_session(backend, session).user);
  EXPECT_FALSE(person_of_login(database, ada.login));

  app::link_login(as_operator(), kept, ada);
  app::delete_account(as_operator(), kept);
  EXPECT_FALSE(person_of_login(database, ada.login));
}

TEST_F(Logins, AnEarlierKeyIsPublishedForADayUnlessItIsRevoked) {
  const auto is_taken = [&](const std::string& token) {
    return refusal_of([&] {
             campus::KeySet(app::published_keys(database).dump()).signed_claims(token);
           }) == "(not refused)";
  };
  const std::string first = app::signed_by_judge(database, {{"n", 1}});
  EXPECT_THROW(app::rotate_keys(as("teacher"), false), app::Forbidden);
  app::rotate_keys(as_operator(), false);
  const std::string second = app::signed_by_judge(database, {{"n", 2}});
  EXPECT_TRUE(is_taken(first));
  clock.advance(std::chrono::hours(25));
  EXPECT_FALSE(is_taken(first));
  EXPECT_TRUE(is_taken(second));
  app::rotate_keys(as_operator(), true);
  EXPECT_FALSE(is_taken(second));
  EXPECT_TRUE(is_taken(app::signed_by_judge(database, {{"n", 3}})));
}

}  // namespace
}  // namespace grader::testing
