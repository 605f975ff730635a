#include <memory>

#include "base/temp_folder.hpp"
#include "clics/reader.hpp"
#include "contest/board.hpp"
#include "fuzz.hpp"

/// The input is the files of a contest's package.
void grader::fuzzing::try_clics(std::string_view bytes) {
  const TempFolder folder;
  put_files(folder.path(), bytes);
  clics::Collections collections;
  collections.read_package(folder.path());
  rank_teams(std::make_shared<const ContestRecord>(clics::read_contest(collections, {}).record));
}
