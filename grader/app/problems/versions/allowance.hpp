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

/// Returns how much the person may still store. The folder of `problem` does not count, since it is
/// to be replaced.
Bytes room_left(const Config& config, Database& database, PersonId person,
                const std::string& problem);

/// Throws TooLarge if room_left() is less than `needed`.
void require_room(const Config& config, Database& database, PersonId person,
                  const std::string& problem, Bytes needed);

/// Throws InputError if `most` of their jobs of this kind are waiting.
void require_short_queue(Database& database, PersonId person, const std::string& kind, int most);

/// Throws InputError if their time for this hour is spent.
void require_time_left(const Config& config, Database& database, PersonId person);

/// The limits on a zip or a set of tests for someone who has only `room` left.
ArchiveLimits within_room(const ArchiveLimits& limits, Bytes room);

/// If one of the problem's limits is higher than a teacher may set, says so in a sentence.
/// Otherwise returns "".
std::string excessive_limit(const Config& config, const Problem& problem);

/// The judge that runs a problem's programs for one person. For a teacher it uses one core, takes
/// no zip or set of tests past their room, and its runs throw InputError once their time is spent.
class TeacherJudge {
 public:
  TeacherJudge(Judge& shared, Database& database, PersonId person, const std::string& problem);
  TeacherJudge(const TeacherJudge&) = delete;
  /// Charges the time that was used to the person.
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
