#include "app/submissions/drafts.hpp"

#include <algorithm>
#include <chrono>

#include <nlohmann/json.hpp>

#include "app/courses/confinement.hpp"
#include "app/permissions.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "contest/exam.hpp"
#include "store/commits.hpp"
#include "store/exams.hpp"

namespace grader::app {
namespace {

constexpr int most_problems = 100;
constexpr int most_versions = 20;
constexpr auto longest_version = std::chrono::minutes(5);

/// Whether at least half of the old text is still at the start or the end of the new one.
bool keeps_most_of(const std::string& old, const std::string& text) {
  const auto start = std::ranges::mismatch(old, text).in1 - old.begin();
  const auto end =
      std::mismatch(old.rbegin(), old.rend(), text.rbegin(), text.rend()).first - old.rbegin();
  return 2 * (start + end) >= std::ssize(old);
}

/// Each file by itself, or a small one could be typed over and leave no version.
bool keeps_most_of(const SavedDraft& old, const SavedDraft& draft) {
  if (old.has_files != draft.has_files) return false;
  if (!old.has_files) return keeps_most_of(old.text, draft.text);
  const std::vector<SourceFile> before = tabs_of(old);
  const std::vector<SourceFile> now = tabs_of(draft);
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (i == now.size() || !keeps_most_of(before[i].bytes, now[i].bytes)) return false;
  }
  return true;
}

/// Which of the caller's drafts of one problem they may read now. A student who sits an exam has
/// only what they have written for it since they started, and none of that while it is sealed.
class ReadableDrafts {
 public:
  ReadableDrafts(const Caller& caller, const std::string& problem) {
    if (const auto exam = running_exam(caller)) {
      const bool is_part =
          std::ranges::count(exam->assignment.event.problems, problem, &EventProblem::id) > 0;
      since_ = is_part ? exam->started : Timestamp::max();
      if (is_part) exam_ = exam->assignment.id;
    } else if (const auto sealed = sealed_exam_with(caller, problem)) {
      const PersonId student = person_of(caller.actor);
      hidden_ = {.opens = sealed->event.sittings.at(student).started,
                 .due = end_of_sitting(sealed->event, student).value_or(Timestamp()) + last_save};
    }
  }

  bool has(const SavedDraft& draft) const {
    const Timestamp time = draft.saved_at;
    return time >= since_ && !(hidden_.due && hidden_.has_opened(time) && !hidden_.is_late(time));
  }

  /// The one that the caller is sitting, if the problem is part of it.
  std::optional<EventId> exam() const { return exam_; }

 private:
  /// An editor that is open when the time ends still saves what it holds.
  static constexpr std::chrono::minutes last_save{5};

  Timestamp since_ = Timestamp::min();
  Window hidden_;
  std::optional<EventId> exam_;
};

KeptDraft store_draft(const Caller& caller, PersonId user, const std::string& problem,
                      SavedDraft draft, DraftSave save) {
  Database& database = caller.database();
  const bool aside = save == DraftSave::aside;
  const ReadableDrafts readable(caller, problem);
  auto current = load_draft(database, user, problem);
  if (current && !readable.has(*current)) current.reset();
  const bool is_behind = current && current->version != draft.version;
  // Choosing a language in an empty editor must not push aside code that was written elsewhere.
  if (!aside && is_behind && trimmed(draft.text).empty()) return {draft.version};
  draft.began_at = draft.saved_at = caller.arrived_at;
  if (const auto exam = readable.exam(); exam && !aside)
    save_exam_draft(database, *exam, user, problem, draft);
  if (save == DraftSave::continued && current && !is_behind &&
      draft.saved_at - current->began_at < longest_version && keeps_most_of(*current, draft)) {
    draft.began_at = current->began_at;
    delete_draft(database, current->version);
    return {add_draft(database, user, problem, draft, false)};
  }
  for (const SavedDraft& other : list_drafts(database, user, problem)) {
    if (aside && other.text == draft.text) return {};
    if (!aside && (other.text == draft.text || trimmed(other.text).empty()))
      delete_draft(database, other.version);
  }
  KeptDraft kept{add_draft(database, user, problem, draft, aside)};
  if (!aside && current && is_behind && current->text != draft.text &&
      !trimmed(current->text).empty()) {
    kept.clash = current;
  }
  trim_drafts(database, user, problem,
              {most_problems, most_versions, most_versions * caller.config().source_limit});
  return kept;
}

}  // namespace

std::vector<SourceFile> tabs_of(const SavedDraft& draft) {
  std::vector<SourceFile> tabs;
  if (!draft.has_files) return tabs;
  for (const nlohmann::json& tab : nlohmann::json::parse(draft.text))
    tabs.push_back({tab.value("name", ""), tab.value("source", "")});
  return tabs;
}

KeptDraft keep_draft(const Caller& caller, const std::string& problem, SavedDraft draft,
                     DraftSave save) {
  const User& user = require_user(caller.actor);
  if (!is_plain_name(problem)) throw NotFound("there is no such problem");
  // Names and JSON's escapes take room too.
  if (std::ssize(draft.text) > (draft.has_files ? 2 : 1) * caller.config().source_limit) {
    throw TooLarge("the source is larger than the limit of {}",
                   format_bytes(caller.config().source_limit));
  }
  if (!draft.language.empty()) draft.language = caller.config().language(draft.language).id;
  KeptDraft kept;
  commit_as_one(
      caller.database(), [&] { kept = store_draft(caller, user.id, problem, draft, save); },
      Durability::lazy);
  return kept;
}

std::optional<SavedDraft> draft_for(const Caller& caller, const std::string& problem) {
  auto draft = load_draft(caller.database(), require_user(caller.actor).id, problem);
  if (draft && !ReadableDrafts(caller, problem).has(*draft)) draft.reset();
  return draft;
}

std::vector<SavedDraft> draft_versions(const Caller& caller, const std::string& problem) {
  auto drafts = list_drafts(caller.database(), require_user(caller.actor).id, problem);
  const ReadableDrafts readable(caller, problem);
  std::erase_if(drafts, [&](const SavedDraft& draft) { return !readable.has(draft); });
  return drafts;
}

}  // namespace grader::app
