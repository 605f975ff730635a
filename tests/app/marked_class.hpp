#pragma once

#include <string>

#include "app/courses/marking.hpp"
#include "classroom.hpp"

namespace grader::testing {

/// A Classroom whose assignment has the items "Code style", for 3 points, and "Design", for 2.
struct MarkedClass : Classroom {
  MarkedClass() { change({{"rubric", "Code style=3\nDesign=2"}}); }

  Assignment one() { return app::find_assignment(as_operator(), "cs/one"); }

  void mark(const std::string& user, const std::string& item, const std::string& points) {
    act(as("tom"), "markItem",
        {{"{assignment}", "cs/one"}, {"user", user}, {"item", item}, {"points", points}});
  }

  void release(bool released = true) { app::release_marks(as("tess"), one().id, released); }

  /// Returns the request's number.
  std::int64_t ask(const std::string& user, const std::string& text,
                   const std::string& comment = "") {
    return act(as(user), "askRegrade",
               {{"{assignment}", "cs/one"}, {"text", text}, {"comment", comment}})
        .value["id"];
  }

  /// Makes ada and bob a team.
  void pair_up() {
    change({{"team_size", "2"}});
    act(as("tess"), "setAssignmentTeam", {{"{assignment}", "cs/one"}, {"users", "ada\nbob"}});
  }
};

}  // namespace grader::testing
