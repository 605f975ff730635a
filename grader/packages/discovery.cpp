#include "packages/discovery.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/test_pairs.hpp"
#include "packages/package_folder.hpp"
#include "packages/unit/exercism.hpp"
#include "packages/unit/folder.hpp"

namespace grader {
namespace {

/// Whether a subfolder has a statement, which makes it a problem and not a subtask.
bool is_plain_problem(const fs::path& path) {
  const std::vector<fs::path> names = PackageFolder(path).entries("");
  return names.size() > 1 && path.filename() != "statement" &&
         std::ranges::any_of(names, [](const fs::path& name) {
           return name.stem() == "statement" || (name.stem() == "problem" && name.has_extension());
         });
}

/// A subtask has neither tests/ nor a README, so two such folders side by side are two problems.
bool has_own_tests_or_readme(const fs::path& path) {
  const std::vector<fs::path> names = PackageFolder(path).entries("");
  const bool has_readme = std::ranges::any_of(
      names, [](const fs::path& name) { return lowercase(name.stem().string()) == "readme"; });
  return PackageFolder(path).has_folder("tests") || (has_readme && names.size() > 2);
}

/// The problems in folders that only sort them, such as week1/sums.
void add_deeper_problems(const fs::path& path, std::vector<fs::path>& packages) {
  for (const fs::path& name : PackageFolder(path).entries("")) {
    if (fs::is_symlink(path / name)) continue;
    if (is_package_folder(path / name) || is_plain_problem(path / name)) {
      packages.push_back(path / name);
    } else {
      add_deeper_problems(path / name, packages);
    }
  }
}

}  // namespace

bool is_package_folder(const fs::path& path) {
  const PackageFolder folder(path);
  return folder.has_file("problem.yaml") || folder.has_file("problem.xml") ||
         folder.has_file("domjudge-problem.ini") || folder.has_folder("data/secret") ||
         folder.has_file("task.yaml") || folder.has_file("problem.json");
}

std::string package_id(const fs::path& path) {
  fs::path name = fs::absolute(path).lexically_normal();
  name = (name.has_filename() ? name : name.parent_path()).filename();
  const std::string extension = lowercase(name.extension().string());
  std::string id =
      lowercase((extension == ".zip" || extension == ".kpp" ? name.stem() : name).string());
  // Polygon names its downloads NAME-REVISION$linux.zip.
  if (const std::size_t system = id.find('$'); system != std::string::npos && system > 0) {
    const std::size_t dash = id.find_last_not_of("0123456789", system - 1);
    id.resize(dash != std::string::npos && id[dash] == '-' ? dash : system);
  }
  const auto is_foreign = [](char byte) { return (byte & 0x80) != 0; };
  const bool has_letter =
      std::ranges::any_of(id, [](char byte) { return byte >= 'a' && byte <= 'z'; });
  return std::ranges::any_of(id, is_foreign) && !has_letter ? "" : plain_name(id);
}

std::vector<fs::path> packages_in(const fs::path& path) {
  std::vector<fs::path> packages = exercism_exercises_in(path);
  if (!packages.empty()) return packages;
  const PackageFolder folder(path);
  if (is_exercism_exercise(path) || folder.has_file("run_autograder") || is_unit_assignment(path))
    return {path};
  std::vector<fs::path> top = folder.entries("");
  // A folder such as 1.expected stands for the files in it.
  for (fs::path& name : top) {
    if (folder.has_folder(name) && is_among(name.extension().string(), ".files .expected"))
      name /= "file";
  }
  if (!is_package_folder(path) &&
      std::ranges::none_of(pair_tests(top).tests, &TestPair::is_whole)) {
    const bool only_sorts = !is_plain_problem(path) && !folder.has_folder("tests");
    const auto is_apart = [&](const fs::path& name) {
      return has_own_tests_or_readme(path / name);
    };
    const bool has_several = only_sorts && std::ranges::count_if(folder.entries(""), is_apart) > 1;
    for (const fs::path& name : folder.entries("")) {
      const std::string extension = lowercase(name.extension().string());
      if (is_package_folder(path / name) || extension == ".zip" || extension == ".kpp" ||
          is_plain_problem(path / name) || is_unit_assignment(path / name)) {
        packages.push_back(path / name);
      } else if (only_sorts) {
        const std::size_t before = packages.size();
        add_deeper_problems(path / name, packages);
        if (packages.size() == before && has_several && is_apart(name))
          packages.push_back(path / name);
      }
    }
  }
  return packages.empty() ? std::vector{path} : packages;
}

}  // namespace grader
