#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "model/language.hpp"
#include "model/program.hpp"
#include "model/report.hpp"

namespace grader::app {

/// An account that is made along with its first submission.
struct Newcomer {
  std::string name;
};
using Author = std::variant<PersonId, Newcomer>;

/// Finds the person for whom staff hand in work: a member of the assignment's course, or any user
/// in a contest. In practice, an unknown name is a Newcomer.
Author author_named(const Caller& caller, const std::optional<EventRef>& to,
                    const std::string& name);

struct Solution {
  Program program;
  /// Its author, if that is not the caller. Only the event's staff may set it or, in practice, the
  /// operator.
  std::optional<Author> author;
  /// When it was handed in, if not with this request. Only an admin or the event's staff may set
  /// it.
  std::optional<Timestamp> at;
  /// Identifies work from a download. Handing in the same again gives the same submission, and it
  /// is taken even if no try is left.
  std::optional<std::string> work_digest;
};

struct Handin {
  std::string problem;
  std::vector<Solution> solutions;
  bool all_tests = false;  ///< Go on past a failed test.
  /// The caller will wait for the verdict. With no daemon, this process must then be able to grade.
  bool will_wait = false;
  std::optional<EventRef> to;  ///< Nothing for practice.
  /// A user's single solution that is sent again with the same key gets the same id.
  std::string key;
  bool is_private = false;  ///< Practice that is on no scoreboard but the admins'.
};

/// Whether the toolchain is on this machine, or may be on one of the daemon's remote workers.
bool can_grade(const Caller& caller, const Language& language);

/// Throws InputError, saying what to install, unless can_grade().
void require_gradable(const Caller& caller, const Program& program);

/// Stores and queues all of them or none, and returns once they are on disk.
std::vector<SubmissionId> submit(const Caller& caller, Handin handin);

/// Wakes whoever does the queue's work.
void announce_work(const Caller& caller);

}  // namespace grader::app
