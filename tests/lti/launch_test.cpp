#include "base/text.hpp"
#include "base/url.hpp"
#include "linked_site.hpp"

namespace grader::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::IsEmpty;

TEST(Launch, AStudentLandsInTheAssignmentWithOneAccountForEachSubject) {
  PlatformSite site;
  site.link_course();
  Visitor ada = site.visitor();
  EXPECT_THAT(ada.begin(site.lms),
              ::testing::IsSupersetOf(Fields{{"client_id", "judge"},
                                             {"redirect_uri", site.stranger.url + "/lti/launch"},
                                             {"response_mode", "form_post"},
                                             {"prompt", "none"},
                                             {"login_hint", "2"},
                                             {"lti_message_hint", "hint"}}));
  EXPECT_EQ(ada.launch(site.lms, site.lms.launch("2", "Ada King", "Learner", "ONE")).status, 200);
  EXPECT_EQ(ada.path, "/courses/cs/assignments/one");
  site.visitor().launch(site.lms, site.lms.launch("2", "Ada Lovelace"));
  site.visitor().launch(site.lms, site.lms.launch("3", "Ada King"));
  json nameless = site.lms.launch("4", "");
  nameless.erase("name");
  site.visitor().launch(site.lms, nameless);
  EXPECT_EQ(site.roles(),
            (Fields{{"Ada King", "student"}, {"Ada King 2", "student"}, {"user", "student"}}));
}

TEST(Launch, TwoTabsMayLaunchAtOnce) {
  PlatformSite site;
  site.link_course();
  Visitor ada = site.visitor();
  for (Fields asked : {ada.begin(site.lms), ada.begin(site.lms)}) {
    ada.finish(site.lms, asked["state"],
               site.lms.token(site.lms.launch("2", "Ada"), asked["nonce"]));
    EXPECT_EQ(ada.path, "/courses/cs");
  }
}

TEST(Launch, EachBadTokenIsRefusedWithAdviceAndALogLine) {
  PlatformSite site;
  site.link_course();
  const json good = site.lms.launch("2", "Ada");
  using Forge = std::function<std::string(const std::string& nonce)>;
  const auto changed = [&](const std::string& key, const json& value) -> Forge {
    return [&, key, value](const std::string& nonce) {
      json claims = good;
      claims[key] = value;
      return site.lms.token(claims, nonce);
    };
  };
  const auto spliced = [&](std::size_t part, const std::string& text) -> Forge {
    return [&, part, text](const std::string& nonce) {
      std::vector<std::string> parts = words_of(replaced(site.lms.token(good, nonce), ".", " "));
      parts.at(part) = text;
      return join(parts, ".");
    };
  };
  const std::string other = site.lms.token(good, "other");
  const std::vector<std::pair<std::string, Forge>> cases{
      {"signature", spliced(2, other.substr(other.rfind('.') + 1))},
      // {"alg":"none"} and {"alg":"HS256"}
      {"none", spliced(0, "eyJhbGciOiJub25lIn0")},
      {"HS256", spliced(0, "eyJhbGciOiJIUzI1NiJ9")},
      {"issuer", changed("iss", "https://lms.example")},
      {"audience", changed("aud", "another tool")},
      {"expired", changed("exp", 1000)},
      {"nonce", [&](const std::string&) { return site.lms.token(good, "other"); }},
      {"deployment \"8\"", changed(lti("deployment_id"), "8")},
      {"version", changed(lti("version"), "1.1")},
      {"type", changed(lti("message_type"), "LtiStartProctoring")},
      {"outside any course", changed(lti("context"), 3)},
      {"no usable id", changed("sub", nullptr)}};
  for (const auto& [cause, forge] : cases) {
    Visitor visitor = site.visitor();
    Fields asked = visitor.begin(site.lms);
    const std::size_t logged = site.daemon->err().size();
    const std::string token = forge(asked["nonce"]);
    Reply reply = visitor.finish(site.lms, asked["state"], token);
    EXPECT_EQ(reply.status, 403) << cause;
    EXPECT_THAT(reply.body, HasSubstr("open the link again")) << cause;
    EXPECT_THAT(reply.headers["content-security-policy"], Not(HasSubstr("frame-ancestors")));
    EXPECT_THAT(site.daemon->err().substr(logged),
                AllOf(HasSubstr("a launch by lms"), HasSubstr(cause), Not(HasSubstr(token))));
    EXPECT_FALSE(visitor.cookies.contains("grader_session")) << cause;
  }
  EXPECT_THAT(list_users(*site.database), IsEmpty());
}

TEST(Launch, AStateWorksOnceAndInItsOwnBrowser) {
  PlatformSite site;
  site.link_course();
  const json claims = site.lms.launch("2", "Ada");
  Visitor own = site.visitor();
  Visitor victim = site.visitor();
  Fields asked = own.begin(site.lms);
  std::string token = site.lms.token(claims, asked["nonce"]);
  EXPECT_EQ(own.finish(site.lms, "made up", token).status, 403);
  EXPECT_THAT(site.daemon->err(), HasSubstr("its state is unknown"));
  EXPECT_THAT(victim.finish(site.lms, asked["state"], token).body, HasSubstr("Allow cookies"));
  EXPECT_THAT(site.daemon->err(), HasSubstr("is not this browser's"));
  EXPECT_THAT(list_users(*site.database), IsEmpty());

  asked = own.begin(site.lms);
  token = site.lms.token(claims, asked["nonce"]);
  EXPECT_EQ(own.finish(site.lms, asked["state"], token).status, 200);
  EXPECT_EQ(own.finish(site.lms, asked["state"], token).status, 403);
  EXPECT_EQ(victim.finish(site.lms, victim.begin(site.lms)["state"], token).status, 403);
  EXPECT_FALSE(victim.cookies.contains("grader_session"));
}

TEST(Launch, AnUnknownPlatformIsNeitherCalledNorLedTo) {
  PlatformSite site;
  const Reply reply = site.stranger.post("/lti/login", site.lms.login_fields());
  EXPECT_EQ(reply.status, 403);
  EXPECT_THAT(site.daemon->err(), HasSubstr("no platform is registered with the issuer"));
  EXPECT_EQ(site.lms.state()->requests, 0);

  site.add_platform();
  site.lms.state()->faults["/keys"] = 500;
  const Reply down = site.visitor().launch(site.lms, site.lms.launch("2", "Ada"));
  EXPECT_EQ(down.status, 503);
  EXPECT_THAT(down.body, HasSubstr("in a few minutes"));
}

TEST(Launch, RolesComeFromTheCourseAndNoneMakesAnAdmin) {
  PlatformSite site;
  site.link_course();
  const std::string lis = "http://purl.imsglobal.org/vocab/lis/v2/";
  const auto launch_as = [&](const std::string& name, const std::vector<std::string>& roles) {
    json claims = site.lms.launch(name, name);
    claims[lti("roles")].clear();
    for (const std::string& role : roles) claims[lti("roles")].push_back(lis + role);
    Visitor visitor = site.visitor();
    const int status = visitor.launch(site.lms, claims).status;
    EXPECT_NE(visitor.get("/api/v1/platforms").status, 200) << name;
    return status;
  };
  EXPECT_EQ(launch_as("boss", {"membership#Instructor", "system/person#Administrator"}), 200);
  EXPECT_EQ(launch_as("tom", {"membership#Instructor", "membership/Instructor#TeachingAssistant"}),
            200);
  EXPECT_EQ(launch_as("phd", {"membership#Learner", "institution/person#Instructor"}), 200);
  EXPECT_EQ(launch_as("parent", {"membership#Mentor", "institution/person#Administrator"}), 403);
  EXPECT_EQ(site.roles(), (Fields{{"boss", "teacher"}, {"tom", "assistant"}, {"phd", "student"}}));

  site.command({"course", "join", "cs", "phd", "--role", "assistant"});
  site.command({"course", "remove", "cs", "tom"});
  EXPECT_EQ(launch_as("phd", {"membership#Learner"}), 200);
  EXPECT_EQ(launch_as("tom", {"membership/Instructor#TeachingAssistant"}), 403);
  EXPECT_EQ(launch_as("boss", {"membership#Learner"}), 200);
  EXPECT_EQ(site.roles(), (Fields{{"boss", "student"}, {"phd", "assistant"}}));
}

TEST(Launch, ATeachersFirstOneMakesOrLinksTheCourse) {
  PlatformSite site;
  site.add_platform();
  site.command({"course", "add", "taken"});
  Visitor ada = site.visitor();
  EXPECT_THAT(ada.launch(site.lms, site.lms.launch("2", "ada")).body,
              HasSubstr("has not set this course up"));
  EXPECT_THAT(list_users(*site.database), IsEmpty());

  Visitor tess = site.visitor();
  const Reply setup = tess.launch(site.lms, site.lms.launch("1", "tess", "Instructor"));
  const std::string ticket = field_in(setup, "ticket");
  EXPECT_EQ(field_in(setup, "course"), "cs-101");
  EXPECT_EQ(field_in(setup, "title"), "Programming &lt;1&gt;");
  EXPECT_EQ(ada.post("/lti/course", {{"ticket", ticket}, {"course", "mine"}}).status, 403);
  EXPECT_THAT(tess.post("/lti/course", {{"ticket", ticket}, {"course", "taken"}}).body,
              HasSubstr("already"));
  EXPECT_EQ(tess.post("/lti/course", {{"ticket", ticket}, {"existing", "1"}}).status, 404);
  for (const char* name : {"cs", "from-another-tab"}) {
    tess.post("/lti/course", {{"ticket", ticket}, {"course", name}, {"time_zone", "Asia/Tokyo"}});
    EXPECT_EQ(tess.path, "/courses/cs");
  }
  EXPECT_EQ(site.command({"course", "list", "--json"}).lines().size(), 2);
  EXPECT_THAT(ada.launch(site.lms, site.lms.launch("2", "ada", "Learner", "later")).body,
              HasSubstr("That assignment is not open yet"));
  EXPECT_EQ(site.roles(), (Fields{{"tess", "teacher"}, {"ada", "student"}}));

  json second = site.lms.launch("1", "tess", "Instructor");
  second[lti("context")]["id"] = "c2";
  tess.post("/lti/course",
            {{"ticket", field_in(tess.launch(site.lms, second), "ticket")}, {"existing", "2"}});
  EXPECT_EQ(
      site.command({"platform", "list", "--json"}).json()["links"],
      json::parse(R"([{"context": "c1", "course": "cs"}, {"context": "c2", "course": "cs"}])"));
}

TEST(Launch, ItIsNoWayRoundAnExamsConfinementOrItsAddresses) {
  PlatformSite site;
  site.link_course();
  site.new_problem("other");
  site.command({"assignment", "add", "cs/exam", "other", "--duration", "1h"});
  Visitor ada = site.visitor();
  const auto open = [&](const std::string& assignment) {
    return ada.launch(site.lms, site.lms.launch("2", "ada", "Learner", assignment));
  };
  EXPECT_THAT(open("exam").body, AllOf(HasSubstr("Start"), Not(HasSubstr("/problems/other"))));
  site.command({"assignment", "start", "cs/exam", "ada"});
  EXPECT_THAT(open("exam").body, HasSubstr("/problems/other"));
  EXPECT_THAT(open("one").body, HasSubstr("until you have finished"));
  site.command({"assignment", "set", "cs/exam", "--from", "192.0.2.0/24"});
  const Reply outside = open("exam");
  EXPECT_EQ(outside.status, 403);
  EXPECT_THAT(outside.body,
              AllOf(HasSubstr("only from certain computers"), Not(HasSubstr("/problems/other"))));
}

TEST(Launch, SomeoneWhoIsLoggedInMayJoinTheAccountThatARosterMade) {
  PlatformSite site;
  site.link_course();
  site.visitor().launch(site.lms, site.lms.launch("2", "Ada King"));
  site.user("aking");
  site.command({"user", "rename", "aking", "--full-name", "Ada King"});
  Visitor ada = site.visitor();
  ada.post("/login", {{"name", "aking"}, {"password", test_password}});
  const Reply question = ada.launch(site.lms, site.lms.launch("2", "Ada King", "Learner", "one"));
  ada.post("/login/whose",
           {{"subject", "2"}, {"person", field_in(question, "person")}, {"account", "own"}});
  EXPECT_EQ(ada.path, "/courses/cs/assignments/one");
  EXPECT_EQ(site.roles(), (Fields{{"aking", "student"}}));
}

TEST(Launch, OnlyItsOwnPagesMayBeFramed) {
  PlatformSite site;
  site.link_course();
  Reply framed =
      site.stranger.with("Sec-Fetch-Dest: iframe").post("/lti/login", site.lms.login_fields());
  EXPECT_THAT(framed.body, AllOf(HasSubstr("/lti/login?client_id=judge"), HasSubstr("_blank")));
  EXPECT_THAT(framed.headers["content-security-policy"], Not(HasSubstr("frame-ancestors")));
  EXPECT_THAT(site.visitor()
                  .launch(site.lms, site.lms.launch("2", "Ada"))
                  .headers["content-security-policy"],
              HasSubstr("frame-ancestors 'none'"));
}

TEST(DeepLinking, ATeacherChoosesOrMakesAnAssignmentWithNoCookie) {
  PlatformSite site;
  site.link_course();
  json by_student = site.lms.request_for_choice("2", "ada");
  by_student[lti("roles")] = json::array({"Learner"});
  EXPECT_EQ(site.visitor().launch(site.lms, by_student).status, 403);
  json to_script = site.lms.request_for_choice("1", "tess");
  to_script[lti("deep_linking_settings", "lti-dl")]["deep_link_return_url"] = "javascript:alert(1)";
  EXPECT_EQ(site.visitor().launch(site.lms, to_script).status, 403);

  const std::string ticket =
      field_in(site.visitor().launch(site.lms, site.lms.request_for_choice("1", "tess")), "ticket");
  EXPECT_EQ(site.visitor().get("/lti/course?ticket=" + ticket).status, 404);
  const auto choose = [&](Fields form) {
    form["ticket"] = ticket;
    return site.visitor().post("/lti/choose", form);
  };
  const auto item_of = [&](const Reply& reply) {
    return site.lms.signed_by_judge(field_in(reply, "JWT"))[lti("content_items", "lti-dl")].at(0);
  };
  const Reply chosen = choose({{"name", "one"}});
  const json answer = site.lms.signed_by_judge(field_in(chosen, "JWT"));
  EXPECT_EQ(answer["iss"], "judge");
  EXPECT_EQ(answer["aud"], site.lms.url);
  EXPECT_EQ(answer[lti("deployment_id")], "7");
  EXPECT_EQ(answer[lti("data", "lti-dl")], "opaque");
  EXPECT_EQ(item_of(chosen)["custom"]["assignment"], "one");
  EXPECT_EQ(item_of(chosen)["lineItem"]["scoreMaximum"], 10);
  EXPECT_FALSE(item_of(choose({{"whole_course", "yes"}})).contains("lineItem"));

  const Reply refused = choose({{"make", "yes"}, {"name", "two"}, {"title", "Second"}});
  EXPECT_THAT(refused.body, HasSubstr("at least one problem"));
  EXPECT_EQ(field_in(refused, "title"), "Second");
  EXPECT_EQ(item_of(choose({{"make", "yes"},
                            {"name", "two"},
                            {"title", "Second"},
                            {"due", "2199-01-01T12:00"},
                            {"problem:sum", "on"}}))["title"],
            "Second");
  EXPECT_THAT(site.command({"assignment", "list", "cs"}).out, HasSubstr("2199-01-01 12:00"));
}

TEST(DeepLinking, ATeacherWhoHasAnAccountKeepsIt) {
  PlatformSite site;
  site.add_platform();
  site.user("tess");
  site.command({"course", "add", "cs", "--teacher", "tess"});
  const json claims = site.lms.request_for_choice("1", "tess");
  Visitor window = site.visitor();

  // Someone of the same name has another site post their own launch in her browser.
  Fields asked = site.visitor().begin(site.lms);
  const Reply planted =
      site.stranger.with("Origin: http://127.0.0.1:1")
          .post("/lti/launch",
                {{"state", asked["state"]}, {"id_token", site.lms.token(claims, asked["nonce"])}});
  EXPECT_THAT(planted.body, AllOf(HasSubstr("just once"), Not(HasSubstr("<form"))));

  const std::string ticket = field_in(site.visitor().launch(site.lms, claims), "ticket");
  window.post("/lti/identify", {{"ticket", ticket}});
  const Reply question = window.post(
      "/login", {{"name", "tess"}, {"password", test_password}, {"next", "/login/whose"}});
  window.post("/login/whose",
              {{"subject", "1"}, {"person", field_in(question, "person")}, {"account", "own"}});
  EXPECT_EQ(window.path, "/lti/identified");
  EXPECT_THAT(site.visitor().post("/lti/course", {{"ticket", ticket}, {"continue", "yes"}}).body,
              HasSubstr("Use a course that you teach here"));
  EXPECT_EQ(list_users(*site.database).size(), 1);
}

TEST(Launch, ATeacherReachesHerCourseThoughHerAccountHasAnotherName) {
  for (const bool in_frame : {true, false}) {
    PlatformSite site;
    site.add_platform();
    site.user("tess");
    site.command({"course", "add", "cs", "--teacher", "tess"});
    Visitor browser = site.visitor();
    const Reply setup =
        browser.launch(site.lms, in_frame ? site.lms.request_for_choice("1", "T. Lane")
                                          : site.lms.launch("1", "T. Lane", "Instructor"));
    ASSERT_THAT(setup.body,
                AllOf(HasSubstr("Log in to it"), Not(HasSubstr("that you teach here"))));
    const std::string ticket = field_in(setup, "ticket");
    const Fields claim{{"ticket", ticket}, {"claim", "yes"}};
    if (!in_frame) {
      EXPECT_EQ(site.visitor().post("/lti/identify", claim).status, 403);
    }

    EXPECT_THAT(browser.post("/lti/identify", claim).body, HasSubstr("that has your course"));
    const Reply question = browser.post(
        "/login", {{"name", "tess"}, {"password", test_password}, {"next", "/login/whose"}});
    browser.post("/login/whose",
                 {{"subject", "1"}, {"person", field_in(question, "person")}, {"account", "own"}});
    EXPECT_THAT(browser.post("/lti/course", {{"ticket", ticket}, {"continue", "yes"}}).body,
                HasSubstr("Use a course that you teach here"));
    EXPECT_EQ(list_users(*site.database).size(), 1);
  }
}

TEST(PlatformRegistration, AnInviteWorksOnceAndOutlivesAFailure) {
  PlatformSite site;
  const std::string url = site.command({"platform", "invite", "moodle", "--json"}).json()["url"];
  const std::string invite = url.substr(url.find("/lti/"));
  const std::string offer =
      "&openid_configuration=" + url_encoded(site.lms.url + "/configuration") +
      "&registration_token=";
  EXPECT_EQ(site.stranger.get("/lti/register?invite=guess" + offer + "may-register").status, 404);
  EXPECT_THAT(site.stranger.get(invite).body, HasSubstr("paste it"));
  EXPECT_EQ(site.lms.state()->requests, 0);
  EXPECT_THAT(site.stranger.get(invite + offer + "wrong").body, HasSubstr("answered 401"));
  site.lms.state()->configuration_changes = {{"issuer", "https://lms.example"}};
  EXPECT_THAT(site.stranger.get(invite + offer + "may-register").body, HasSubstr("another host"));
  site.lms.state()->configuration_changes = json::object();

  EXPECT_THAT(site.stranger.get(invite + offer + "may-register").body, HasSubstr("is registered"));
  EXPECT_EQ(site.stranger.get(invite + offer + "may-register").status, 404);
  const json told = site.lms.state()->registration;
  EXPECT_EQ(told["jwks_uri"], site.stranger.url + "/lti/keys");
  EXPECT_EQ(told["redirect_uris"], json::array({site.stranger.url + "/lti/launch"}));
  const json stored = site.command({"platform", "list", "--json"}).json();
  EXPECT_EQ(stored["platform"], "moodle");
  EXPECT_EQ(stored["deployments"], json::array({"7"}));
  EXPECT_EQ(site.visitor().launch(site.lms, site.lms.launch("1", "tess", "Instructor")).status,
            200);
  EXPECT_THAT(site.daemon->err(), AllOf(Not(HasSubstr("may-register")),
                                        Not(HasSubstr(invite.substr(invite.find('=') + 1)))));
}

TEST(PlatformRegistration, ByHandItIsCheckedChangedAndRemoved) {
  PlatformSite site;
  site.link_course();
  const auto refusal = [&](const Arguments& arguments) {
    const Finished done = site.grader.run(arguments);
    EXPECT_EQ(done.status, 2) << done.out;
    return done.err;
  };
  EXPECT_THROW(site.add_platform(), JudgeError);
  EXPECT_THAT(refusal({"platform", "set", "lms", "--keys-url", "http://lms.example/keys"}),
              HasSubstr("https://"));
  EXPECT_THAT(refusal({"platform", "set", "lms", "--deployment", " "}), HasSubstr("deployment id"));
  EXPECT_THAT(refusal({"platform", "remove", "lsm"}), HasSubstr("unknown platform"));
  site.command({"course", "add", "art"});
  EXPECT_THAT(refusal({"platform", "link", "lms", "c1", "art"}), HasSubstr("linked to cs already"));

  json claims = site.lms.launch("2", "ada", "Learner", "one");
  claims[lti("deployment_id")] = "8";
  site.command({"platform", "set", "lms", "--deployment", "7", "--deployment", "8"});
  EXPECT_EQ(site.visitor().launch(site.lms, claims).status, 200);
  site.command({"platform", "remove", "lms"});
  EXPECT_EQ(site.stranger.post("/lti/login", site.lms.login_fields()).status, 403);
  EXPECT_EQ(site.roles(), (Fields{{"ada", "student"}}));
}

TEST(PlatformRegistration, TheAdminsFormsKeepWhatWasTypedAndNoticeAnotherTab) {
  PlatformSite site;
  site.user("root", true);
  Visitor root = site.visitor();
  root.post("/login", {{"name", "root"}, {"password", test_password}});
  Fields form{{"platform", "lms"},
              {"issuer", "lms.example"},
              {"client_id", "judge"},
              {"deployments", "7 8"},
              {"auth_url", site.lms.url + "/auth"},
              {"token_url", site.lms.url + "/token"},
              {"keys_url", site.lms.url + "/keys"}};
  const Reply refused = root.post("/admin/platforms", form);
  EXPECT_THAT(refused.body, HasSubstr("is no address"));
  EXPECT_EQ(field_in(refused, "deployments"), "7 8");
  form["issuer"] = site.lms.url;
  form["version"] = field_in(root.post("/admin/platforms", form), "version");
  site.command({"platform", "set", "lms", "--deployment", "9"});
  form["addresses"] = "trusted";
  const Reply clash = root.post("/admin/platforms/lms/settings", form);
  EXPECT_EQ(clash.status, 409);
  EXPECT_EQ(field_in(clash, "deployments"), "9");
  EXPECT_THAT(clash.body, HasSubstr(R"(value="trusted" selected)"));
}

TEST(PlatformRegistration, ARestoredCopyIsPausedUntilAnAdminResumesIt) {
  PlatformSite site;
  site.link_course();
  const fs::path backup = site.grader.folder() / "backup.zip";
  site.command({"backup", backup});
  const Grader copy;
  EXPECT_THAT(copy.run({"restore", backup}).out, HasSubstr("platform set lms --sync on"));
  EXPECT_EQ(copy.run({"platform", "list", "--json"}).json()["sync"], "paused");
  EXPECT_THAT(copy.run({"platform", "grades", "cs"}).err, HasSubstr("lms is paused"));
  EXPECT_EQ(copy.run({"platform", "set", "lms", "--sync", "on", "--json"}).json()["sync"], "on");
  EXPECT_EQ(site.command({"platform", "list", "--json"}).json()["sync"], "on");
}

TEST(DeliveryPage, StaffReadItAndTeachersChangeIt) {
  PlatformSite site;
  site.link_course();
  for (const auto& [role, reads, changes] : {std::tuple{"Learner", 403, 403},
                                             {"TeachingAssistant", 200, 403},
                                             {"Instructor", 200, 200}}) {
    Visitor visitor = site.visitor();
    visitor.launch(site.lms, site.lms.launch(role, role, role, "one"));
    for (const std::string page : {"/courses/cs/lms", "/api/v1/courses/cs/lms"})
      EXPECT_EQ(visitor.get(page).status, reads) << role;
    EXPECT_EQ(visitor.post("/courses/cs/lms/match", {{"subject", "9"}, {"user", "Learner"}}).status,
              changes == 200 ? 404 : 403);
    EXPECT_EQ(visitor.post("/api/v1/courses/cs/lms/sync", {}).status, changes) << role;
    EXPECT_EQ(visitor.post("/courses/cs/lms/unlink", {}).status, changes) << role;
  }
  EXPECT_THAT(site.command({"platform", "grades", "cs"}).err, HasSubstr("linked to no platform"));
}

}  // namespace
}  // namespace grader::testing
