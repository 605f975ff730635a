#include "packages/icpc/export.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "cli/status_line.hpp"
#include "packages/zip/reader.hpp"

namespace grader {
namespace {

struct ExportArguments {
  std::string problem;
  std::string file;
  std::string format = "2025-09";
};

ExitCode export_problem(Context& context, const ExportArguments& arguments) {
  const auto problem = context.catalog().problem(arguments.problem);
  if (fs::exists(arguments.file) && !is_zip(arguments.file)) {
    throw InputError("{} exists and is not a zip; name a new file, such as {}.zip", arguments.file,
                     problem->id);
  }
  StatusLine status;
  status.show("Exporting " + problem->id);
  const Exported exported = export_package(context.judge(), *problem, arguments.file,
                                           export_format_named(arguments.format),
                                           [&](const Progress& step) { status.show(step); });
  status.clear();
  const std::string file = harmless_line(arguments.file);
  if (context.json()) {
    print_json({{"problem", problem->id},
                {"file", file},
                {"tests", exported.tests},
                {"solutions", exported.solutions},
                {"notes", exported.notes}});
    return ExitCode::done;
  }
  print(fmt::format("{}: {} and {}, in the ICPC {} format\n", file, counted(exported.tests, "test"),
                    counted(exported.solutions, "solution"), arguments.format));
  for (const std::string& note : exported.notes) print(fmt::format("  note: {}\n", note));
  return ExitCode::done;
}

}  // namespace

Command export_command() {
  const auto arguments = std::make_shared<ExportArguments>();
  return {
      .name = "export",
      .summary = "Write a problem as an ICPC package, for other judges",
      .examples = "grader export PROBLEM problem.zip",
      .parameters = {{"PROBLEM", &arguments->problem, "See `grader problems`", "", true},
                     {"FILE", &arguments->file, "The zip to write", "", true},
                     {"--format", &arguments->format, "2025-09 (the default) or legacy", "FORMAT"}},
      .run = [arguments](Context& context) { return export_problem(context, *arguments); }};
}

}  // namespace grader
