#pragma once

// What staff have changed. An entry is never changed or removed.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "store/database.hpp"

namespace grader {

struct AuditEntry {
  std::int64_t id = 0;
  Timestamp made_at{};
  std::optional<std::string> actor;  ///< Their name at the time. None for the operator.
  std::string action;                ///< Such as "user.disable".
  std::string description;
};

void add_audit_entry(Database& database, const std::optional<std::string>& actor,
                     const std::string& action, const std::string& description);

struct AuditFilter {
  bool newest_first = false;
  std::optional<std::int64_t> after;  ///< The last id of the page before.
  int limit = 1000;
};

std::vector<AuditEntry> list_audit_entries(Database& database, const AuditFilter& filter);

}  // namespace grader
