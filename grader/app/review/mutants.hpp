#pragma once

#include <string>
#include <vector>

#include "app/caller.hpp"
#include "model/mutants.hpp"
#include "store/reviews.hpp"

// All of these are for those who may see the problem's tests.
namespace grader::app {

/// Queues the search behind verdicts. If one for the problem has not ended yet, returns that job.
JobId queue_mutants(const Caller& caller, const std::string& problem);

/// The latest few, the newest first, without their results.
std::vector<Review> mutants_reviews(const Caller& caller, const std::string& problem);

/// One that the caller may not see is NotFound.
Review mutants_review(const Caller& caller, JobId id);

/// Throws NotFound unless the review has a result.
Mutants mutants_of(const Review& review);

}  // namespace grader::app
