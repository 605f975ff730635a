#pragma once

// The record of what staff and the operator change about people, scores, times and problems.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/caller.hpp"
#include "store/audit_log.hpp"
#include "store/commits.hpp"

namespace grader::app {

/// Whatever `changes` stores is one transaction: all of it, or none if it throws. Other writers
/// wait meanwhile, so do slow work, such as hashing a password, first.
void atomically(const Caller& caller, const std::function<void()>& changes);

/// Stores long work in several transactions: see commit_in_parts(). If `changes` throws, the parts
/// that were committed stay.
void in_parts(const Caller& caller, const std::function<void(const MayCommit&)>& changes);

/// Like atomically(), but it shares a sync of the disk with other threads that call this meanwhile.
/// It may run on one of those, so `changes` must use the caller that it is given.
void atomically_in_group(const Caller& caller, const std::function<void(const Caller&)>& changes);

/// Stores who did what and when, and logs it. Call it inside atomically(), beside the change.
/// `action` is for scripts, as in "user.disable". `description` follows the actor's name, as in
/// "disabled Ada", and must hold no secret.
void audit(const Caller& caller, std::string_view action, const std::string& description);

/// Like audit(), for a change to files that has been made already. It creates no database where
/// there is none, and only warns if the entry cannot be stored.
void audit_files(const Caller& caller, std::string_view action, const std::string& description);

/// Stores an entry in the audit log for something that a job did for a person.
void audit_for(Database& database, PersonId person, const std::string& action,
               const std::string& description);

struct AuditPage {
  std::vector<AuditEntry> entries;
  std::optional<std::int64_t> next;
};

/// For admins.
AuditPage audit_log(const Caller& caller, AuditFilter filter);

}  // namespace grader::app
