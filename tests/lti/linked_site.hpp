#pragma once

#include <string>

#include "stand_in.hpp"
#include "test_site.hpp"

namespace grader::testing {

/// The real daemon, with the problem "sum" and a stand-in platform that it does not know yet.
struct PlatformSite : TestSite {
  explicit PlatformSite(int workers = 0, const std::string& host = "127.0.0.1")
      : TestSite(workers), lms(system_clock(), host) {
    new_problem("sum");
    const nlohmann::json keys = stranger.get("/lti/keys").json();
    lms.state()->judge_keys = keys;
    lms.state()->judge_url = stranger.url;
  }

  /// Runs a command that must succeed.
  Finished command(const Arguments& arguments) const {
    Finished done = grader.run(arguments);
    if (done.status != 0) throw JudgeError("{} failed: {}", arguments.at(1), done.err);
    return done;
  }

  void add_platform() const {
    command({"platform", "add", "lms", "--issuer", lms.url, "--client-id", "judge", "--deployment",
             "7", "--auth-url", lms.url + "/auth", "--token-url", lms.url + "/token", "--keys-url",
             lms.url + "/keys"});
  }

  /// Also links the platform's course to the new "cs", whose assignment "one" is worth 10 points.
  void link_course() const {
    add_platform();
    command({"course", "add", "cs"});
    command({"assignment", "add", "cs/one", "sum=10"});
    command({"platform", "link", "lms", "c1", "cs"});
  }

  Visitor visitor() const { return Visitor(stranger.url); }

  /// Each member's role, by user name.
  Fields roles(const std::string& course = "cs") const {
    Fields found;
    for (const nlohmann::json& member : command({"course", "members", course, "--json"}).lines())
      found[member["user"]] = member["role"];
    return found;
  }

  StandIn lms;
};

}  // namespace grader::testing
