#include "packages/import.hpp"

#include <set>

#include <nlohmann/json.hpp>

#include "app/problems/sharing.hpp"
#include "app/problems/uploads/uploads.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/problem_yaml.hpp"
#include "cli/command.hpp"
#include "cli/status_line.hpp"
#include "packages/discovery.hpp"

namespace grader {
namespace {

struct ImportArguments {
  std::string path;
  ImportOptions options;
  std::optional<std::string> time_limit;
  std::optional<std::string> memory_limit;
  std::string owner;
  std::string course;
};

void print_imported(const Context& context, const Imported& imported) {
  if (context.json()) {
    nlohmann::json fields({{"problem", imported.id},
                           {"title", imported.title},
                           {"format", imported.format},
                           {"tests", imported.tests},
                           {"solutions", imported.solutions},
                           {"time_limit_ms", imported.time_limit.count() / 1000},
                           {"notes", imported.notes}});
    for (const Test& test : imported.unit_tests) {
      fields["unit_tests"].push_back(
          {{"name", test.name}, {"points", test.points}, {"hidden", !test.sample}});
    }
    return print_json(fields);
  }
  print(fmt::format("{}: {} ({}; {}, {}, time limit {})\n", imported.id, imported.title,
                    imported.format, counted(imported.tests, "test"),
                    counted(imported.solutions, "solution"), format_duration(imported.time_limit)));
  for (const Test& test : imported.unit_tests)
    print(fmt::format("  {}\n", unit_test_in_words(test)));
  for (const std::string& note : imported.notes) print(fmt::format("  note: {}\n", note));
}

ExitCode import_packages(Context& context, const ImportArguments& arguments) {
  const std::vector<fs::path> paths = packages_in(arguments.path);
  if (paths.size() > 1 && !arguments.options.id.empty()) {
    throw InputError("{} holds {} packages, and --id names one", arguments.path, paths.size());
  }
  ImportOptions options = arguments.options;
  if (arguments.time_limit)
    options.time_limit = read_time_limit(*arguments.time_limit, "--time-limit");
  if (arguments.memory_limit)
    options.memory_limit = read_memory_limit(*arguments.memory_limit, "--memory-limit");
  const auto owner = app::holder_named(context.caller(), arguments.owner, arguments.course);
  std::set<std::string> ids;
  std::size_t hidden = 0;
  StatusLine status;
  for (std::size_t done = 0; done < paths.size(); ++done) {
    const fs::path& path = paths[done];
    status.show("Importing " + package_id(path), static_cast<int>(done),
                paths.size() > 1 ? static_cast<int>(paths.size()) : 0);
    try {
      if (ids.contains(package_id(path))) throw InputError("another package here has the same id");
      const Imported imported = app::import_now(context.caller(), path, options);
      hidden += !imported.replaced && imported.hidden ? 1 : 0;
      status.clear();
      ids.insert(imported.id);
      if (owner) app::set_owner(context.caller(), imported.id, owner);
      print_imported(context, imported);
    } catch (const InputError& error) {
      status.clear();
      print_note(
          harmless(fmt::format("grader: cannot import {}: {}", path.string(), error.what())));
    }
  }
  if (!ids.empty() && !context.json()) {
    const std::string id = ids.size() == 1 ? " " + *ids.begin() : "";
    print(fmt::format("Imported {}. Next: grader verify{}\n", counted(ids.size(), "problem"), id));
    if (hidden > 0)
      print(fmt::format("Students see a new problem after: grader problem open{}\n",
                        id.empty() ? " PROBLEM" : id));
  }
  return ids.size() == paths.size() ? ExitCode::done : ExitCode::bad_input;
}

}  // namespace

Command import_command() {
  const auto arguments = std::make_shared<ImportArguments>();
  return {
      .name = "import",
      .summary = "Make a problem of a folder of tests, unit tests or another judge's package",
      .examples = R"(
grader import my-tests/ --id two-sums
grader import two-sums.zip
grader import contest-2024/
grader import two-sums.zip --replace)",
      .parameters =
          {{"PATH", &arguments->path, "A package's folder or zip, or a folder of them", "", true},
           {"--id", &arguments->options.id, "The package's name by default", "ID"},
           {"--replace", &arguments->options.replace, "Replace an earlier import of that id"},
           {"--compare", &arguments->options.comparison,
            "For a folder of tests: text (the default), lines, words, exact or numbers", "HOW"},
           {"--ignore-prompts", &arguments->options.ignore_prompts,
            "Let a program print prompts such as \"Enter a number: \""},
           {"--owner", &arguments->owner, "Who may change, share and assign it", "USER"},
           {"--course", &arguments->course, "Or the course whose teachers may", "COURSE"},
           {"--time-limit", &arguments->time_limit,
            "Such as 2s or 500ms, in place of the package's", "SPAN"},
           {"--memory-limit", &arguments->memory_limit, "Such as 256MiB, in place of the package's",
            "SIZE"}},
      .run = [arguments](Context& context) { return import_packages(context, *arguments); }};
}

}  // namespace grader
