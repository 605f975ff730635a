#pragma once

// The daemon's jobs that use a teacher's time: checking a version, and making new tests.

#include "app/caller.hpp"
#include "app/problems/versions/checks.hpp"
#include "model/job.hpp"
#include "store/activity.hpp"

namespace grader::app {

inline constexpr const char* check_kind_name = "check";

/// In the daemon, queues the check and returns its job. In a command, checks at once and returns 0.
JobId start_check(const Caller& caller, const ProblemVersion& version, Rigour rigour);

/// Whether start_check() queued it.
bool is_check(const Activity& activity);

/// Throws InputError if the caller may queue no more checks just now.
void require_check_slot(const Caller& caller);

/// Lets this daemon run checks, and charges the making of new tests to whoever asked for them.
void enable_checks(Backend& backend);

}  // namespace grader::app
