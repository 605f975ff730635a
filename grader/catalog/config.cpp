#include "catalog/config.hpp"

#include <cstdlib>

#include <sched.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "catalog/language_files.hpp"
#include "catalog/yaml.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

fs::path default_data_folder(const fs::path& bundled_config) {
  // Only a build folder links to the config; an installation has a copy.
  if (fs::is_symlink(bundled_config)) return fs::canonical(bundled_config).parent_path() / "data";
  const char* data_home = std::getenv("XDG_DATA_HOME");
  if (data_home != nullptr && *data_home == '/') return fs::path(data_home) / "grader";
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') throw InputError("HOME is not set; name a --data folder");
  return fs::path(home) / ".local/share/grader";
}

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/// Reads `time` and `memory` over the limits of a solution.
Limits read_tool_limits(const Yaml& yaml, const Config& config) {
  Limits limits = config.solution_limits;
  limits.cpu_time = yaml["time"].duration(100ms, 1h);
  limits.wall_time = scaled(limits.cpu_time, config.wall_time_factor);
  limits.memory = yaml["memory"].size(16 * mib, 256 * gib);
  limits.threads = 256;
  return limits;
}

void read_limits(const Yaml& yaml, Config& config) {
  yaml.allow_keys({"source", "output", "standard_error", "wall_time_factor", "threads", "compile",
                   "helpers", "archive", "teacher"});
  config.source_limit = yaml["source"].size(1, 64 * mib);
  config.wall_time_factor = yaml["wall_time_factor"].number(1, 100);
  config.solution_limits = {.output = yaml["output"].size(1, 16 * gib),
                            .errors = yaml["standard_error"].size(kib, mib),
                            .threads = yaml["threads"].integer(1, 1024)};

  const Yaml& compile = yaml["compile"];
  compile.allow_keys({"time", "memory", "files"});
  config.compile_limits = read_tool_limits(compile, config);
  config.compile_limits.files = compile["files"].size(mib, 16 * gib);
  config.compile_limits.output = config.compile_limits.files;

  const Yaml& helpers = yaml["helpers"];
  helpers.allow_keys({"time", "memory", "output"});
  config.helper_limits = read_tool_limits(helpers, config);
  config.helper_limits.output = helpers["output"].size(mib, 16 * gib);
  config.helper_limits.files = config.helper_limits.output;

  const Yaml& archive = yaml["archive"];
  archive.allow_keys({"size", "files"});
  config.archive_limits = {.size = archive["size"].size(kib, 1024 * gib),
                           .files = archive["files"].integer(1, 10'000'000)};

  const Yaml& teacher = yaml["teacher"];
  teacher.allow_keys({"disk", "time"});
  config.teacher_limits = {.disk = teacher["disk"].size(kib, 1024 * gib),
                           .time = teacher["time"].duration(100ms, 1h)};
}

std::string read_time_zone(const Yaml& yaml) {
  if (yaml.is("auto")) return "";
  try {
    require_zone(yaml.text());
  } catch (const InputError& error) {
    yaml.fail(error.what());
  }
  return yaml.text();
}

ServerConfig read_server(const Yaml& yaml) {
  yaml.allow_keys({"listen", "public_url", "registration", "scoreboard", "unfinished_submissions",
                   "requests_per_second", "request_time"});
  const Yaml* public_url = yaml.find("public_url");
  return {.listen = yaml["listen"].text(),
          .public_url = public_url != nullptr ? public_url->text() : "",
          .registration = yaml["registration"].boolean(),
          .scoreboard = yaml["scoreboard"].boolean(),
          .unfinished_submissions = yaml["unfinished_submissions"].integer(1, 1'000'000),
          .requests_per_second = yaml["requests_per_second"].integer(1, 1'000'000),
          .request_time = yaml["request_time"].duration(100ms, 1h)};
}

LoginConfig read_login(const Yaml& yaml) {
  yaml.allow_keys({"passwords", "oidc"});
  LoginConfig login{.passwords = yaml["passwords"].boolean()};
  const Yaml* oidc = yaml.find("oidc");
  if (oidc == nullptr) return login;
  oidc->allow_keys({"name", "issuer", "client_id", "client_secret", "trust_addresses"});
  login.oidc.name = (*oidc)["name"].text();
  login.oidc.issuer = (*oidc)["issuer"].text();
  login.oidc.client_id = (*oidc)["client_id"].text();
  if (const Yaml* secret = oidc->find("client_secret")) login.oidc.client_secret = secret->text();
  if (const Yaml* trust = oidc->find("trust_addresses"))
    login.oidc.trust_addresses = trust->boolean();
  return login;
}

RunsConfig read_runs(const Yaml& yaml) {
  yaml.allow_keys({"open_to", "time", "memory", "unfinished", "kept_for", "room"});
  return {.open_to = static_cast<RunsConfig::Audience>(
              yaml["open_to"].choice({"users", "admins", "nobody"})),
          .time = yaml["time"].duration(100ms, 1min),
          .memory = yaml["memory"].size(16 * mib, 256 * gib),
          .unfinished = yaml["unfinished"].integer(1, 100'000),
          .kept_for = yaml["kept_for"].duration(1s, 30 * 24h),
          .room = yaml["room"].size(mib, 1024 * gib)};
}

std::vector<fs::path> read_problem_folders(const Yaml& yaml, const Config& config) {
  std::vector<fs::path> folders{config.own_problems()};
  for (const Yaml& item : yaml["problems"].items()) {
    const fs::path folder = item.is("bundled") ? shared_file("problems") : item.path();
    if (!fs::is_directory(folder)) item.fail(folder.string() + " is not a folder");
    folders.push_back(fs::canonical(folder));
  }
  return folders;
}

}  // namespace

const Language& Config::language(std::string_view id) const {
  std::vector<std::string> ids;
  for (const Language& candidate : languages) {
    if (candidate.id == id) return candidate;
    ids.push_back(candidate.id);
  }
  if (id == output_language().id) return output_language();
  throw InputError("unknown language \"{}\"{}; the languages are {}", id, suggestion(id, ids),
                   join(ids, ", "));
}

Config load_config(const fs::path& file, const fs::path& data) {
  const fs::path bundled = shared_file("config.yaml");
  if (!fs::exists(bundled)) throw JudgeError("{} is missing; install again", bundled.string());
  Config config{.file = fs::canonical(bundled)};
  Yaml yaml = Yaml::load_bundled(config.file);

  const fs::path own = file.empty() && fs::exists("config.yaml") ? "config.yaml" : file;
  std::error_code missing;
  const auto overlay = [&](const fs::path& over) {
    yaml.overlay(Yaml::load(over));
    config.file = fs::absolute(over);
  };
  const bool has_own = !own.empty() && !fs::equivalent(own, bundled, missing);
  if (has_own) overlay(own);
  config.data = fs::weakly_canonical(!data.empty()             ? fs::absolute(data)
                                     : yaml["data"].is("auto") ? default_data_folder(bundled)
                                                               : yaml["data"].path());
  if (!has_own && fs::exists(config.restored_config(), missing)) overlay(config.restored_config());

  yaml.allow_keys({"data", "problems", "workers", "isolation", "search_time", "diagnosis_time",
                   "idle_stress_time", "build_cache", "header_cache", "time_zone", "limits",
                   "server", "login", "runs", "languages"});
  config.problem_folders = read_problem_folders(yaml, config);
  config.workers = yaml["workers"].is("auto") ? usable_cores() : yaml["workers"].integer(1, 1024);
  config.isolation =
      static_cast<Isolation>(yaml["isolation"].choice({"auto", "both", "namespaces", "landlock"}));
  config.search_time = yaml["search_time"].duration(0s, 10min);
  config.diagnosis_time = yaml["diagnosis_time"].duration(0s, 10min);
  config.idle_stress_time = yaml["idle_stress_time"].duration(0s, 10min);
  config.build_cache_size = yaml["build_cache"].size(mib, 1024 * gib);
  config.header_cache_size = yaml["header_cache"].size(0, 1024 * gib);
  config.time_zone = read_time_zone(yaml["time_zone"]);
  read_limits(yaml["limits"], config);
  config.server = read_server(yaml["server"]);
  config.login = read_login(yaml["login"]);
  config.runs = read_runs(yaml["runs"]);
  config.languages = load_languages(shared_file("languages"), yaml.get("languages"));
  return config;
}

}  // namespace grader
