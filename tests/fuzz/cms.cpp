// The input is the content of each settings file of a small task, in both of CMS's formats.
#include <array>

#include "base/temp_folder.hpp"
#include "fuzz.hpp"
#include "packages/package.hpp"

void grader::fuzzing::try_cms(std::string_view bytes) {
  constexpr std::array settings = {"task.yaml", "gen/GEN", "check/manager.cpp", "problem.json",
                                   "subtasks/1.json"};
  static const TempFolder folder;
  for (const char* file :
       {"input/input0.txt", "input/input1.txt", "output/output0.txt", "output/output1.txt",
        "tests/a.in", "tests/a.out", "sol/stub.c", "graders/manager.cpp"}) {
    if (!fs::exists(folder / file)) put_file(folder / file, "1\n");
  }
  const std::vector<std::string_view> parts = parts_of(bytes, settings.size());
  for (std::size_t i = 0; i < settings.size(); ++i) {
    fs::remove(folder / settings[i]);
    if (!parts[i].empty()) put_file(folder / settings[i], parts[i]);
  }
  parts[0].empty() ? read_tps_package(folder.path()) : read_italy_yaml_package(folder.path());
}
