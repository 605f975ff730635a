#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/ids.hpp"
#include "store/database.hpp"

namespace grader {

/// One version of what a user had in the editor for a problem.
struct SavedDraft {
  std::string language;
  std::string text;
  std::int64_t version = 0;  ///< New with every save.
  Timestamp saved_at{};
  Timestamp began_at{};    ///< The first of the saves that this version gathers.
  bool has_files = false;  ///< Then `text` is a JSON list of them, each with a name and a source.
};

struct DraftLimits {
  int problems = 0;        ///< For how many problems one user's drafts are kept.
  int versions = 0;        ///< How many earlier versions are kept for one problem.
  std::int64_t bytes = 0;  ///< The total size of one user's earlier versions.
};

/// Stores the draft, and returns its version. It becomes the current one, unless it is put `aside`.
std::int64_t add_draft(Database& database, PersonId user, const std::string& problem,
                       const SavedDraft& draft, bool aside);

void delete_draft(Database& database, std::int64_t version);

/// Drops the oldest of what is past a limit, beginning with other problems than this one.
void trim_drafts(Database& database, PersonId user, const std::string& problem,
                 const DraftLimits& limits);

/// Returns the current version.
std::optional<SavedDraft> load_draft(Database& database, PersonId user, const std::string& problem);

/// Every version, newest first.
std::vector<SavedDraft> list_drafts(Database& database, PersonId user, const std::string& problem);

}  // namespace grader
