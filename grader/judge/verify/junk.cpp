#include "judge/verify/junk.hpp"

#include <set>

#include <fcntl.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/test_case.hpp"

namespace grader {
namespace {

struct Junk {
  std::string name;
  std::string bytes;
};

std::vector<Junk> junk_for(const fs::path& answer) {
  std::vector<Junk> junk{{"an empty output", ""},
                         {"words", "these are no numbers\n"},
                         {"numbers out of any range", "-1 99999999999999999999999999\n-7 nan\n"},
                         {"bytes that are not text", std::string("\xff\0\x80\x01\n", 5)}};
  if (!fs::exists(answer)) return junk;
  const Fd whole = Fd::open(answer, O_RDONLY);
  const std::string start = whole.read_at(0, std::min(whole.size(), 2 * mib));
  // With its line break counted, half of a one-digit answer would be all of it.
  const std::string half = start.substr(0, trimmed(start).size() / 2);
  if (!trimmed(half).empty()) junk.push_back({"half of the answer", half});
  return junk;
}

/// Where there is no output to check alone, a program that prints the file plays the solution.
bool accepts_junk(ProblemTools& tools, const TestSet& set, const Test& test, const fs::path& file) {
  const TestFiles files = set.files_of(test);
  if (tools.problem().task.declared().has_output) {
    return check_output(tools, files, Fd::open(file, O_RDONLY), test).accepted;
  }
  const Language printer{.run = {"/bin/sh", "-c", "exec /bin/cat " + file.filename().string()}};
  const Build build{.language = &printer, .succeeded = true, .folder = file.parent_path()};
  const Limits limits = limits_for(tools.judge().config, tools.problem(), printer);
  return run_test(tools, build, {test, files, limits}).result.verdict == Verdict::accepted;
}

}  // namespace

JunkFindings try_checker_on_junk(ProblemTools& tools, const TestSet& set) {
  JunkFindings found;
  if (!tools.problem().checker.program) return found;
  tools.checker();
  const TempFolder folder = tools.judge().workspace.new_folder();
  fs::create_directory(folder / "files");
  const fs::path file = folder / "files/junk";
  std::set<std::string> told;
  for (const Test* test : {&set.tests.front(), &set.tests.back()}) {
    for (const Junk& junk : junk_for(set.answer_of(*test))) {
      if (told.contains(junk.name)) continue;
      write_file(file, junk.bytes);
      try {
        if (!accepts_junk(tools, set, *test, file)) continue;
        found.notes.push_back(
            fmt::format("the checker accepts {} on the test {}", junk.name, test->name));
      } catch (const ProblemError& error) {
        found.faults.push_back(fmt::format("a solution that prints {} would get JE: {}", junk.name,
                                           harmless_line(preview(error.what(), 200))));
      }
      told.insert(junk.name);
    }
  }
  return found;
}

}  // namespace grader
