#pragma once

#include "app/caller.hpp"
#include "contest/contest.hpp"
#include "model/report.hpp"
#include "store/courses.hpp"
#include "store/problem_grants.hpp"

namespace grader::app {

// What a caller may do with a thing at the time of the request. The functions of app/ enforce
// these, and pages only display them.

/// What a caller may do in a course and its assignments, or in a contest.
struct EventCapabilities {
  bool read = false;
  bool hand_in = false;
  bool see_work = false;  ///< Everyone's work and grades, and who takes part.
  bool mark = false;      ///< Comment, give points by hand, and place downloaded work.
  bool change = false;    ///< Settings, people and times; strike and rejudge.
  bool manage = false;    ///< Archive, reopen and copy a course.
};
using EventRight = bool EventCapabilities::*;

EventCapabilities capabilities(const Membership& membership);
EventCapabilities capabilities(const Caller& caller, const EventRef& event);

/// Each throws Forbidden unless the caller has the right, or InputError if they lack it only
/// because the course is archived.
void require(const Membership& membership, EventRight right);
void require(const Caller& caller, const EventRef& event, EventRight right);

struct ContestCapabilities {
  bool judge = false;
  bool enter = false;  ///< Join it alone, to compete.
  bool start_virtual = false;
  bool ask = false;
  bool remove = false;
};

/// `part` is the caller's own.
ContestCapabilities capabilities(const Caller& caller, const Participation& part);

struct ProblemCapabilities {
  bool read = false;      ///< Its statement and samples.
  bool practise = false;  ///< Hand in work outside any event.
  bool assign = false;    ///< Put it into an assignment or a contest.
  bool see_tests = false;
  bool change = false;  ///< Also open, hide, share and remove it.
};
using ProblemRight = bool ProblemCapabilities::*;

/// What ties a caller to a problem.
struct ProblemTies {
  /// It is open for practice, and none of the caller's assignments keeps it from them.
  bool is_open = false;
  Tenure tenure = Tenure::none;
  bool in_event = false;  ///< An assignment or a contest shows it to them.
};

ProblemCapabilities capabilities(const Caller& caller, const ProblemTies& ties);

struct SubmissionCapabilities {
  bool is_own = false;  ///< It is the caller's, or their team's.
  bool is_staff = false;
  bool read = false;
  bool see_tests = false;  ///< See every test, whatever the level of feedback.
  bool mark = false;
  bool strike = false;  ///< Also rejudge it.
};

SubmissionCapabilities capabilities(const Caller& caller, const Report& submission);

}  // namespace grader::app
