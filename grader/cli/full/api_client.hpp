#pragma once

#include <functional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "campus/http_client.hpp"
#include "cli/submit.hpp"
#include "dispatch/follow.hpp"
#include "model/program.hpp"
#include "model/report.hpp"

namespace grader {

/// A daemon's HTTP API, as the user of GRADER_TOKEN. What the server refuses is an InputError.
class ApiClient {
 public:
  explicit ApiClient(const std::string& url);

  /// With an empty `program.language`, the server goes by the extension.
  SubmissionId submit(const SubmitOptions& options, const Program& program) const;

  Report report(SubmissionId id) const;

  /// Tells of each step and each change until it has got that far, and returns the last report.
  /// It outlasts a restart of the server.
  Report follow(SubmissionId id, const std::function<void(const Progress&)>& on_progress,
                const std::function<void(const Report&)>& on_report, Until until) const;

  /// A problem's latest versions, as the API lists them. None if the server has no such problem.
  nlohmann::json versions_of(const std::string& problem) const;

  /// Waits for the import's end, through a restart too, and returns its `status` and `notes`.
  nlohmann::json import_zip(const std::string& query, std::string zip) const;

 private:
  HttpRequest request_for(const std::string& path) const;
  [[noreturn]] void throw_refusal(const HttpReply& reply) const;

  std::string url_;
  std::string token_;
};

}  // namespace grader
