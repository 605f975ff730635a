#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/units.hpp"
#include "lms/class_list.hpp"
#include "model/fields.hpp"
#include "model/ids.hpp"
#include "model/program.hpp"

namespace grader::lms {

GRADER_FIELDS(Identity, name, login, id, email);

/// One student's program in a download.
struct Work {
  Identity sender;      ///< In a plain folder, its name is both the name and the login.
  std::string path;     ///< Within the download.
  std::string problem;  ///< Empty if nothing tells.
  Program program;
  std::string time;  ///< As EntryName::time.
  bool late = false;
  std::string platform;  ///< As EntryName::platform. Empty in a plain folder.

  bool is_anonymous() const { return sender.name.empty() && sender.login.empty(); }
};
GRADER_FIELDS(Work, sender, path, problem, program, time, late, platform);

struct Skipped {
  std::string path;
  std::string reason;
  bool stray = true;  ///< False for a student's work that cannot be graded.
};
GRADER_FIELDS(Skipped, path, reason, stray);

/// What a download holds.
struct ClassWork {
  std::vector<Identity> senders;  ///< It includes those who have nothing to grade.
  std::vector<Work> work;
  std::vector<Skipped> skipped;
  std::vector<std::string> notes;
  /// For each sender with work that cannot be graded, that work with no program, and why.
  std::vector<std::pair<Work, std::string>> refused;
  std::string platform;  ///< The platform that most senders' entries come from.
};

/// What became of a download.
struct DownloadReport {
  std::string file;
  std::vector<std::string> notes;
  std::vector<Skipped> skipped;
  std::vector<std::int64_t> submissions;  ///< Also those that an earlier grading of it made.
  bool is_empty = false;                  ///< It held nothing to grade, and nothing was stored.
};
GRADER_FIELDS(DownloadReport, file, notes, skipped, submissions, is_empty);

/// What a platform's sheet says of one student's work.
struct SheetEntry {
  /// The numbers are stored.
  enum class Status { unsaid, submitted, draft, missing, unclear };

  Identity student;
  std::string group;
  Status status = Status::unsaid;
  std::string status_text;  ///< As the sheet has it.
  std::optional<Duration> late_by;
  bool has_extension = false;  ///< Then `late_by` counts from its end.
};
GRADER_FIELDS(SheetEntry, student, group, status, status_text, late_by, has_extension);

/// Work from a download, and where it has been placed. A group's is stored once for each member.
struct StoredWork {
  /// The numbers are stored. Work that is `set_aside`, such as a draft, is graded only if a teacher
  /// says so, and `refused` work has no program.
  enum class State { waiting, placed, dropped, set_aside, refused };

  Work work;
  std::string reason;  ///< Why it is not placed.
  Timestamp received_at{};
  std::optional<Timestamp> at;  ///< The time that the teacher gave it.
  bool all_tests = false;
  std::int64_t id = 0;
  std::string digest;  ///< The submissions made of it carry the same digest.
  std::string user;    ///< The name of `person`.
  std::optional<PersonId> person;
  std::string member;  ///< Tells a group's copies apart: an id from the sheet, or "+" and a number.
  State state = State::waiting;
  std::optional<SheetEntry> entry;
  std::string doubt;     ///< Why it has no `person`.
  std::string obstacle;  ///< Why it is set aside or refused.
  std::string chosen_problem;
  bool by_hand = false;      ///< A teacher has said whose it is, or has taken that back.
  bool is_approved = false;  ///< A teacher has said to grade it, whatever its status.
  /// Nothing rules out that it belongs, alone or in part, to any other student.
  bool is_anyones = true;

  const Identity& author() const { return entry ? entry->student : work.sender; }
  const std::string& problem() const {
    return chosen_problem.empty() ? work.problem : chosen_problem;
  }
};
GRADER_FIELDS(StoredWork, work, reason, received_at, at, all_tests, id, digest, user, person,
              member, state, entry, doubt, obstacle, chosen_problem, by_hand, is_approved,
              is_anyones);

}  // namespace grader::lms
