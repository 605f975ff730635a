#include <algorithm>

#include "base/temp_folder.hpp"
#include "fuzz.hpp"
#include "judge/unit/events.hpp"
#include "judge/unit/test_text.hpp"
#include "packages/package.hpp"
#include "packages/unit/folder.hpp"

namespace grader::fuzzing {

/// The input is the files of a teacher's folder, with unit tests or with plain ones.
void try_unit_folder(std::string_view bytes) {
  const TempFolder folder;
  put_files(folder.path(), bytes);
  if (!read_unit_folder(bundled_config(), PackageFolder(folder.path())))
    read_plain_package(bundled_config(), folder.path());
}

/// The input is a driver's events, a file of tests, and a compiler's log.
void try_unit_results(std::string_view bytes) {
  const auto parts = parts_of(bytes, 3);
  const std::string tests(parts[1]);
  const DriverEvents events = read_driver_events(parts[0], "@");
  for (const auto& [id, end] : events.ended)
    require(end.credit >= 0 && end.credit <= 1, "a test's credit is a share");
  for (const FoundTest& test : events.found) source_of_test(tests, test.line, test.name.back());
  BlamedLines blamed = blamed_lines(std::string(parts[2]), {"test.cpp"});
  if (const auto changed = with_stand_ins(tests, blamed.tests["test.cpp"], "fail();")) {
    require(std::ranges::count(*changed, '\n') == std::ranges::count(tests, '\n'),
            "every line stays where it was");
  }
}

}  // namespace grader::fuzzing
