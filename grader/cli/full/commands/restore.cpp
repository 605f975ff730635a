#include <nlohmann/json.hpp>

#include "app/backup/backup.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "cli/typed_names.hpp"

namespace grader {
namespace {

ExitCode restore(Context& context, const std::string& file) {
  require_file(file);
  const auto [contents, set_aside, config, overriding, paused, lacks_settings] =
      app::restore_backup(context.caller(), file);
  const auto name_of = [](const std::optional<fs::path>& path) {
    return path ? nlohmann::json(path->string()) : nullptr;
  };
  if (context.json()) {
    print_json({{"submissions", contents.submissions},
                {"users", contents.users},
                {"set_aside", name_of(set_aside)},
                {"config", name_of(config)},
                {"overriding_config", name_of(overriding)},
                {"paused_platforms", paused}});
    return ExitCode::done;
  }
  print("Restored " + counted(contents.submissions, "submission") + " and " +
        counted(contents.users, "user") + ".\n");
  if (set_aside) print(harmless("What was there before is in " + set_aside->string() + ".\n"));
  for (const std::string& platform : paused) {
    print(
        fmt::format("The platform {0} gets no grades from this copy until you run "
                    "`grader platform set {0} --sync on`.\n",
                    platform));
  }
  if (lacks_settings) {
    print(
        "This backup is from an earlier release, so it holds no settings and no problems from "
        "outside the data folder.\nIf its judge had a config.yaml, bring that and the folders it "
        "lists, and restore again, so that courses get its time zone.\n");
  }
  if (!config) return ExitCode::done;
  print(harmless(fmt::format(
      "The backup's settings and outside problems are in {}, and in outside/ beside it.\n{}\n",
      config->string(),
      overriding ? fmt::format("They differ from those of {}, which stays in use. To use the "
                               "backup's, move that file away.",
                               overriding->string())
                 : "They are in use for as long as no other config is given.")));
  return ExitCode::done;
}

}  // namespace

Command restore_command() {
  const auto file = std::make_shared<std::string>();
  return {.name = "restore",
          .summary = "Put a backup into the data folder",
          .examples = "grader restore judge.zip",
          .details = "Stop the daemon first. What the backup replaces is moved aside, not deleted.",
          .parameters = {{"FILE", file.get(), "What `grader backup` wrote", "", true}},
          .run = [file](Context& context) { return restore(context, *file); }};
}

}  // namespace grader
