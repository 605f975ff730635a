// The input is a file's name on each line.
#include "catalog/test_pairs.hpp"

#include <cstdlib>
#include <set>

#include "fuzz.hpp"

void grader::fuzzing::try_test_pairs(std::string_view bytes) {
  std::set<fs::path> files;
  for (const std::string_view name : split(bytes, '\n')) {
    const fs::path path = fs::path(name).lexically_normal().relative_path();
    if (path.has_filename() && name.find('\0') == std::string_view::npos) files.insert(path);
  }
  const PairedFiles paired = pair_tests({files.begin(), files.end()});
  std::set<std::string> names;
  std::size_t placed = paired.others.size();
  for (const TestPair& test : paired.tests) {
    placed += (test.input.empty() ? 0 : 1) + (test.answer.empty() ? 0 : 1);
    if (!is_plain_name(test.name) || !names.insert(test.name).second) std::abort();
  }
  if (placed != files.size()) std::abort();
}
