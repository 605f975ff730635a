#include <algorithm>
#include <optional>
#include <random>

#include "base/base64.hpp"
#include "base/temp_folder.hpp"
#include "browser.hpp"
#include "packages/zip/reader.hpp"
#include "test_site.hpp"

namespace grader::testing {
namespace {

constexpr const char* reports_path = "/courses/cs/reports.zip";

/// The reports of cs are more than a socket holds. The course art has no students.
class LongDownload : public ::testing::Test, public TestSite {
 protected:
  static constexpr int students = 60;

  LongDownload() {
    new_problem("sum");
    for (const char* course : {"cs", "art"})
      root.post_json("/api/v1/courses", {{"course", course}});
    root.post_json("/api/v1/courses/cs/members", {{"user", "tess"}, {"role", "teacher"}});
    root.post_json("/api/v1/courses/cs/assignments", {{"name", "one"}, {"problems", {"sum"}}});
    std::string noise(150'000, ' ');
    std::ranges::generate(noise, [random = std::minstd_rand()]() mutable {
      return static_cast<char>(random() / 256);
    });
    const nlohmann::json body{{"problem", "sum"},
                              {"to", "cs/one"},
                              {"filename", "a.py"},
                              {"source", "#" + to_base64(noise)}};
    for (int i = 0; i < students; ++i) {
      const std::string name = fmt::format("zoé{}", i);
      const Client student = user(name);
      root.post_json("/api/v1/courses/cs/members", {{"user", name}});
      EXPECT_EQ(student.post_json("/api/v1/submissions", body).status, 202);
    }
  }

  /// Reads no further than the first bytes of the zip.
  Socket begin_download() const {
    Socket socket(tess.url);
    socket.send(fmt::format("GET {} HTTP/1.1\r\n{}\r\n\r\n", reports_path, tess.headers.at(0)));
    socket.read_until("PK");
    return socket;
  }

  std::vector<fs::path> unpacked(const std::string& zip) const {
    const TempFolder folder;
    unpack_zip(grader.write("got.zip", zip), folder.path(), {.size = gib, .files = 1000});
    return files_under(folder.path());
  }

  const Client root = user("root", true);
  const Client tess = user("tess");
};

TEST_F(LongDownload, AStalledReaderHoldsUpNobodyAndItsProgressShowsUntilItLeaves) {
  std::optional<Socket> stalled = begin_download();
  EXPECT_EQ(tess.post_json("/api/v1/courses/cs", {{"title", "New"}}).status, 200);
  EXPECT_TRUE(root.get("/reports-progress").json().is_null());
  const std::vector<fs::path> files = unpacked(root.get(reports_path).body);
  EXPECT_EQ(files.size(), 2 * students);
  EXPECT_THAT(files, ::testing::Contains("zoé7/points.txt"));
  EXPECT_THAT(root.get("/courses/art/reports.zip").body, ::testing::StartsWith("PK\5\6"));

  const nlohmann::json progress = tess.get("/reports-progress").json();
  EXPECT_EQ(progress.at("total"), students);
  EXPECT_LT(progress.at("done"), students);
  stalled.reset();
  EXPECT_TRUE(eventually([&] { return tess.get("/reports-progress").json().is_null(); }));
}

TEST_F(LongDownload, ThePageSaysHowFarItHasGot) {
  const Socket stalled = begin_download();
  Browser browser;
  browser.open_as("tess", tess.url + "/courses/cs/grades");
  // The stalled download stands in for the browser's own, which could end at any time.
  browser.evaluate("document.addEventListener('click', (event) => event.preventDefault())");
  browser.click("#reports-zip");
  browser.await("Making the zip: ");
  EXPECT_THAT(browser.text_of("#reports-progress"), HasSubstr("of 60 students"));
  browser.inspect("reports-progress");
}

TEST_F(LongDownload, OneThatMayNotGoOnIsSeenToBeCutShort) {
  Socket socket = begin_download();
  ASSERT_EQ(grader.run({"course", "remove", "cs", "tess"}).status, 0);
  const std::string received = socket.read_until();
  EXPECT_NE(received.find("Transfer-Encoding: chunked"), std::string::npos);
  EXPECT_FALSE(received.ends_with("\r\n0\r\n\r\n"));
  EXPECT_EQ(received.find("zoé9/points.txt"), std::string::npos);
}

}  // namespace
}  // namespace grader::testing
