#include "app/problems/uploads/zips.hpp"

#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "app/problems/versions/allowance.hpp"
#include "app/problems/versions/history.hpp"
#include "base/files.hpp"
#include "catalog/program_files.hpp"
#include "judge/judge.hpp"
#include "packages/icpc/export.hpp"
#include "packages/package_folder.hpp"
#include "packages/zip/reader.hpp"
#include "packages/zip/writer.hpp"

namespace grader::app {
namespace {

std::string zipped_version_in_use(const Caller& caller, const std::string& id) {
  std::string bytes;
  ZipWriter zip([&](std::string_view more) { bytes += more; });
  for (const auto& [path, file] : files_of_version(caller, id, history_of(caller, id, 1).in_use))
    zip.add_file(fs::path(id) / path, stored_path(caller.config(), file));
  zip.finish();
  return bytes;
}

}  // namespace

std::string exported_problem(const Caller& caller, const std::string& id,
                             const std::string& format) {
  const auto problem = problem_for(caller, id, &ProblemCapabilities::see_tests);
  if (format == "folder") return zipped_version_in_use(caller, id);
  // An export runs the problem's validator, and perhaps its generator.
  TeacherJudge teacher(caller.backend.judge(), caller.database(), person_of(caller.actor), id);
  Judge& judge = teacher.judge();
  const TempFolder folder = judge.workspace.new_folder();
  export_package(judge, *problem, folder / "package.zip", export_format_named(format));
  return read_file(folder / "package.zip");
}

std::vector<SourceFile> unzipped(const Caller& caller, std::vector<SourceFile> files) {
  if (files.size() != 1 || !has_zip_name(files.front().name)) return files;
  const SourceFile zip = std::move(files.front());
  const TempFolder scratch = caller.backend.judge().workspace.new_folder();
  const fs::path root = scratch / "files";
  write_file(scratch / "upload.zip", zip.bytes);
  if (!is_zip(scratch / "upload.zip")) throw InputError("the file is not a zip");
  fs::create_directory(root);
  unpack_zip(scratch / "upload.zip", root, {solution_zip_size, solution_zip_files});
  files.clear();
  for (const fs::path& name : PackageFolder(root).files_in("")) {
    if (!is_clutter(caller.config(), name))
      files.push_back({name.string(), read_file(root / name)});
  }
  return files;
}

}  // namespace grader::app
