#pragma once

#include <string>
#include <string_view>

#include "app/review/scope.hpp"
#include "web/call.hpp"

// What the pages on a class's work share. A scope travels in the query, as `problem` and `in`.
namespace grader::web {

app::Scope staff_scope_in_query(const Call& call);
app::Scope problem_scope_in_query(const Call& call, app::Unnamed unnamed = app::Unnamed::refused);

/// With the values for review_tabs.mustache, whose current tab is `path`.
Json review_view(const Call& call, const app::Scope& scope, std::string_view path);

/// Adds the earlier runs of a kind, whose pages lie under /KIND/.
void add_recent_reviews(const Call& call, const app::Scope& scope, std::string_view kind,
                        Json& view);

/// Adds the review's title and time to the view, and whether it waits or has failed.
void add_review_state(const Review& review, Json& view);

/// For failure.mustache.
Json failure_view(Verdict verdict, const std::string& message,
                  const std::optional<Evidence>& evidence);

/// The review's id, status and error, for the API.
Json review_json(const Review& review);

}  // namespace grader::web
