#pragma once

#include <optional>
#include <string>

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "client.hpp"
#include "store/accounts.hpp"
#include "support/grader.hpp"

namespace grader::testing {

using ::testing::HasSubstr;
using ::testing::Not;

inline constexpr const char* test_password = "correct horse";

inline std::string reference_source(const std::string& path) {
  return read_file(source_path("reference") / path);
}

/// For a test that tries every route: on a quick machine, that passes the usual rate of requests.
inline constexpr const char* any_rate = "server: {requests_per_second: 100000}";

/// The real daemon on a free port of loopback, with a data folder of its own.
class TestSite {
 public:
  /// With no workers, submissions stay queued.
  explicit TestSite(int workers = 0, const std::string& config = "") {
    if (!config.empty()) grader.write("config.yaml", config);
    daemon.emplace(grader.serve({"--workers", std::to_string(workers), "--json"}));
    const auto announcement = nlohmann::json::parse(daemon->out());
    stranger.url = announcement["url"];
    setup_url = announcement["setup_url"];
    database.emplace(grader.data() / "grader.db");
  }

  /// Makes an account with test_password, and returns a client that has its token.
  Client user(const std::string& name, bool admin = false) {
    static const PasswordHash hash = hash_password(test_password);
    const User made = add_user(*database, {name, hash, admin});
    return stranger.with("Authorization: Bearer " + issue_token(*database, made.id));
  }

  PersonId person(const std::string& name) { return load_user(*database, name).id; }

  /// "/admin/users/ID"
  std::string account_url(const std::string& name) {
    return fmt::format("/admin/users/{}", person(name));
  }

  /// A client that has a new session of `name`, and does not say where its requests come from.
  Client session(const std::string& name) {
    const std::string secret =
        start_session(*database, load_user(*database, name), std::chrono::hours(1));
    return stranger.with("Cookie: grader_session=" + secret);
  }

  /// A client that has the session which `reply` started.
  Client session_from(const Reply& reply) const {
    const std::string& cookie = reply.headers.at("set-cookie");
    return stranger.with("Cookie: " + cookie.substr(0, cookie.find(';')));
  }

  /// Makes the skeleton problem, a + b, open to students, and returns its folder.
  fs::path new_problem(const std::string& id) const {
    return grader.run({"new", id, "--open", "--json"}).json()["folder"].get<std::string>();
  }

  Grader grader;
  std::optional<Process> daemon;
  std::optional<Database> database;
  Client stranger;
  std::string setup_url;
};

inline Reply post_source(const Client& client, const std::string& problem = "pooks",
                         const std::string& source = "print(1)",
                         const std::string& filename = "a.py") {
  return client.post_json("/api/v1/submissions",
                          {{"problem", problem}, {"filename", filename}, {"source", source}});
}

/// Posts a form that leads to a preview, and goes on from there.
inline Reply post_agreed(const Client& client, const std::string& path, Fields form) {
  const std::string page = client.post(path, form).body;
  const std::string lead_in = R"(name="agreed" value=")";
  const std::size_t at = page.find(lead_in);
  if (at == std::string::npos) throw JudgeError("{} gave no preview: {}", path, page);
  const std::size_t start = at + lead_in.size();
  form["agreed"] = page.substr(start, page.find('"', start) - start);
  return client.post(path, form);
}

/// The report, once its event stream has ended.
inline nlohmann::json graded(const Client& client, const Reply& posted) {
  if (posted.status != 202) throw JudgeError("not accepted: {}", posted.body);
  const std::string& path = posted.headers.at("location");
  client.get(path + "/events");
  return client.get(path).json();
}

/// A zip of a small ICPC package, "Echo", with a picture in its statement.
inline fs::path write_package(const Grader& grader) {
  grader.write("package/problem.yaml",
               "problem_format_version: 2025-09\nname: Echo\nuuid: 1\nlimits: {time_limit: 1}\n");
  grader.write("package/statement/problem.en.md", "Print $n$ again.\n\n![A square](square.svg)\n");
  grader.write(
      "package/statement/square.svg",
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="30" height="30"/></svg>)");
  for (const char* file : {"sample/1.in", "sample/1.ans", "secret/1.in", "secret/1.ans"}) {
    grader.write(fs::path("package/data") / file, "7\n");
  }
  grader.write("package/submissions/accepted/echo.py", "print(input())\n");
  const Finished zipped =
      run({"/usr/bin/python3", "-m", "zipfile", "-c", "Echo Test.zip", "package"},
          {.folder = grader.folder()});
  if (zipped.status != 0) throw JudgeError("cannot zip: {}", zipped.err);
  return grader.folder() / "Echo Test.zip";
}

}  // namespace grader::testing
