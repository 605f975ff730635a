#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/submissions/drafts.hpp"
#include "web/call.hpp"

namespace grader::web {

/// What a problem page's form holds. It is shown again after a trial or a refusal, so that nothing
/// typed is lost.
struct Draft {
  std::string language;
  std::string text;                ///< The editor's text, if it has no tabs.
  std::vector<SourceFile> tabs;    ///< The editor's files, if it has tabs.
  std::vector<SourceFile> chosen;  ///< Uploaded files, which take the place of the editor's.
  /// COURSE/NAME, or "" for practice. Missing if the form has not said.
  std::optional<std::string> to;
  std::string input;         ///< An input that the user has typed.
  bool tries_input = false;  ///< Otherwise a trial is on the samples.
  std::int64_t version = 0;  ///< Of the saved draft that the page started from.
  bool text_is_new = false;  ///< The text is known to have changed since the page was made.
};

/// Throws HttpError if the page was made for another user than the one who is logged in now.
Draft draft_of(const Call& call);

Draft draft_of(const SavedDraft& saved);
SavedDraft to_be_saved(const Draft& draft);

/// Puts a program into the editor.
void edit_program(Draft& draft, const Program& program);

/// What the editor holds, as its script takes it: `language`, `source` and `files`.
Json code_json(const Draft& draft);

/// For the form's field "shown", which tells whether its text has changed.
std::string text_digest(const std::string& text);

/// Throws InputError if it cannot be graded.
Program program_of(const Call& call, const Problem& problem, const Draft& draft);

}  // namespace grader::web
