#include "packages/unit/folder.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/program_files.hpp"
#include "model/pattern.hpp"
#include "packages/unit/exercism.hpp"
#include "packages/unit/sorting.hpp"

namespace grader {
namespace {

bool is_read_me(const fs::path& name) {
  return is_among(lowercase(name.stem().string()), "readme statement instructions assignment") &&
         is_among(lowercase(name.extension().string()), ".md .txt .rst .html .pdf");
}

bool is_built_by_maven_or_gradle(const fs::path& name) {
  return Pattern(
             "(^|/)(target/(classes|test-classes|surefire-reports|maven-status|generated-[a-z-]+)|"
             "build/(classes|reports|test-results|tmp)|gradle/wrapper)/")
      .last_in(harmless_line(name.string()))
      .has_value();
}

/// Those of the files that could hold tests, by their names.
UnitFiles likely_tests(const PackageFolder& folder, const std::vector<fs::path>& names) {
  UnitFiles files;
  for (const Framework& framework : frameworks()) {
    const Pattern pattern(framework.test_files);
    for (const fs::path& name : names) {
      if (folder.has_file(name) && pattern.last_in(harmless_line(name.string())))
        files.push_back({name.string(), folder.bytes(name, helper_source_limit)});
    }
  }
  return files;
}

void take_unit_statement(UnitSorting& sorting, const fs::path& name) {
  const std::string extension = lowercase(name.extension().string());
  if (extension == ".pdf") {
    sorting.found.statement = {"statement.pdf", sorting.folder.bytes(name, 64 * mib)};
    return;
  }
  const std::string text = sorting.folder.text(name);
  sorting.found.statement = {extension == ".html" ? "statement.html" : "statement.md", text};
  if (!text.starts_with("# ")) return;
  std::string_view rest = text;
  sorting.found.title = trimmed(take_line(rest).substr(2));
  sorting.found.statement.bytes = line_ended(std::string(trimmed(rest)));
}

/// Divides the remaining files. Students get those that the right solution or the starter code
/// names, and the others go with the tests.
void share_out_the_rest(UnitSorting& sorting) {
  add_files(sorting.rest, take_files(sorting.found.solution, [&](const SourceFile& file) {
              return !sorting.is_source(file);
            }));
  std::erase_if(sorting.found.starter,
                [&](const SourceFile& file) { return !sorting.is_source(file); });
  sorting.found.given = take_files(sorting.rest, [&](const SourceFile& file) {
    const std::string name =
        sorting.is_source(file) ? stem_of_file(file) : fs::path(file.name).filename().string();
    const bool is_imported = Pattern("^[A-Za-z_0-9]+$").last_in(harmless_line(name)).has_value();
    const auto is_named_by = [&](const UnitFiles& files) {
      // Java imports nothing from its own package.
      if (!is_imported || file.name.ends_with(".java")) return any_file_names(files, name);
      const Pattern import(
          fmt::format("(import|from|include).*[^A-Za-z_0-9]{}([^A-Za-z_0-9]|$)", name));
      return std::ranges::any_of(files, [&](const SourceFile& each) {
        return import.last_in(harmless(text_or_bytes(each.bytes))).has_value();
      });
    };
    return !says_hidden(file.name) &&
           (is_named_by(sorting.found.solution) || is_named_by(sorting.found.starter));
  });
  add_files(sorting.found.tests, sorting.rest);
  add_files(sorting.found.tests, sorting.framework_files);
}

}  // namespace

std::optional<UnitFolder> read_unit_folder(const Config& config, const PackageFolder& folder) {
  UnitSorting sorting{config, folder};
  const std::vector<fs::path> names = folder.files_in("");
  const bool is_gradescope = folder.has_file("run_autograder");
  const bool is_exercism = folder.holds(exercism_config);
  bool has_pairs = false;
  if (!is_gradescope && !is_exercism) {
    if (framework_of(likely_tests(folder, names)) == nullptr) return std::nullopt;
    // Beside pairs of input and output, a test script counts only if it names the solution.
    has_pairs = std::ranges::any_of(pair_tests(names).tests, &TestPair::is_whole);
  }
  for (const fs::path& name : names) {
    const std::string extension = lowercase(name.extension().string());
    if (is_clutter(config, name) || is_among(extension, ".zip .lock .pyc .jar .class .o")) continue;
    if (is_built_by_maven_or_gradle(name)) continue;
    if (name.has_parent_path() || (!is_read_me(name) && extension != ".pdf")) {
      sorting.rest.push_back({name.string(), folder.bytes(name, helper_source_limit)});
    } else if (is_read_me(name) || sorting.found.statement.name.empty()) {
      take_unit_statement(sorting, name);
    }
  }
  if (is_exercism) {
    sort_exercism_exercise(sorting);
  } else if (is_gradescope) {
    sort_gradescope_autograder(sorting);
  } else {
    sort_teachers_folder(sorting);
    const auto is_used = [&](const SourceFile& file) {
      return any_file_names(sorting.found.tests, stem_of_file(file));
    };
    if (has_pairs && std::ranges::none_of(sorting.found.solution, is_used)) return std::nullopt;
  }
  if (sorting.found.solution.empty() && sorting.found.hand_in.empty()) {
    throw InputError(
        "it has unit tests but no right solution; put that beside them, or under solution/");
  }
  if (sorting.found.framework->is_compiled()) {
    // In a project of Maven's or Gradle's, the packages start below these folders.
    for (UnitFiles* files :
         {&sorting.found.solution, &sorting.found.starter, &sorting.found.given, &sorting.rest}) {
      for (SourceFile& file : *files) {
        for (const std::string_view root : {"src/main/java/", "main/java/"}) {
          if (file.name.starts_with(root)) file.name.erase(0, root.size());
        }
      }
    }
  }
  share_out_the_rest(sorting);
  return std::move(sorting.found);
}

std::optional<UnitFolder> read_included_junit(const Config& config, const PackageFolder& folder) {
  const auto files_below = [&](const fs::path& place) {
    UnitFiles files;
    for (const fs::path& name : folder.files_in(place))
      files.push_back({name.lexically_relative(place), folder.bytes(name, helper_source_limit)});
    return files;
  };
  UnitFolder found{.format = "problem folder", .tests = files_below("include/java")};
  found.framework = framework_of(found.tests);
  if (found.framework == nullptr) return std::nullopt;
  // With a class path in the config, the folder works as it is.
  const Language& java = config.language(found.framework->languages.front());
  if (Pattern("-cp|-class-?path|CLASSPATH")
          .last_in(join(java.compile, " ") + join(java.environment, " ")))
    return std::nullopt;
  for (const fs::path& name : folder.entries("solutions/accepted")) {
    if (!found.solution.empty()) break;
    found.solution = files_below(name);
    if (folder.has_file(name) && java.takes(name))
      found.solution = {{name.filename(), folder.bytes(name, helper_source_limit)}};
  }
  if (found.solution.empty())
    throw InputError("it has JUnit tests but no right solution under solutions/accepted/");
  found.starter = files_below("starter/java");
  if (folder.has_file("statement.md"))
    found.statement = {"statement.md", folder.text("statement.md")};
  return found;
}

bool is_unit_assignment(const fs::path& path) {
  const PackageFolder folder(path);
  std::vector<fs::path> names = folder.entries("");
  const std::string name = lowercase(path.filename().string());
  if (is_among(name, "test tests") || is_among(name, solution_words) ||
      is_among(name, starter_words) || std::ranges::none_of(names, is_read_me))
    return false;
  std::ranges::copy(folder.entries("tests"), std::back_inserter(names));
  return framework_of(likely_tests(folder, names)) != nullptr;
}

}  // namespace grader
