#include "app/backup/backup.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"

namespace grader {
namespace {

ExitCode back_up(Context& context, const std::string& file) {
  const auto [submissions, users, config] = app::write_backup(context.caller(), file);
  const auto size = static_cast<Bytes>(fs::file_size(file));
  if (context.json()) {
    print_json({{"file", file},
                {"bytes", size},
                {"submissions", submissions},
                {"users", users},
                {"config", config.string()}});
  } else {
    print(harmless("Backed up " + counted(submissions, "submission") + " and " +
                   counted(users, "user") + " to " + file + " (" + format_bytes(size) +
                   "),\nwith the settings and problems of " + config.string() + ".\n"));
  }
  return ExitCode::done;
}

}  // namespace

Command backup_command() {
  const auto file = std::make_shared<std::string>();
  return {.name = "backup",
          .summary = "Save the database, problems, test seeds and settings as one file",
          .examples = "grader backup judge.zip",
          .details = "The daemon may keep running.",
          .parameters = {{"FILE", file.get(), "The zip to write", "", true}},
          .run = [file](Context& context) { return back_up(context, *file); }};
}

}  // namespace grader
