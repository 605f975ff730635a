#pragma once

// The disk and the worker time that someone who is no admin may use for their problems.

#include <memory>
#include <string>

#include "judge/judge.hpp"
#include "model/job.hpp"
#include "model/problem.hpp"
#include "store/database.hpp"

namespace grader::app {

/// Admins and the operator have no limits.
bool has_teacher_limits(Database& database, PersonId person);

/// What they may still store, if the folder of `problem` is to be replaced.
Bytes room_left(const Config& config, Database& database, PersonId person,
                const std::string& problem);

/// Throws TooLarge if that is less than `needed`.
void require_room(const Config& config, Database& database, PersonId person,
                  const std::string& problem, Bytes needed);

/// Throws InputError if `most` of their jobs of this kind are waiting.
void require_short_queue(Database& database, PersonId person, const std::string& kind, int most);

/// Throws InputError if their time for this hour is spent.
void require_time_left(const Config& config, Database& database, PersonId person);

/// The limits on a zip or a set of tests for someone who has only `room` left.
ArchiveLimits within_room(const ArchiveLimits& limits, Bytes room);

/// The limit of the problem's that is higher than a teacher may set, as a sentence, or "".
std::string excessive_limit(const Config& config, const Problem& problem);

/// The judge for what someone asks of a problem's programs. For a teacher it uses one core, takes
/// no zip or set of tests past their room, and its runs throw InputError once their time is spent.
class TeacherJudge {
 public:
  TeacherJudge(Judge& shared, Database& database, PersonId person, const std::string& problem);
  TeacherJudge(const TeacherJudge&) = delete;
  /// Charges the time.
  ~TeacherJudge();

  Judge& judge();

 private:
  struct Metered;

  Judge& shared_;
  Database& database_;
  PersonId person_;
  std::unique_ptr<Metered> metered_;
};

}  // namespace grader::app
