#include <sys/resource.h>

#include "base/base64.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "test_site.hpp"
#include "web/auth/checked_passwords.hpp"
#include "web/auth/throttle.hpp"
#include "web/http/server.hpp"

namespace grader::testing {
namespace {

using ::testing::StartsWith;

std::string answer_to(const TestSite& site, const std::string& request) {
  Socket socket(site.stranger.url);
  socket.send(request);
  return socket.read_until();
}

TEST(Limits, ARequestIsRefusedByItsHeadAlone) {
  TestSite site;
  const std::string post = "POST /api/v1/submissions HTTP/1.1\r\nContent-Length: 999999999\r\n";
  EXPECT_THAT(answer_to(site, post + "\r\n"), StartsWith("HTTP/1.1 401"));
  EXPECT_THAT(answer_to(site, post + site.user("ada").headers[0] + "\r\n\r\n"),
              StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(answer_to(site, "GET / HTTP/1.1\r\nX: " + std::string(40'000, 'x') + "\r\n\r\n"),
              StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(answer_to(site, "hello\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_EQ(site.stranger.send("DELETE", "/api/v1/submissions").headers["allow"], "POST, GET");
}

TEST(Limits, ABodyOfNoStatedLengthIsBoundedToo) {
  TestSite site;
  const Client chunked = site.user("ada").with("Transfer-Encoding: chunked");
  EXPECT_EQ(post_source(chunked, "pooks", std::string(100'000, '#')).status, 202);
  EXPECT_EQ(chunked.post("/login", {{"name", std::string(100'000, 'x')}}).status, 413);
}

TEST(Limits, ARequestThatNeverEndsIsCutOff) {
  const TestSite site(0, "server: {request_time: 1 s}");
  Socket head(site.stranger.url);
  head.send("GET /healthz HTTP/1.1\r\n");
  EXPECT_EQ(answer_to(site, "POST /login HTTP/1.1\r\nContent-Length: 9\r\n\r\nname"), "");
  EXPECT_EQ(head.read_until(), "");
}

TEST(Limits, OneConnectionCarriesSeveralRequests) {
  const TestSite site;
  const std::string answers = answer_to(
      site, "HEAD /healthz HTTP/1.1\r\n\r\nGET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n");
  EXPECT_THAT(answers, HasSubstr("\r\n\r\nHTTP/1.1 200 OK"));
  EXPECT_THAT(answers, ::testing::EndsWith("{\"status\":\"ok\"}\n"));
}

TEST(Limits, IdleConnectionsGiveWayAndTheLogSaysSo) {
  const Grader grader;
  Arguments serve =
      grader.command({"serve", "--listen", "127.0.0.1:0", "--workers", "0", "--json"});
  // A third of these descriptors are for connections.
  serve.insert(serve.begin(), {"/usr/bin/prlimit", "--nofile=300"});
  const Process daemon(serve);
  ASSERT_TRUE(eventually([&] { return daemon.out().ends_with('\n'); }));
  const Client client{nlohmann::json::parse(daemon.out())["url"]};
  std::vector<Socket> idle;
  while (idle.size() < 150) idle.emplace_back(client.url);

  EXPECT_EQ(client.get("/healthz").status, 200);
  EXPECT_EQ(idle.front().read_until(), "");
  idle.back().send("GET /healthz HTTP/1.1\r\n\r\n");
  EXPECT_THAT(idle.back().read_until("}"), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(daemon.err(), HasSubstr("closing the oldest of 100 idle anonymous connections"));
}

TEST(Limits, AFullDiskStoresNothingAndTheSiteGoesOn) {
  TestSite site;
  const Client ada = site.user("ada");
  const auto limit_files_to = [&](rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    ASSERT_EQ(prlimit(site.daemon->pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  };
  limit_files_to(1);
  // A short body fails in the database; a long one sooner, on its way to a file.
  for (const std::size_t size : {100, 200'000}) {
    const Reply reply = post_source(ada, "pooks", std::string(size, '#'));
    EXPECT_EQ(reply.status, 507) << size;
    EXPECT_THAT(reply.body, HasSubstr("disk is full")) << size;
  }
  EXPECT_EQ(ada.get("/api/v1/submissions").json()["items"].size(), 0);
  EXPECT_EQ(site.stranger.get("/healthz").status, 507);
  limit_files_to(RLIM_INFINITY);
  EXPECT_TRUE(eventually([&] { return site.stranger.get("/healthz").status == 200; }));
  EXPECT_EQ(post_source(ada).status, 202);
}

TEST(Limits, EachUserHasTheirOwnRate) {
  TestSite site(0, "server: {requests_per_second: 1}");
  const Client ada = site.user("ada");
  Reply reply;
  for (int i = 0; i < 100 && reply.status != 429; ++i) reply = ada.get("/api/v1/languages");
  EXPECT_EQ(reply.status, 429);
  EXPECT_EQ(reply.headers["retry-after"], "1");
  EXPECT_EQ(site.user("bob").get("/api/v1/languages").status, 200);
  EXPECT_EQ(post_source(ada).status, 202);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(site.stranger.get("/login").status, 200);
}

TEST(Limits, AFloodOfStrangersIsSlowedAndNeverRefused) {
  TestSite site(0, "server: {requests_per_second: 1}");
  // An answer is held back for 100 ms unless a second has passed, so 11 cannot take less than one.
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < 11; ++i) EXPECT_EQ(site.stranger.get("/healthz").status, 200);
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(900));
}

TEST(Limits, ARefusedFormKeepsWhatWasTyped) {
  TestSite site(0, "server: {unfinished_submissions: 1}");
  const Client ada = site.user("ada");
  EXPECT_EQ(post_source(ada).status, 202);
  EXPECT_EQ(post_source(ada).status, 429);
  const Reply page =
      ada.post("/problems/pooks/submit", {{"source", "print('my work')"}, {"language", "python3"}});
  EXPECT_EQ(page.status, 429);
  EXPECT_THAT(page.body, HasSubstr("print(&apos;my work&apos;)</textarea>"));
  EXPECT_EQ(post_source(site.user("bob")).status, 202);
}

TEST(Limits, AUserHasOneTrialAtATimeAndPagesGoOn) {
  TestSite site(1);
  const Client ada = site.user("ada");
  const Client coach = site.user("coach", true);
  const std::string form = "language=python3&source=import+time%0Atime.sleep(99)";
  Socket sleeping(ada.url);
  sleeping.send(fmt::format(
      "POST /problems/pooks/try HTTP/1.1\r\nContent-Type: application/x-www-form-urlencoded\r\n"
      "Content-Length: {}\r\n{}\r\n\r\n{}",
      form.size(), ada.headers[0], form));
  ASSERT_TRUE(
      eventually([&] { return coach.get("/admin").body.find("<td>trial") != std::string::npos; }));
  const Fields quick{{"language", "python3"}, {"source", "kept = 1"}};
  const Reply second = ada.post("/problems/pooks/try", quick);
  EXPECT_EQ(second.status, 429);
  EXPECT_THAT(second.body, HasSubstr("kept = 1"));
  EXPECT_EQ(ada.get("/problems/pooks").status, 200);
  EXPECT_EQ(site.user("bob").post("/problems/pooks/try", quick).status, 200);
  EXPECT_THAT(sleeping.read_until("</html>"), HasSubstr("slept"));
  EXPECT_EQ(ada.post("/problems/pooks/try", quick).status, 200);
}

TEST(Limits, AnAddressThatIsTakenOrMalformedIsBadInput) {
  const TestSite site;
  for (const std::string& address :
       {site.stranger.url.substr(7), std::string("127.0.0.1:65536"), std::string("8080")}) {
    const Finished second = Grader().run({"serve", "--listen", address});
    EXPECT_EQ(second.status, 2);
    EXPECT_THAT(second.err, HasSubstr(address));
  }
}

TEST(Throttle, AllowsABurstAndThenItsRate) {
  web::Throttle throttle(2, 0.5);
  const auto start = web::Throttle::SteadyClock::now();
  const auto take_after = [&](int seconds) {
    return throttle.take("a", start + std::chrono::seconds(seconds));
  };
  const std::vector taken{take_after(0),  take_after(0),  take_after(1), take_after(2),
                          take_after(99), take_after(99), take_after(99)};
  EXPECT_EQ(taken, (std::vector{true, true, false, true, true, true, false}));
}

Bytes written_by_this_thread() {
  return std::stoll(words_of(read_file("/proc/thread-self/io")).at(3));
}

TEST(Limits, ALargeBodyIsWrittenByAnotherThreadThanTheOneThatMovesBytes) {
  if (!fs::exists("/proc/thread-self/io")) GTEST_SKIP() << "this kernel does not count writes";
  std::string body;
  for (int i = 0; std::ssize(body) < 4 * mib; ++i) body += std::to_string(i);
  const auto on_request = [&](const std::shared_ptr<web::Exchange>& exchange) {
    exchange->read_body(8 * mib, [&, exchange](web::Exchange::Body) {
      exchange->respond({.status = exchange->request().body == body ? 200 : 500,
                         .type = "text/plain",
                         .body = std::to_string(written_by_this_thread())});
    });
  };
  const TempFolder scratch;
  web::Server server({"127.0.0.1:0", std::chrono::minutes(5), scratch.path(), on_request});
  server.start();
  const Reply reply = Client{"http://" + server.address()}.send("POST", "/", body);
  EXPECT_EQ(reply.status, 200);
  EXPECT_LT(std::stoll(reply.body), 16 * kib);
}

TEST(CheckedPasswords, HoldOnlyForOneUserAndOneHash) {
  web::CheckedPasswords checked;
  const User ada{.id = PersonId{1}, .password = PasswordHash{"first"}};
  EXPECT_FALSE(checked.has(ada, "secret"));
  checked.add(ada, "secret");
  EXPECT_TRUE(checked.has(ada, "secret"));
  EXPECT_FALSE(checked.has(ada, "Secret"));
  EXPECT_FALSE(checked.has({.id = PersonId{2}, .password = ada.password}, "secret"));
  EXPECT_FALSE(checked.has({.id = ada.id, .password = PasswordHash{"second"}}, "secret"));
  EXPECT_FALSE(checked.has({.id = ada.id}, "secret"));
}

TEST(CheckedPasswords, OutlastNoChangeOfTheAccountAndGiveNoFreeGuesses) {
  TestSite site;
  const auto status = [&](const std::string& name, const std::string& password) {
    return site.stranger.with("Authorization: Basic " + to_base64(name + ':' + password))
        .get("/api/contests")
        .status;
  };
  for (const char* name : {"ada", "bob", "cy"}) {
    site.user(name);
    for (int i = 0; i < 7; ++i) EXPECT_EQ(status(name, test_password), 200);
  }
  set_password(*site.database, site.person("ada"), hash_password("another one"));
  EXPECT_EQ(status("ada", test_password), 401);
  EXPECT_EQ(status("ada", "another one"), 200);
  set_disabled(*site.database, site.person("bob"), true);
  EXPECT_EQ(status("bob", test_password), 401);
  for (int i = 0; i < 50 && status("cy", "a guess") == 401;) ++i;
  EXPECT_EQ(status("cy", test_password), 429);
}

}  // namespace
}  // namespace grader::testing
