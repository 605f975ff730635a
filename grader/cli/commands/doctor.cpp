#include <array>
#include <memory>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "judge/unit/self_test.hpp"
#include "judge/verify/data_check.hpp"
#include "judge/verify/health.hpp"
#include "report/style.hpp"

namespace grader {
namespace {

using State = Finding::State;

/// Prints findings as they come, under headings.
class FindingList {
 public:
  explicit FindingList(Context& context) : json_(context.json()), colour_(context.style().colour) {}

  /// True if the finding is good.
  bool add(const std::string& area, const Finding& finding) {
    constexpr std::array states{"ok", "missing", "failed", "repaired"};
    constexpr std::array colours{Colour::green, Colour::yellow, Colour::red, Colour::yellow};
    const auto state = static_cast<std::size_t>(finding.state);
    const std::string detail = harmless_line(finding.detail);
    const std::string remedy = harmless_line(finding.remedy);
    if (json_) {
      print_json({{"area", area},
                  {"name", finding.name},
                  {"status", states.at(state)},
                  {"detail", detail},
                  {"remedy", remedy.empty() ? nlohmann::json() : nlohmann::json(remedy)}});
    } else {
      if (std::exchange(area_, area) != area) print(painted(area, Colour::bold, colour_) + "\n");
      print(fmt::format("  {} {} {}\n",
                        padded(painted(states.at(state), colours.at(state), colour_), 8),
                        padded(finding.name, 13), detail));
      if (!remedy.empty()) print(fmt::format("{:25}→ {}\n", "", remedy));
    }
    return finding.state == State::ok || finding.state == State::repaired;
  }

 private:
  bool json_;
  bool colour_;
  std::string area_;
};

Finding examine_data_folder(Context& context) {
  const Config& config = context.config();
  try {
    context.judge();
  } catch (const std::exception& error) {
    return {"data", State::failed, error.what(), "name a folder that you can write with --data"};
  }
  const auto room = static_cast<Bytes>(fs::space(config.data).available);
  const std::string detail = fmt::format("{} ({} free)", config.data.string(), format_bytes(room));
  if (room >= config.compile_limits.files) return {"data", State::ok, detail};
  return {"data", State::failed, detail, "make room on that disk, or name another with --data"};
}

Finding examine_database(Context& context) {
  try {
    context.database();
    return {"database", State::ok, context.config().database_file()};
  } catch (const std::exception& error) {
    return {"database", State::failed, error.what(),
            "if it is damaged, bring back a backup with `grader restore`"};
  }
}

Finding examine_problem(Context& context, const std::string& id) {
  try {
    const auto problem = context.catalog().problem(id);
    for (const Program* program : own_programs(*problem)) {
      const Language& language = language_of(context.config(), *program);
      if (is_installed(language)) continue;
      return {id, State::missing, fmt::format("{} needs {}", program->name, language.name),
              how_to_install(language)};
    }
    return {id};
  } catch (const InputError& error) {
    return {id, State::failed, error.what(), "correct that, then run `grader verify " + id + "`"};
  }
}

void list_problem_findings(Context& context, FindingList& shown) {
  std::size_t sound = 0;
  for (const std::string& id : context.catalog().ids()) {
    const Finding finding = examine_problem(context, id);
    if (finding.state == State::ok) {
      ++sound;
    } else {
      shown.add("problems", finding);
    }
  }
  std::vector<std::string> folders;
  for (const fs::path& folder : context.config().problem_folders) folders.push_back(folder);
  shown.add("problems", {"folders", State::ok,
                         fmt::format("{} in {}", counted(sound, "problem"), join(folders, ", "))});
}

bool list_language_findings(Judge& judge, FindingList& shown, bool deep) {
  const std::vector<Language>& languages = judge.config.languages;
  std::vector<Finding> findings(languages.size());
  judge.cores.for_each(languages.size(),
                       [&](std::size_t i) { findings[i] = examine_language(judge, languages[i]); });
  bool any_works = false;
  for (const Finding& finding : findings) any_works |= shown.add("languages", finding);
  for (const Framework& framework : frameworks()) {
    // The config may have turned its language off.
    if (std::ranges::count(languages, framework.languages.front(), &Language::id) > 0)
      shown.add("frameworks", examine_framework(judge, framework, deep));
  }
  return any_works;
}

Finding examine_database_content(Context& context) try {
  context.database().check_integrity();
  return {"database", State::ok, "every page, index and reference is sound"};
} catch (const std::exception& error) {
  return {"database", State::failed, error.what(), "bring back a backup with `grader restore`"};
}

/// True if all is whole, or has been repaired.
bool list_data_findings(Context& context, FindingList& shown) {
  bool whole = shown.add("data", examine_database_content(context));
  for (const Finding& finding : examine_caches(context.config()))
    whole &= shown.add("data", finding);
  std::size_t sound = 0;
  const auto ids = context.catalog().ids();
  for (const std::string& id : ids) {
    Finding finding = examine_problem(context, id);
    if (finding.state != State::failed)
      finding = examine_tests(context.judge(), *context.catalog().problem(id));
    if (finding.state == State::ok) {
      ++sound;
    } else {
      whole &= shown.add("data", finding);
    }
  }
  shown.add("data",
            {"tests", State::ok,
             fmt::format("found whole in {} of {}", sound, counted(ids.size(), "problem"))});
  return whole;
}

bool can_grade(Context& context, FindingList& shown, bool deep) {
  shown.add("paths", {"config", State::ok, context.config().file});
  if (!shown.add("paths", examine_data_folder(context))) return false;
  const bool can_store = shown.add("paths", examine_database(context));
  list_problem_findings(context, shown);
  bool is_safe = true;
  for (const Finding& finding : examine_sandbox(context.judge())) {
    shown.add("sandbox", finding);
    is_safe &= finding.state != State::failed;
  }
  return is_safe && list_language_findings(context.judge(), shown, deep) && can_store;
}

ExitCode doctor(Context& context, bool deep) {
  FindingList shown(context);
  const bool ready = can_grade(context, shown, deep);
  const bool usable = examine_data_folder(context).state == State::ok;
  const bool whole = !deep || !usable || list_data_findings(context, shown);
  if (!context.json()) {
    print(!ready  ? "\nNot ready to grade.\n"
          : whole ? "\nReady to grade.\n"
                  : "\nSome data could not be repaired.\n");
  }
  return ready && whole ? ExitCode::done : ExitCode::our_fault;
}

}  // namespace

Command doctor_command() {
  const auto deep = std::make_shared<bool>();
  return {.name = "doctor",
          .summary = "Test the sandbox and each language, and say how to fix what fails",
          .examples = R"(
grader doctor
grader doctor --deep)",
          .details =
              "It exits with 0 if it can grade, even with some languages missing.\n"
              "With --deep, damage that cannot be repaired makes it exit with 3.",
          .parameters = {{"--deep", deep.get(),
                          "Also read all the data, and repair what can be made again"}},
          .run = [deep](Context& context) { return doctor(context, *deep); }};
}

}  // namespace grader
