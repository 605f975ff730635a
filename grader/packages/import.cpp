#include "packages/import.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/problem_yaml.hpp"
#include "judge/judge.hpp"
#include "packages/comparisons.hpp"
#include "packages/discovery.hpp"
#include "packages/drafting.hpp"
#include "packages/folder_check.hpp"
#include "packages/own_folder.hpp"
#include "packages/unit/exercism.hpp"
#include "packages/zip/reader.hpp"

namespace grader {
namespace {

/// The one problem in an unpacked zip. Several would otherwise be read as the subtasks of one.
fs::path only_problem_in(const fs::path& root) {
  std::vector<fs::path> found = packages_in(root);
  std::erase_if(found, [](const fs::path& path) { return !fs::is_directory(path); });
  if (found.size() > 1) {
    throw InputError(
        "it holds {} problems, such as {} and {}; zip them one by one, or unpack it and import the "
        "folder",
        found.size(), harmless_line(found[0].filename().string()),
        harmless_line(found[1].filename().string()));
  }
  const bool is_marked =
      !found.empty() && (is_package_folder(found[0]) || is_exercism_exercise(found[0]));
  return is_marked ? found[0] : root;
}

/// The package in `path`, unpacked under `scratch` if it is a zip.
fs::path open_package(const fs::path& path, const fs::path& scratch, const ArchiveLimits& limits) {
  if (!fs::exists(path)) throw InputError("there is no such file or folder");
  fs::path root = path;
  if (!fs::is_directory(path)) {
    if (!is_zip(path)) throw InputError("it is neither a folder nor a zip");
    unpack_zip(path, scratch, limits);
    // A zip may hold the package's folder, or just what is in it.
    const std::vector<fs::path> entries = PackageFolder(scratch).entries("");
    root = entries.size() == 1 && fs::is_directory(scratch / entries[0]) &&
                   !is_package_folder(scratch) && !is_exercism_exercise(scratch)
               ? scratch / entries[0]
               : scratch;
    root = only_problem_in(root);
  }
  return root;
}

/// Nothing if there is none, or it has a mistake.
std::optional<Problem> earlier_version(const Config& config, const std::string& id) {
  try {
    return load_problem(config, config.own_problems() / id).problem;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Imported import_as(Judge& judge, const fs::path& path, const ImportOptions& options,
                   const TempFolder& scratch) {
  const Config& config = judge.config;
  const std::string& id = options.id;
  if (!options.comparison.empty()) comparison_named(options.comparison);
  if (fs::exists(path)) require_free_id(config, id, options.replace);
  const TempFolder unpacked = judge.workspace.new_folder();
  const PackageFolder folder(open_package(path, unpacked.path(), config.archive_limits));
  const std::vector<fs::path> links = check_folder(folder.root(), config.archive_limits);
  const std::optional<Problem> earlier = earlier_version(config, id);

  Package package;
  const Problem problem = draft_problem(judge, folder, scratch / id, options, earlier, package);
  for (const fs::path& link : links) {
    package.notes.push_back(
        fmt::format("{} is left out: it is a link out of the package", link.string()));
  }
  if (earlier) {
    const std::vector<std::string> changes = changes_between(*earlier, problem);
    package.notes.push_back(changes.empty()
                                ? "nothing that students see or are graded by has changed"
                                : "changed: " + join(changes, ", "));
  }
  Imported imported{.id = id,
                    .title = problem.title,
                    .format = package.format,
                    .solutions = package.solutions.size(),
                    .time_limit = problem.time_limit,
                    .hidden = problem.hidden.value_or(true),
                    .replaced = fs::exists(config.own_problems() / id)};
  imported.unit_tests = package.unit_tests;
  imported.tests = package.unit_tests.size();
  for (const Subtask& subtask : problem.subtasks) imported.tests += subtask.tests.size();
  std::ranges::transform(package.notes, std::back_inserter(imported.notes), harmless_line);
  return imported;
}

}  // namespace

void require_free_id(const Config& config, const std::string& id, bool may_replace) {
  if (id.empty()) throw InputError("its name gives no id; choose one with --id");
  if (!is_plain_name(id)) {
    throw InputError("\"{}\" cannot be an id; choose one of letters, digits, _, - and . with --id",
                     preview(id, 100));
  }
  for (const fs::path& parent : config.problem_folders) {
    if (parent == config.own_problems() || !fs::exists(parent / id / "problem.yaml")) continue;
    throw InputError("{} has the id {}; choose another with --id", (parent / id).string(), id);
  }
  if (!may_replace && fs::exists(config.own_problems() / id)) {
    throw InputError("the problem {} exists; replace it with --replace, or choose another --id",
                     id);
  }
}

std::string unit_test_in_words(const Test& test) {
  return fmt::format("{}: {:g} point{}, {}", test.name, test.points, test.points == 1 ? "" : "s",
                     test.sample ? "shown" : "hidden");
}

Imported import_package(Judge& judge, const fs::path& path, const ImportOptions& options,
                        const TempFolder& into) {
  try {
    ImportOptions named = options;
    if (named.id.empty()) named.id = package_id(path);
    return import_as(judge, path, named, into);
  } catch (const ProblemError& error) {
    throw InputError("{}", harmless(error.what()));
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::permission_denied) throw;
    throw InputError("{}", harmless(error.what()));
  }
}

}  // namespace grader
