#include <csignal>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "course_site.hpp"
#include "packages/zip/writer.hpp"

namespace grader::testing {
namespace {

void wipe_first_page(const fs::path& file, const std::string& table) {
  const auto number = [&](const std::string& sql) {
    return SQLite::Database(file.string(), SQLite::OPEN_READWRITE).execAndGet(sql).getInt64();
  };
  const std::int64_t page =
      number(fmt::format("SELECT rootpage FROM sqlite_schema WHERE name = '{}'", table));
  const std::string junk(number("PRAGMA page_size"), 'x');
  ASSERT_EQ(::pwrite(Fd::open(file, O_WRONLY).get(), junk.data(), junk.size(),
                     (page - 1) * std::ssize(junk)),
            std::ssize(junk));
}

class DamagedPage : public ::testing::TestWithParam<const char*> {};

TEST_P(DamagedPage, EndsEachSubmissionWithTheCauseAndTheAdminIsTold) {
  TestSite site;
  site.new_problem("sum");
  Client ada = site.user("ada");
  Client root = site.user("root", true);
  const std::vector posted{post_source(ada, "sum"), post_source(ada, "sum")};
  EXPECT_THAT(root.get("/admin").body, Not(HasSubstr("damaged")));
  site.daemon->signal(SIGTERM);
  site.daemon->wait();
  site.database.reset();
  wipe_first_page(site.grader.data() / "grader.db", GetParam());

  const Process daemon = site.grader.serve({"--workers", "1", "--json"});
  ada.url = root.url = nlohmann::json::parse(daemon.out())["url"];
  for (const Reply& reply : posted) {
    const nlohmann::json report = graded(root, reply);
    EXPECT_EQ(report.value("verdict", ""), "JE") << report;
    EXPECT_THAT(report.value("message", ""), HasSubstr("database is damaged"));
    EXPECT_EQ(ada.get(reply.headers.at("location")).status, 200);
  }
  const Reply health = ada.get("/healthz");
  EXPECT_EQ(health.status, 500);
  EXPECT_EQ(health.json()["status"], "damaged");
  EXPECT_THAT(root.get("/admin").body, HasSubstr("The database is damaged"));
  EXPECT_THAT(root.get("/metrics").body, HasSubstr("\ngrader_database_damaged 1"));
  EXPECT_THAT(daemon.err(), HasSubstr("damaged"));
  EXPECT_THAT(site.grader.run({"backup", "out.zip"}).err, HasSubstr("data/grader.db is damaged"));
}

INSTANTIATE_TEST_SUITE_P(Of, DamagedPage,
                         ::testing::Values("sources", "results", "gradings",
                                           "results_of_submission"));

TEST(NoRoom, ADownloadIsRefusedWithTheCauseAndReportsNeedNone) {
  const CourseSite site;
  const std::string assignment = "/courses/cs/assignments/one";
  site.grader.write("class/ada/a.py", "print(1)\n" + std::string(20'000, '#'));
  write_zip(site.grader.folder() / "class", site.grader.folder() / "class.zip");
  const auto upload = [&](const std::string& path) {
    return site.root.upload(path + "/download", "download", "class.zip",
                            read_file(site.grader.folder() / "class.zip"));
  };
  const auto limit_files_to = [&](rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    ASSERT_EQ(prlimit(site.daemon->pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  };
  // Too little for the zip, and then for what it holds.
  for (const rlim_t room : {10, 10'000}) {
    limit_files_to(room);
    for (const std::string& path : {assignment, "/api/v1" + assignment}) {
      const Reply reply = upload(path);
      EXPECT_EQ(reply.status, 507) << room << path;
      EXPECT_THAT(reply.body, HasSubstr("disk is full"));
    }
    EXPECT_THAT(site.root.get(assignment + "/reports.zip").body, HasSubstr("ada/points.txt"));
  }
  limit_files_to(RLIM_INFINITY);
  EXPECT_EQ(upload(assignment).status, 303);
  EXPECT_EQ(site.root.get("/api/v1/submissions").json()["items"].size(), 1);
}

}  // namespace
}  // namespace grader::testing
