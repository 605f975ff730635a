#pragma once

#include <cstdint>
#include <vector>

#include "model/marking.hpp"
#include "model/report.hpp"
#include "store/database.hpp"

namespace grader {

/// Returns its id.
std::int64_t add_comment(Database& database, SubmissionId submission, const Comment& comment);

/// False if the submission has no such comment.
bool delete_comment(Database& database, SubmissionId submission, std::int64_t id);

/// Returns the comments on the whole submission first, then the others by file and line.
std::vector<Comment> list_comments(Database& database, SubmissionId submission);

}  // namespace grader
