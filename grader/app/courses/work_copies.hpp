#pragma once

// Keeps an assignment's submissions in step with where the work from its downloads is placed.

#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"
#include "lms/download.hpp"
#include "model/report.hpp"

namespace grader::app {

/// Two pieces of work have the same key if they are surely from one sender. In a group from a
/// sheet, each member has their own key.
std::string sender_key(const lms::StoredWork& item);

/// Returns a copy of the work for one more member of a group that a teacher has named.
lms::StoredWork shared_with(lms::StoredWork item, PersonId person);
bool is_shared_by_hand(const lms::StoredWork& item);

/// Stores the `changed` work, and works out the state of each piece. Afterwards each placed piece
/// has a submission by its student, as of its time, and the others have none. Returns those
/// submissions. Call it inside a transaction.
std::vector<SubmissionId> store_work(const Caller& caller, const Assignment& assignment,
                                     std::vector<lms::StoredWork>& changed,
                                     std::vector<std::string>& notes, bool will_wait);

}  // namespace grader::app
