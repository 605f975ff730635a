#include <gmock/gmock.h>

#include "browser.hpp"
#include "test_site.hpp"

namespace grader::testing {
namespace {

TEST(ProjectsJourney, AnUploadedSampleShowsItsArgumentsAndFilesAndAHiddenTestDoesNot) {
  TestSite site(1);
  site.user("admin", true);
  site.user("ada");
  site.grader.write("copy/statement.md", "# Copy\nCopy one file to another.\n");
  for (const std::string name : {"sample", "secret"}) {
    site.grader.write("copy/" + name + ".yaml", "args: [" + name + ".txt, <b>.txt]\n");
    site.grader.write(fmt::format("copy/{0}.files/{0}.txt", name), name + " words\n");
    site.grader.write("copy/" + name + ".expected/<b>.txt", name + " words\n");
    site.grader.write("copy/" + name + ".ans", "");
  }
  ASSERT_EQ(run({"zip", "-qr", "copy.zip", "copy"}, {.folder = site.grader.folder()}).status, 0);
  const std::string& url = site.stranger.url;
  Browser browser;
  browser.open_as("admin", url + "/admin/problems");
  browser.type("[name=package]", site.grader.folder() / "copy.zip");
  browser.follow("#package button");
  browser.await("2 tests");
  site.grader.run({"problem", "open", "copy"});

  browser.drop_cookies();
  browser.open_as("ada", url + "/problems/copy");
  browser.await("sample.txt '<b>.txt'");
  browser.await("sample words");
  browser.click("option[value=cpp]");
  browser.write_code(R"(int main() { __builtin_puts("other words"); })");
  browser.click("#try");
  browser.await("(arguments: sample.txt");
  browser.inspect("projects-trial");
  browser.follow("#send");
  browser.await("0 passed, 2 failed");
  browser.inspect("projects-report");
  const std::string page = browser.evaluate("document.documentElement.outerHTML");
  EXPECT_THAT(page, ::testing::HasSubstr("hidden-2"));
  EXPECT_THAT(page, ::testing::Not(::testing::HasSubstr("secret")));
}

}  // namespace
}  // namespace grader::testing
