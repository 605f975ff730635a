#pragma once

#include <nlohmann/json.hpp>

#include "base/units.hpp"
#include "store/audit_log.hpp"

namespace grader {

/// `grader audit --json` and the API both give this.
inline nlohmann::json audit_json(const AuditEntry& entry) {
  return {{"id", entry.id},
          {"at", format_timestamp(entry.made_at)},
          {"user", entry.actor ? nlohmann::json(*entry.actor) : nlohmann::json()},
          {"action", entry.action},
          {"description", entry.description}};
}

}  // namespace grader
