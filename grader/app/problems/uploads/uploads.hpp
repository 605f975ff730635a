#pragma once

// An uploaded package waits under DATA/uploads until its job has ended.

#include <string>
#include <string_view>
#include <vector>

#include "app/caller.hpp"
#include "model/job.hpp"
#include "packages/import.hpp"
#include "store/activity.hpp"
#include "store/problem_grants.hpp"

namespace grader::app {

/// Lets this daemon run imports and checks, and removes the uploads that a crash left with no job.
void enable_imports(Backend& backend);

/// An import as a form or a request asks for it. What is empty comes from the package.
struct UploadedPackage {
  std::string filename;
  std::string_view bytes;
  std::string id;
  bool replace = false;
  std::string time_limit;
  std::string memory_limit;
  std::optional<Holder> owner;
  std::string comparison;
  bool ignore_prompts = false;
  /// The digest of its files as the sender knows them. If it is set, the upload is a push, and any
  /// fault fails it.
  std::string source;
  bool force = false;  ///< A push may replace what was not pushed, or is another course's.
};

/// Keeps the package on disk, and queues its import.
JobId queue_import(const Caller& caller, const UploadedPackage& package);

/// For the operator: imports a package in this process, as the next version of its problem.
Imported import_now(const Caller& caller, const fs::path& path, const ImportOptions& options);

/// What has become of an import or a check that the caller started. Throws NotFound.
Activity import_status(const Caller& caller, JobId job);

/// Returns the last few imports and checks that the caller started, the latest first.
std::vector<Activity> own_activities(const Caller& caller);

}  // namespace grader::app
