#pragma once

#include <optional>
#include <string>

#include "app/caller.hpp"
#include "lms/download.hpp"

namespace grader::app {

struct DownloadSettings {
  std::string file;             ///< The download's name.
  std::optional<Timestamp> at;  ///< If set, all the work counts as handed in then.
  bool all_tests = false;
  bool will_wait = false;            ///< As Handin::will_wait.
  std::optional<std::string> sheet;  ///< The bytes of the platform's sheet. See SubmissionSheet.
  std::string sheet_file = "the sheet";
};

/// For a course's staff. Hands in the work whose student and problem are certain, and keeps the
/// rest to be placed by hand. Work from an earlier download is not handed in again, but a sheet or
/// a time corrects it. If the course has no students, it enrolls those whom the download names.
lms::DownloadReport place_download(const Caller& caller, EventId event, lms::ClassWork download,
                                   const DownloadSettings& settings);

}  // namespace grader::app
