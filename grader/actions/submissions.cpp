#include "app/submissions/submissions.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "actions/arguments.hpp"
#include "actions/subjects.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/marking.hpp"
#include "app/review/scope.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "model/json.hpp"

namespace grader::actions {
namespace {

std::string submission_url(SubmissionId id, std::string_view place = "") {
  return fmt::format("/submissions/{}{}", id, place);
}

/// A command may name several.
Argument<std::vector<SubmissionId>> submission_ids() {
  return {{{"{id}", "ID", "The submissions", Type::list, true}},
          [](const Caller& caller, const Values& values) {
            std::vector<SubmissionId> ids;
            for (const std::string& word : words_of(values["{id}"]))
              ids.push_back(number_in_path("", "").read(caller, {{{"{id}", word}}}));
            return ids;
          }};
}

/// A strike leaves points by hand, which its preview cannot show.
std::string points_by_hand_note(const Caller& caller, const Report& struck) {
  if (!struck.to || struck.to->is_contest()) return "";
  const Event event = app::find_assignment(caller, struck.to->id).event;
  return event.adjustments.contains({struck.author, struck.problem})
             ? fmt::format(" {} keeps the points that were given by hand.", struck.user)
             : "";
}

Result strike_work(const Caller& caller, const std::vector<SubmissionId>& named, bool struck,
                   bool all) {
  std::set ids(named.begin(), named.end());
  std::set<SubmissionId> left;
  std::set<std::string> notes;
  for (const SubmissionId id : named) {
    for (const WorkEntry& other : app::work_beside(caller, id)) {
      if (all) ids.insert(other.id);
      if (struck && !other.struck && !ids.contains(other.id)) left.insert(other.id);
    }
    if (struck) notes.insert(points_by_hand_note(caller, app::summary_of(caller, id)));
  }
  app::strike(caller, {ids.begin(), ids.end()}, struck);
  Result result{{{"submissions", all ? Json(ids) : Json(named)}, {"struck", struck}},
                fmt::format("{} {}.{}", struck ? "Struck" : "Put back",
                            counted(ids.size(), "submission"), fmt::join(notes, "")),
                submission_url(named.front())};
  if (left.empty()) return result;
  result.news += fmt::format(" Their other work on the problem can still count: {}.",
                             preview(fmt::format("#{}", fmt::join(left, ", #")), 200));
  result.hint = "With --all, that is struck too.";
  return result;
}

}  // namespace

std::string rejudge_url(const Rejudge& rejudge) {
  return rejudge.to && rejudge.to->is_contest() ? "/contests/" + rejudge.to->name + "/rejudge"
                                                : fmt::format("/rejudges/{}", rejudge.id);
}

Result rejudge(const Caller& caller, const app::RejudgeChoice& choice, const std::string& page) {
  using Mode = app::RejudgeMode;
  const auto [id, queued, juries] =
      app::start_rejudge(caller, choice, caller.on_preview ? Mode::previewed : Mode::at_once);
  Result result{{{"queued", queued}}, "", page};
  if (id > 0) {
    result.page = rejudge_url({id});
  } else if (queued.empty() && juries.size() == 1) {
    result.page = rejudge_url({.to = juries[0]});
  } else if (choice.ids.empty()) {
    result.news =
        fmt::format("Queued {} to be graded again.", counted(queued.size(), "submission"));
  }
  return result;
}

Actions submission_actions() {
  const auto submission = number_in_path("ID", "The submission");
  const auto undo = flag({"struck", "--undo", "Put them back", Type::negated_flag});
  const std::string markers = "For its course's staff.";
  const std::string teachers = "For its course's teachers or its contest's jury, and admins.";
  return {
      declare({"strike", "strike", "/submissions/{id}/strike", "Take submissions out of the scores",
               "Struck", teachers, true},
              strike_work, submission_ids(), undo,
              flag({"all", "--all",
                    "Also all else that their authors handed in for that problem there"})),
      declare(
          {"strikeFromPair", "", "", "Strike one author of a pair of similar sources", "", teachers,
           true},
          [](const Caller& caller, const std::string& review, const std::string& pair,
             SubmissionId id, bool struck) {
            Result result = strike_work(caller, {id}, struck, true);
            result.page =
                fmt::format("/similar/{}/pairs/{}", url_encoded(review), url_encoded(pair));
            return result;
          },
          text({"{review}"}), text({"{pair}"}), submission, undo),
      declare(
          {"rejudgeSubmission", "", "/submissions/{id}/rejudge", "Grade a submission again",
           "Queued", teachers},
          [](const Caller& caller, SubmissionId id) {
            return rejudge(caller, {.ids = {id}}, submission_url(id));
          },
          submission),
      declare(
          {"applyPreviews", "", "", "Make the new results of a rejudge count", "", teachers, true},
          [](const Caller& caller, RejudgeId id) {
            app::apply_rejudge(caller, id);
            return Result{{}, "", rejudge_url({id})};
          },
          number_in_path("", "")),
      declare(
          {"discardPreviews", "", "", "Keep the old results", "", teachers},
          [](const Caller& caller, RejudgeId id) {
            app::discard_rejudge(caller, id);
            return Result{{}, "", rejudge_url({id})};
          },
          number_in_path("", "")),
      declare(
          {"addComment", "comment add", "/submissions/{id}/comments",
           "Comment on a submission, or on one of its lines", "Comment", markers},
          [](const Caller& caller, SubmissionId id, const std::string& words,
             std::optional<std::int64_t> line, const std::string& file) {
            const Comment comment = app::comment_on(caller, id, words, line, file);
            return Result{comment,
                          fmt::format("Added comment {}.", comment.id),
                          submission_url(id, "#comments"),
                          {},
                          "`grader assignment release` shows comments to students."};
          },
          submission, text({"text", "TEXT", "The comment", {}, true}),
          integer({"line", "--line N", "The line that it is about"}),
          text({"file", "--file NAME", "That line's file, if there are several"})),
      declare(
          {"removeComment", "comment remove", "/submissions/{id}/comments/remove",
           "Remove a comment", "Accepted", markers},
          [](const Caller& caller, SubmissionId id, std::optional<std::int64_t> number) {
            const std::int64_t comment = number.value_or(0);
            app::remove_comment(caller, id, comment);
            return Result{{{"id", comment}},
                          fmt::format("Removed comment {}.", comment),
                          submission_url(id, "#comments")};
          },
          submission, integer({"id", "COMMENT", "Its number, from the report", {}, true})),
  };
}

}  // namespace grader::actions
