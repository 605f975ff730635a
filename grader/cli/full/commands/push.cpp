#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "cli/command.hpp"
#include "cli/full/api_client.hpp"
#include "cli/status_line.hpp"
#include "packages/discovery.hpp"
#include "packages/folder_check.hpp"
#include "packages/import.hpp"
#include "packages/package_folder.hpp"
#include "packages/zip/writer.hpp"

namespace grader {
namespace {

struct PushArguments {
  std::string folder;
  std::string server;
  std::string course;
  std::string id;
  bool force = false;
};

struct Pushed {
  std::string status;  ///< "pushed", "unchanged", "failed" or "refused".
  std::vector<std::string> notes;
  nlohmann::json version;
};

/// Links what is to be sent into `staged`, and returns its digest. That leaves out .git, and goes
/// by content alone, so that every checkout of one commit has the same.
std::string stage_push(const Config& config, const fs::path& path, const fs::path& staged) {
  Digest digest;
  if (!fs::is_directory(path)) return digest.add(open_user_file(path)).hex();
  check_folder(path, config.archive_limits);
  const PackageFolder folder(path);
  // An Exercism exercise keeps its solution and its statement in the last two.
  for (const char* part : {"", ".meta", ".docs"}) {
    for (const fs::path& name : folder.files_in(part)) {
      if (std::ranges::count(name, "__pycache__") > 0) continue;
      fs::create_directories((staged / name).parent_path());
      fs::create_symlink(fs::absolute(path / name), staged / name);
      digest.add(name.string()).add(open_user_file(path / name));
    }
  }
  return digest.hex();
}

/// Nothing if the last push was of other files, or did not pass.
std::optional<Pushed> if_unchanged(const nlohmann::json& versions, const std::string& source) {
  for (const nlohmann::json& version : versions) {
    if (version["source"].is_null()) continue;
    const bool has_passed = version["state"] == "passed" || version["state"] == "in use";
    if (version["source"] != source || !has_passed) return std::nullopt;
    Pushed pushed{"unchanged", {}, version["version"]};
    if (&version != &versions.front())
      pushed.notes.emplace_back("It has been changed on the judge since; --force replaces that.");
    return pushed;
  }
  return std::nullopt;
}

Pushed push_problem(const Config& config, const ApiClient& server, const fs::path& path,
                    const std::string& id, const PushArguments& arguments) {
  const TempFolder scratch;
  fs::create_directory(scratch / "files");
  const std::string source = stage_push(config, path, scratch / "files");
  const nlohmann::json versions = server.versions_of(id);
  const auto unchanged = if_unchanged(versions, source);
  if (unchanged && (unchanged->notes.empty() || !arguments.force)) return *unchanged;

  const fs::path zip = fs::is_directory(path) ? scratch / "problem.zip" : path;
  if (zip != path) write_zip(scratch / "files", zip);
  const nlohmann::json ended = server.import_zip(
      fmt::format("id={}&replace=true&source={}&force={}&course={}", url_encoded(id), source,
                  arguments.force, url_encoded(arguments.course)),
      read_user_file(zip, gib));
  Pushed pushed{ended["status"] == "done" ? "pushed" : "failed", ended["notes"], nullptr};
  for (const nlohmann::json& version : server.versions_of(id)) {
    if (pushed.version.is_null() && version["source"] == source)
      pushed.version = version["version"];
  }
  return pushed;
}

void print_pushed(const Context& context, const std::string& id, const Pushed& pushed) {
  if (context.json()) {
    return print_json({{"problem", id},
                       {"status", pushed.status},
                       {"version", pushed.version},
                       {"notes", pushed.notes}});
  }
  print(fmt::format("{}: {}{}\n", id, pushed.status,
                    pushed.version.is_null() ? "" : " (version " + pushed.version.dump() + ")"));
  for (const std::string& note : pushed.notes)
    print(fmt::format("  {}\n", replaced(harmless(note), "\n", "\n  ")));
}

ExitCode push_problems(Context& context, const PushArguments& arguments) {
  if (!fs::exists(arguments.folder)) throw InputError("there is no folder {}", arguments.folder);
  const ApiClient server(arguments.server);
  const std::vector<fs::path> paths = packages_in(arguments.folder);
  if (paths.size() > 1 && !arguments.id.empty())
    throw InputError("{} holds {} problems, and --id names one", arguments.folder, paths.size());
  std::map<std::string, fs::path> by_id;
  for (const fs::path& path : paths) {
    const std::string id = arguments.id.empty() ? package_id(path) : arguments.id;
    if (id.empty()) throw InputError("the name of {} gives no id; rename it", path.string());
    if (const auto [first, is_new] = by_id.emplace(id, path); !is_new) {
      throw InputError("{} and {} would both be the problem {}; rename one", first->second.string(),
                       path.string(), id);
    }
  }
  ExitCode code = ExitCode::done;
  StatusLine status;
  for (const auto& [id, path] : by_id) {
    status.show("Checking " + id);
    Pushed pushed;
    try {
      pushed = push_problem(context.config(), server, path, id, arguments);
    } catch (const InputError& error) {
      pushed = {"refused", {harmless(error.what())}, nullptr};
    }
    status.clear();
    print_pushed(context, id, pushed);
    if (pushed.status == "failed") code = std::max(code, ExitCode::rejected);
    if (pushed.status == "refused") code = ExitCode::bad_input;
  }
  return code;
}

}  // namespace

Command push_command() {
  const auto arguments = std::make_shared<PushArguments>();
  return {
      .name = "push",
      .summary = "Send problems to a judge as new versions, and wait for their checks",
      .examples = "grader push . --server https://judge.example.org --course cs101",
      .details = "It takes your API token from GRADER_TOKEN.",
      .parameters = {{"FOLDER", &arguments->folder, "A problem, or a folder of them", "", true},
                     {"--server", &arguments->server, "The judge's address", "URL", true},
                     {"--course", &arguments->course, "The course that owns the new ones",
                      "COURSE"},
                     {"--id", &arguments->id, "The folder's name by default", "ID"},
                     {"--force", &arguments->force, "Replace what was saved there and not pushed"}},
      .run = [arguments](Context& context) { return push_problems(context, *arguments); }};
}

}  // namespace grader
