#pragma once

// Only its author ever sees a draft, unless an exam hands it in when their time ends.

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "store/drafts.hpp"

namespace grader::app {

enum class DraftSave {
  fresh,      ///< A page's first, or one after its text was replaced.
  continued,  ///< Typing has gone on since the same page saved the version that it started from.
  aside       ///< It is only kept among the earlier versions.
};

struct KeptDraft {
  std::int64_t version = 0;  ///< 0 if the text was put aside and is kept already.
  std::optional<SavedDraft>
      clash;  ///< What was saved elsewhere meanwhile, and is now an earlier version.
};

/// Returns its files, or none if it is one nameless text.
std::vector<SourceFile> tabs_of(const SavedDraft& draft);

/// Saves a draft. `draft.version` is the version that its editor started from. The text that it
/// replaces is kept as an earlier version, unless both come from the same few minutes of typing.
/// The problem need not be open, so that no work is lost when it closes.
KeptDraft keep_draft(const Caller& caller, const std::string& problem, SavedDraft draft,
                     DraftSave save);

std::optional<SavedDraft> draft_for(const Caller& caller, const std::string& problem);

/// Newest first, the current one too.
std::vector<SavedDraft> draft_versions(const Caller& caller, const std::string& problem);

}  // namespace grader::app
