#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "store/problem_grants.hpp"

namespace grader::app {

// Only a problem's owner and admins may see or change who has it.

/// A user or a course, whichever is named. Throws InputError if both are.
std::optional<Holder> holder_named(const Caller& caller, const std::string& user,
                                   const std::string& course);

bool owns_problems(const Caller& caller);

std::vector<Grant> grants_on(const Caller& caller, const std::string& problem);

/// With no `owner`, it goes back to the admins. The assignments and contests that have it keep it.
void set_owner(const Caller& caller, const std::string& problem,
               const std::optional<Holder>& owner);

/// Lets the holder read and assign it, or ends that. What has been assigned stays.
void share_problem(const Caller& caller, const std::string& problem, const Holder& holder,
                   bool shared);

}  // namespace grader::app
