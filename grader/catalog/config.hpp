#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "model/language.hpp"
#include "model/run.hpp"
#include "sandbox/sandbox.hpp"

namespace grader {

struct ServerConfig {
  std::string listen;              ///< HOST:PORT
  std::string public_url;          ///< The address that users type, behind a reverse proxy.
  bool registration = false;       ///< Whether visitors may make their own accounts.
  bool scoreboard = true;          ///< Whether students see the scoreboard of practice.
  int unfinished_submissions = 0;  ///< For one user.
  int requests_per_second = 0;     ///< For one user.
  Duration request_time{};         ///< For receiving one request.
  bool is_demo = false;            ///< Set by `grader demo` alone. Every page then says so.
};

/// An OpenID Connect provider.
struct OidcConfig {
  std::string name;
  std::string issuer;  ///< Empty if there is no provider.
  std::string client_id;
  std::string client_secret;
  bool trust_addresses = false;  ///< Whether its addresses count as verified, whatever it says.
};

struct LoginConfig {
  bool passwords = true;
  OidcConfig oidc;
};

/// The limits on running a program on its author's own inputs, outside any problem.
struct RunsConfig {
  enum class Audience { users, admins, nobody };

  Audience open_to = Audience::users;
  Duration time{};  ///< The most that may be asked for, like `memory`.
  Bytes memory = 0;
  int unfinished = 0;  ///< For one user.
  Duration kept_for{};
  Bytes room = 0;  ///< For one user's unfinished runs, and again for their results.
};

/// What an archive or a package folder may hold, unpacked.
struct ArchiveLimits {
  Bytes size = 0;
  int files = 0;
  /// Tells someone whose archive is refused where `size` comes from.
  std::string_view size_origin = "limits.archive.size in config.yaml";
};

/// What one person who is no admin may use to make problems.
struct TeacherLimits {
  Bytes disk = 0;
  Duration time{};  ///< How long their programs may run in any hour.
};

/// config.yaml, checked. docs/configuration.md describes each key.
struct Config {
  fs::path file;
  fs::path data;
  std::vector<fs::path> problem_folders;  ///< own_problems() comes first.
  int workers = 0;
  Isolation isolation = Isolation::automatic;
  Bytes source_limit = 0;
  double wall_time_factor = 0;
  Limits solution_limits;  ///< Times and memory come from the problem.
  Limits compile_limits;
  Limits helper_limits;  ///< For generators, validators and problems' own checkers.
  Duration search_time{};
  Duration diagnosis_time{};
  Duration idle_stress_time{};  ///< For each accepted submission. 0 turns that off.
  Bytes build_cache_size = 0;
  Bytes header_cache_size = 0;
  std::string time_zone;  ///< A zone's name, or empty for the machine's own.
  ArchiveLimits archive_limits;
  TeacherLimits teacher_limits;
  ServerConfig server;
  LoginConfig login;
  RunsConfig runs;
  std::vector<Language> languages;

  fs::path database_file() const { return data / "grader.db"; }
  /// The settings that a backup brought.
  fs::path restored_config() const { return data / "config.yaml"; }
  /// A link to the config that the daemon last started with.
  fs::path daemon_config() const { return data / "daemon.config"; }
  /// Where uploaded packages wait for their import.
  fs::path uploads() const { return data / "uploads"; }
  /// The files of every version of a problem, by their digests.
  fs::path versions() const { return data / "versions"; }
  /// Where `new` and `import` write.
  fs::path own_problems() const { return data / "problems"; }

  /// One of `languages`, or output_language(). Throws InputError, with the nearest id, for another.
  const Language& language(std::string_view id) const;
};

/// Reads the config that came with the binary, then `file` over it, so that `file` need hold only
/// what differs. With no `file`, ./config.yaml serves, or else DATA/config.yaml. Throws InputError.
/// `data`, if given, replaces the data folder that the config names.
Config load_config(const fs::path& file = {}, const fs::path& data = {});

}  // namespace grader
