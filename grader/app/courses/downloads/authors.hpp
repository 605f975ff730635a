#pragma once

// Says whose the work in a download is.

#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"
#include "lms/download.hpp"

namespace grader::app {

/// If the course has no students, enrolls those of `people` who are not anonymous.
void enroll_first_students(const Caller& caller, const Course& course,
                           const std::vector<lms::Identity>& people,
                           std::vector<std::string>& notes);

/// Sets the person of each piece of `open` work, or else says why that is in doubt. `people` are
/// all whom the download or its sheet names, and `stored` is the work of earlier downloads. Where a
/// teacher has named a sender's group, `open` gains a copy for each other member.
void find_authors(const Caller& caller, const Assignment& assignment,
                  const std::vector<lms::Identity>& people,
                  const std::vector<lms::StoredWork>& stored, std::vector<lms::StoredWork>& open,
                  std::vector<std::string>& notes);

}  // namespace grader::app
