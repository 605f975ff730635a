#include "app/teaching/regrades.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "app/audit.hpp"
#include "app/capabilities.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/permissions.hpp"
#include "app/submissions/submissions.hpp"
#include "app/typed.hpp"
#include "store/events.hpp"

namespace grader::app {
namespace {

constexpr std::size_t longest_regrade_text = 5000;
constexpr int most_waiting_regrades = 10;

}  // namespace

bool has_regrades(const Caller& caller, CourseId course) {
  return any_regrade_in(caller.database(),
                        course_for(caller, course, &EventCapabilities::see_work).id);
}

std::vector<StudentRegrade> regrade_queue(const Caller& caller, CourseId course,
                                          const Among& among) {
  course_for(caller, course, &EventCapabilities::see_work);
  std::vector<Regrade> requests = list_regrades(caller.database(), course);
  if (requests.empty()) return {};
  const std::vector<Member> members = members_of(caller, course);
  std::map<PersonId, const Member*> students;
  for (const Member& member : members) {
    if (member.role == CourseRole::student && among.takes(member.id)) students[member.id] = &member;
  }
  std::vector<StudentRegrade> queue;
  for (Regrade& request : requests) {
    auto student = students.find(request.person);
    if (student == students.end()) {
      for (const PersonId mate :
           load_participant(caller.database(), request.event.id, request.person).people) {
        if (students.contains(mate)) student = students.find(mate);
      }
    }
    if (student != students.end()) queue.push_back({std::move(request), *student->second});
  }
  return queue;
}

std::vector<Regrade> regrades_of(const Caller& caller, const Assignment& assignment,
                                 PersonId student) {
  std::vector<Regrade> all;
  if (student != person_of(caller.actor)) {
    require(caller, assignment.ref(), &EventCapabilities::see_work);
  } else if (!assignment.released) {
    return all;
  }
  for (const PersonId mate : assignment.event.participant_of(student).people)
    std::ranges::move(list_regrades(caller.database(), assignment.id, mate),
                      std::back_inserter(all));
  std::ranges::sort(all, {}, &Regrade::id);
  return all;
}

std::vector<Regrade> visible_regrades(const Caller& caller, CourseId course, const Among& among) {
  const Membership membership = find_course(caller, course);
  std::vector<Regrade> all;
  if (capabilities(membership).see_work) {
    for (StudentRegrade& entry : regrade_queue(caller, course, among))
      all.push_back(std::move(entry.request));
    return all;
  }
  for (const Assignment& assignment : visible_assignments(caller, membership))
    std::ranges::move(regrades_of(caller, assignment, person_of(caller.actor)),
                      std::back_inserter(all));
  std::ranges::sort(all, {}, &Regrade::id);
  return all;
}

bool may_ask_regrade(const Caller& caller, const Assignment& assignment) {
  if (!assignment.released) return false;
  const EventCapabilities may = capabilities(caller, assignment.ref());
  return may.hand_in && !may.see_work;
}

Comment comment_to_reply_to(const Caller& caller, EventId id, std::int64_t comment) {
  try {
    const Report report =
        report_of(caller, submission_with_comment(caller.database(), comment).value_or(0));
    for (const Comment& shown : report.marking.value_or(Marking{}).comments) {
      if (shown.id == comment && id_of(report.to) == id) return shown;
    }
  } catch (const NotFound&) {
    // The refusal below does not tell whether the comment is someone else's.
  }
  throw NotFound("your work for this assignment has no comment {}", comment);
}

Regrade ask_regrade(const Caller& caller, EventId id, const std::string& text,
                    std::optional<std::int64_t> comment) {
  Regrade request;
  atomically(caller, [&] {
    const Assignment assignment = find_assignment(caller, id, &EventCapabilities::hand_in);
    if (capabilities(caller, assignment.ref()).see_work)
      throw InputError("only a student can ask for a regrade");
    if (!may_ask_regrade(caller, assignment)) {
      throw InputError("the marks of {} are not released yet; you can ask once they are",
                       assignment.path());
    }
    request = {.event = assignment.ref(),
               .person = person_of(caller.actor),
               .comment = comment,
               .asked_at = caller.arrived_at};
    request.text = typed_text(text, "a request", longest_regrade_text);
    if (request.text.empty()) throw InputError("say what should be looked at again, and why");
    if (comment) request.comment_text = comment_to_reply_to(caller, id, *comment).text;
    int waiting = 0;
    for (const Regrade& earlier : regrades_of(caller, assignment, person_of(caller.actor))) {
      if (earlier.answered_at) continue;
      ++waiting;
      if (earlier.text == request.text && earlier.comment == comment) request.id = earlier.id;
    }
    if (request.id == 0 && waiting >= most_waiting_regrades)
      throw InputError("{} of your requests wait for an answer, which is the most", waiting);
    if (request.id == 0) request.id = add_regrade(caller.database(), request);
    request = load_regrade(caller.database(), request.id).value_or(request);
  });
  return request;
}

Regrade find_regrade(const Caller& caller, std::int64_t id) {
  require_known(caller.actor);
  std::optional<Regrade> request = load_regrade(caller.database(), id);
  if (!request || !capabilities(caller, request->event).read)
    throw NotFound("there is no regrade request {}", id);
  require(caller, request->event, &EventCapabilities::mark);
  return std::move(*request);
}

Regrade answer_regrade(const Caller& caller, std::int64_t id, const std::string& text) {
  Regrade request;
  atomically(caller, [&] {
    request = find_regrade(caller, id);
    request.answer = typed_text(text, "an answer", longest_regrade_text);
    if (request.answer.empty()) throw InputError("the answer is empty");
    request.answered_by = caller.actor.signature();
    request.answered_at = caller.arrived_at;
    save_regrade_answer(caller.database(), request);
    audit(caller, "mark.answer",
          fmt::format("answered request {}, by {} in {}", id, request.user, request.event.name));
  });
  return request;
}

}  // namespace grader::app
