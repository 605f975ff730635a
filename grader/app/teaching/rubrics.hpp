#pragma once

// Marking by a rubric. All of it is for a course's staff.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/teaching/among.hpp"
#include "contest/course.hpp"
#include "store/full/marks.hpp"

namespace grader::app {

/// Finds an item by its name, whatever the case of its letters. Throws NotFound.
const RubricItem& item_in(const Assignment& assignment, const std::string& name);

/// The new mark for each item. A missing value takes the mark back.
using NewMarks = std::map<std::string, std::optional<double>>;

/// Marks a student and their team. `seen` is the latest of their submissions that the marker knows
/// of, and by default the latest that there is.
void give_marks(const Caller& caller, EventId id, PersonId student, const NewMarks& marks,
                std::optional<SubmissionId> seen = {});

/// The item keeps its marks.
Assignment rename_item(const Caller& caller, EventId id, const std::string& from,
                       const std::string& to);

/// The work of one student, or of one team.
struct MarkingLine {
  enum class State { no_work, unmarked, new_work, marked };

  std::vector<Member> students;
  std::vector<std::optional<double>> marks;  ///< One for each item.
  State state = State::no_work;
  MarkingFacts facts;
  std::vector<MarkingVisit> visits;  ///< By other staff, who may be marking it now.

  bool waits() const { return state == State::unmarked || state == State::new_work; }
  bool has(PersonId person) const;
};

/// Ordered by name. A team is listed if any of its members is among those asked for.
std::vector<MarkingLine> marking_lines(const Caller& caller, const Assignment& assignment,
                                       const Among& among = {});

/// Tells other markers that the caller has this student's work open.
void open_for_marking(const Caller& caller, const Assignment& assignment, PersonId student);

/// Opens the first work that waits and that nobody else has open. The search starts after the
/// student `after`, and wraps round to the start of the list.
std::optional<MarkingLine> next_to_mark(const Caller& caller, EventId id, const Among& among,
                                        std::optional<PersonId> after = {});

/// The comments that staff have written in the assignment, to be used again.
std::vector<UsedComment> used_comments(const Caller& caller, const Assignment& assignment);

}  // namespace grader::app
