// The input is the content of each settings file of a small package.
#include <array>

#include "base/temp_folder.hpp"
#include "fuzz.hpp"
#include "packages/package.hpp"

void grader::fuzzing::try_icpc(std::string_view bytes) {
  constexpr std::array settings = {"problem.yaml",
                                   "domjudge-problem.ini",
                                   "submissions/submissions.yaml",
                                   "submissions/other/a.py",
                                   "data/testdata.yaml",
                                   "data/secret/testdata.yaml",
                                   "data/secret/g1/testdata.yaml",
                                   "data/secret/g1/test_group.yaml",
                                   "data/secret/g2/test_group.yaml",
                                   "statement/problem.en.tex"};
  static const TempFolder folder;
  for (const std::string test : {"sample/1", "secret/g1/a", "secret/g1/b", "secret/g2/a"}) {
    for (const char* extension : {".in", ".ans"}) {
      const fs::path file = folder / "data" / (test + extension);
      if (!fs::exists(file)) put_file(file, "1\n");
    }
  }
  const std::vector<std::string_view> parts = parts_of(bytes, settings.size());
  for (std::size_t i = 0; i < settings.size(); ++i) {
    fs::remove(folder / settings[i]);
    if (!parts[i].empty()) put_file(folder / settings[i], parts[i]);
  }
  read_icpc_package(folder.path());
}
