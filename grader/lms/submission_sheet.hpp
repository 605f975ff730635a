#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lms/download.hpp"

namespace grader::lms {

/// The sheet that goes with a download: Moodle's grading worksheet, or Canvas's gradebook or the
/// roster of a set of groups.
class SubmissionSheet {
 public:
  /// The rows that stand for one sender or, with none, why not.
  struct Rows {
    std::vector<SheetEntry> entries;
    bool is_group = false;
    std::string doubt;
    bool is_unlisted = false;  ///< The sheet may hold only a part of the class.
  };

  /// Throws InputError, which names `file`, if it is no such sheet or lists none of the senders.
  SubmissionSheet(std::string_view bytes, const std::string& file, const ClassWork& download);

  const std::vector<SheetEntry>& entries() const { return entries_; }
  Rows rows_of(const Identity& sender) const;
  /// Says what had to be assumed, or is empty.
  const std::string& note() const { return note_; }

 private:
  void read(std::string_view text, const ClassWork& download);
  void read_foreign_statuses(const std::vector<Identity>& senders);

  bool is_moodles_ = false;
  std::vector<SheetEntry> entries_;
  std::map<std::string, std::size_t> by_id_;
  std::multimap<std::string, std::size_t> by_group_;
  std::map<std::string, int> senders_by_name_;
  std::string note_;
};

/// Reads a cell of Moodle's column "Status". In any language but English it is `unclear`.
void read_status(const std::string& cell, SheetEntry& entry);

}  // namespace grader::lms
