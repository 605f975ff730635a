#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "actions/action.hpp"
#include "app/caller.hpp"
#include "app/permissions.hpp"
#include "app/submissions/submissions.hpp"
#include "web/http/form.hpp"
#include "web/http/message.hpp"
#include "web/shared.hpp"

namespace grader::web {

using Json = nlohmann::json;
using actions::Values;

/// One request on its way to a handler.
struct Call {
  using Step = std::function<Response(Call&)>;

  Shared& shared;
  std::shared_ptr<Exchange> exchange;
  std::vector<std::string> parts;  ///< What stands in the path for each {} of the route, decoded.
  Form query;
  app::Actor actor;
  app::Backend* backend = nullptr;  ///< The backend of the thread that has the call now.
  /// Makes a function that answers the call later, from any thread, with what a step gives. The
  /// handler that uses it returns answered_later().
  std::function<std::function<void(Step)>()> defer;
  std::string sender;  ///< A thread pool lets senders take turns, by this key.
  /// A key that a repeat of this form would have too, or "" if the form has no id.
  std::string repeat_key;
  std::string pending_form;  ///< The form's secret, for as long as repeats of it must wait.
  bool keeps_answer = false;
  std::chrono::steady_clock::time_point answer_after;
  /// When to try again after a refusal, if not in the usual second.
  std::chrono::seconds retry_after{};

  const Request& request() const { return exchange->request(); }
  const Config& config() const { return shared.service.config; }
  app::Caller caller() const { return {*backend, actor, request().arrived_at}; }
  PersonId person() const { return app::person_of(actor); }
  bool is_admin() const { return app::is_admin(actor); }
  std::string user_name() const { return actor.user ? actor.user->name : ""; }

  /// Throws InputError if the query has it and it is no number.
  std::optional<std::int64_t> query_number(const std::string& name) const;

  /// False if the query lacks it. Throws InputError unless it is true, false, 1 or 0.
  bool query_flag(const std::string& name) const;

  /// The number in a part of the path, or 0, which nothing has as its id.
  std::int64_t id_in_path(std::size_t part) const;

  /// COURSE/NAME, from the first two parts of the path.
  std::string assignment_path() const { return parts.at(0) + '/' + parts.at(1); }
  /// The submission that the path names. Throws NotFound if that is no number.
  SubmissionId submission_id() const;

  /// `filter`, narrowed by the query's problem, user, verdict and after.
  SubmissionFilter narrowed(SubmissionFilter filter) const;
};

}  // namespace grader::web
