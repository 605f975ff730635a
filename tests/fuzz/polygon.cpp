// The input is the problem.xml of a small package.
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "fuzz.hpp"
#include "packages/package.hpp"

void grader::fuzzing::try_polygon(std::string_view bytes) {
  static const TempFolder folder;
  for (const char* file : {"tests/01", "tests/01.a", "tests/02", "tests/02.a", "a.cpp", "a.tex"}) {
    if (!fs::exists(folder / file)) put_file(folder / file, "1\n");
  }
  write_file(folder / "problem.xml", bytes);
  read_polygon_package(folder.path());
}
