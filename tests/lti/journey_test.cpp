#include "base/text.hpp"
#include "base/url.hpp"
#include "browser.hpp"
#include "linked_site.hpp"

namespace grader::testing {
namespace {

// To a browser, localhost and 127.0.0.1 are two sites.
TEST(PlatformJourney, FromOneUrlToAGradeInFramesWithNoThirdPartyCookies) {
  PlatformSite site(1, "localhost");
  StandIn& lms = site.lms;
  lms.state()->roster = {StandIn::member("1", "Tess Teacher", "Instructor"),
                         StandIn::member("2", "Ada King"), StandIn::member("3", "Bob Stone")};
  site.user("root", true);
  Browser browser;
  browser.open_as("root", site.stranger.url + "/admin/platforms");
  browser.follow("#invite button.primary");
  const std::string invite = browser.text_of("#invite-url");
  browser.inspect("platform-invite");
  browser.drop_cookies();
  browser.open(fmt::format("{}&registration_token=may-register&openid_configuration={}", invite,
                           url_encoded(lms.url + "/configuration")));
  browser.await("Grader is registered");
  browser.inspect("platform-registered");

  browser.open(lms.framing_page(lms.request_for_choice("1", "Tess Teacher")));
  browser.enter_frame("Set up this course");
  EXPECT_EQ(browser.evaluate("(document.cookie = 'a=1; SameSite=None; Secure', document.cookie)"),
            "");
  browser.follow("#new-course button.primary");
  browser.type("#assignment [name=name]", "week1");
  browser.type("#assignment [name=title]", "First week");
  browser.click("[name='problem:sum']");
  browser.click("#assignment button.primary");
  browser.enter_frame("The choice is saved");
  EXPECT_EQ(lms.state()->choice[lti("content_items", "lti-dl")][0]["title"], "First week");
  lms.state()->columns["week1"] = "week1";

  const auto launch_in_window = [&](const nlohmann::json& claims) {
    browser.open(lms.framing_page(claims));
    browser.enter_frame("its own window");
    browser.follow_to_window("#open");
  };
  launch_in_window(lms.launch("2", "Ada King", "Learner", "week1"));
  browser.await("First week");
  EXPECT_EQ(browser.text_of(".me"), "Ada King");
  lms.state()->not_students = {"3"};
  for (const char* name : {"Ada King", "Bob Stone"}) {
    ASSERT_TRUE(eventually([&] { return find_user(*site.database, name).has_value(); }));
    site.session(name)
        .with("Sec-Fetch-Site: same-origin")
        .post_json("/api/v1/submissions", {{"problem", "sum"},
                                           {"filename", "a.py"},
                                           {"source", "print(sum(map(int, input().split())))"},
                                           {"to", "cs-101/week1"}});
  }
  ASSERT_TRUE(eventually([&] { return lms.points("week1", "2") == 10; }));
  ASSERT_TRUE(eventually([&] {
    return site.command({"platform", "grades", "cs-101"}).out.find("status 400") !=
           std::string::npos;
  }));

  browser.drop_cookies();
  launch_in_window(lms.launch("1", "Tess Teacher", "Instructor"));
  browser.follow("a[href$='/lms']");
  browser.await("1 of 2 arrived");
  EXPECT_THAT(browser.text_of(".delivery .listing"), HasSubstr("may not be a student there"));
  browser.inspect("platform-grades");

  browser.open(replaced(lms.framing_page(lms.request_for_choice("1", "Tess Teacher")), "/activity",
                        "/start"));
  browser.await("Choose an assignment");
  browser.inspect("platform-choice");
  nlohmann::json another = lms.launch("1", "Tess Teacher", "Instructor");
  another[lti("context")]["id"] = "c2";
  browser.open(replaced(lms.framing_page(another), "/activity", "/start"));
  browser.await("Set up this course");
  browser.inspect("platform-course");
  browser.drop_cookies();
  browser.open_as("root", site.stranger.url + "/admin/platforms");
  browser.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)");
  browser.inspect("platforms");
}

}  // namespace
}  // namespace grader::testing
