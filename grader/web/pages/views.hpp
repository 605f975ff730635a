#pragma once

#include <string>

#include "app/problems/problems.hpp"
#include "app/problems/uploads/uploads.hpp"
#include "contest/ranking.hpp"
#include "web/call.hpp"

// Template values that several pages show.
namespace grader::web {

std::string problem_url(const std::string& id);

/// A problem's title, limits and schedule.
Json problem_view(const Call& call, const app::VisibleProblem& entry);

/// For schedule.mustache.
Json window_view(const Call& call, const Window& window);

/// Null if there is none.
Json best_score_view(const std::optional<BestScore>& best);

/// One line of a list.
Json submission_row_view(const Report& report);

/// The CSS class that colours a score: "ac" for a full one, "tle" for a part and "wa" for none.
const char* score_class(double score);
const char* points_class(double points, double most);

/// The policy's limits on tries and languages, as sentences.
std::string policy_in_words(const Call& call, const Policy& policy);

/// For changes.mustache: a result, and the one that a rejudge gives in its place.
Json change_view(SubmissionId id, const std::string& who, const std::string& problem,
                 const PastResult& before, const PastResult& after);

/// For open_rejudges.mustache: the rejudges on which the caller may decide, in one event or in all.
Json open_rejudges_view(const Call& call, const std::optional<EventRef>& in = {});

/// An import, or a making of new tests.
Json activity_view(const Activity& entry);

}  // namespace grader::web
