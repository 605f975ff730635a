#pragma once

#include <string>
#include <vector>

#include "test_site.hpp"

namespace grader::testing {

/// A site with the problem "sum", the admin root, and two courses. The course cs has the teacher
/// tess, the assistant tom, the student ada and the assignment "one". The course art has the
/// teacher olga and the student eve.
struct CourseSite : TestSite {
  CourseSite() : TestSite(1, any_rate), problem(new_problem("sum")), root(user("root", true)) {
    for (const char* name : {"tess", "tom", "ada", "olga", "eve"}) tokens[name] = user(name);
    prepare("", {{"course", "cs"}, {"teacher", "tess"}});
    prepare("", {{"course", "art"}, {"teacher", "olga"}});
    prepare("/cs/members", {{"user", "tom"}, {"role", "assistant"}});
    prepare("/cs/members", {{"user", "ada"}});
    prepare("/art/members", {{"user", "eve"}});
    prepare("/cs/assignments", {{"name", "one"}, {"problems", {"sum=10"}}});
  }

  /// Posts to /api/v1/courses`path` as the admin.
  void prepare(const std::string& path, const nlohmann::json& body) const {
    const Reply reply = root.post_json("/api/v1/courses" + path, body);
    if (reply.status != 200) throw JudgeError("{} was refused: {}", path, reply.body);
  }

  Reply hand_in(const std::string& name, const std::string& source) const {
    return tokens.at(name).post_json(
        "/api/v1/submissions",
        {{"problem", "sum"}, {"filename", "a.py"}, {"source", source}, {"to", "cs/one"}});
  }

  fs::path problem;
  Client root;
  std::map<std::string, Client> tokens;
};

}  // namespace grader::testing
