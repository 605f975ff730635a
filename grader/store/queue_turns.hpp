#pragma once

// Whose turn it is, for the files of store/ alone. Within a priority, the user whose jobs have held
// workers for the fewest milliseconds goes first. The table `turns` has that figure, in a row for
// each language of the user's jobs. So a claim, whatever its languages, is a look-up in an index,
// and a charge changes a few rows, however many jobs wait.

#include <cstdint>
#include <optional>
#include <string>

#include "store/connection.hpp"
#include "store/queue.hpp"

namespace grader {

/// Call it before a job is inserted. A user who has no job waiting starts with the same used time
/// as the least-served user, or with their own recent use if that is more.
void join_turns(Connection& db, Priority priority, PersonId user, const std::string& language);

/// The first job that the filter allows.
std::optional<JobId> next_job(Connection& db, const JobFilter& filter);

/// Call it as a job is claimed.
void begin_turn(Connection& db, JobId id);

/// Adds the time since a running job was claimed to its user's.
void charge_turn(Connection& db, JobId id);

}  // namespace grader
