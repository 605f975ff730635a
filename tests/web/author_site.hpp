#pragma once

#include "test_site.hpp"

namespace grader::testing::authors {

inline constexpr const char* doubling = "print(2 * int(input()))\n";

inline nlohmann::json ended_import(const Client& admin, const Reply& queued) {
  if (queued.status != 202) throw JudgeError("not accepted: {}", queued.body);
  nlohmann::json status;
  eventually([&] {
    status = admin.get(queued.headers.at("location")).json();
    return status["status"] == "done" || status["status"] == "failed";
  });
  return status;
}

/// tess teaches cs, and olga art.
struct AuthorSite : TestSite {
  explicit AuthorSite(const std::string& config = "")
      : TestSite(1, config), root(user("root", true)), tess(user("tess")), olga(user("olga")) {
    root.post_json("/api/v1/courses", {{"course", "cs"}, {"teacher", "tess"}});
    root.post_json("/api/v1/courses", {{"course", "art"}, {"teacher", "olga"}});
  }

  nlohmann::json ended(const Reply& queued) const { return ended_import(root, queued); }

  /// "twice", with the shown test 1 and the hidden tests 2 and 3.
  Reply send_new(const nlohmann::json& more = nlohmann::json::object()) const {
    nlohmann::json body{{"problem", "twice"},
                        {"title", "Twice"},
                        {"statement", "Double it."},
                        {"course", "cs"},
                        {"tests",
                         {{{"input", "1"}, {"output", "2"}, {"sample", true}},
                          {{"input", "5"}, {"output", "10"}},
                          {{"input", "7"}, {"output", "14"}}}}};
    body.update(more);
    return tess.post_json("/api/v1/new-problem", body);
  }

  void make(const nlohmann::json& more = nlohmann::json::object()) const {
    const nlohmann::json status = ended(send_new(more));
    if (status["status"] != "done") throw JudgeError("not made: {}", status.dump());
  }

  Reply change(const nlohmann::json& body) const { return tess.post_json(api + "/change", body); }
  nlohmann::json versions() const { return tess.get(api + "/versions").json()["items"]; }
  std::string in_use(const std::string& path) const { return read_file(folder / path); }
  nlohmann::json score_of(const std::string& source) const {
    return graded(tess, post_source(tess, "twice", source))["score"];
  }

  void await_checks() const {
    eventually([&] { return tess.get(page).body.find("data-poll") == std::string::npos; });
  }

  Finished push(const Arguments& more = {}) const {
    Arguments arguments{"push", "repo", "--server", stranger.url, "--course", "cs"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const std::string& header = tess.headers.back();
    return laptop.run(arguments,
                      {.environment = {"GRADER_TOKEN=" + header.substr(header.rfind(' ') + 1)}});
  }

  Client root;
  Client tess;
  Client olga;
  Grader laptop;
  const std::string api = "/api/v1/problems/twice";
  const std::string page = "/admin/problems/twice/change";
  const fs::path folder = grader.data() / "problems/twice";
};

inline nlohmann::json solution_file(const std::string& source,
                                    const std::string& name = "right.py") {
  return {{"solution", {{"filename", name}, {"source", source}}}};
}

}  // namespace grader::testing::authors
