#include "sandbox/supervisor/landlock.hpp"

#include <algorithm>

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/files.hpp"

namespace grader::sandbox {
namespace {

// These are newer than Debian 12's headers.
struct RulesetAttributes {
  std::uint64_t files = 0;
  std::uint64_t network = 0;
  std::uint64_t scopes = 0;
};
constexpr std::uint64_t right_to_refer = 1 << 13;
constexpr std::uint64_t right_to_truncate = 1 << 14;
constexpr std::uint64_t tcp_bind_and_connect = 0b11;
constexpr std::uint64_t abstract_sockets_and_signals = 0b11;

constexpr std::uint64_t rights_to_read =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t rights_to_write =
    LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
    LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG | right_to_refer | right_to_truncate;

RulesetAttributes all_that_is_known(int version) {
  RulesetAttributes known{.files = right_to_refer - 1};
  if (version >= 2) known.files |= right_to_refer;
  if (version >= 3) known.files |= right_to_truncate;
  if (version >= 4) known.network = tcp_bind_and_connect;
  if (version >= 6) known.scopes = abstract_sockets_and_signals;
  return known;
}

std::uint64_t rights_for(Access access) {
  if (access == Access::device) return LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;
  return access == Access::write ? rights_to_read | rights_to_write : rights_to_read;
}

/// Landlock has no exceptions, so a folder with something hidden in it is allowed entry by entry.
void allow_beneath(const Fd& rules, const fs::path& path, bool is_folder, std::uint64_t rights,
                   const std::vector<fs::path>& hidden) {
  if (std::ranges::find(hidden, path) != hidden.end()) return;
  if (std::ranges::any_of(hidden, [&](const fs::path& kept) { return is_within(kept, path); })) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      if (!entry.is_symlink()) allow_beneath(rules, entry, entry.is_directory(), rights, hidden);
    }
    return;
  }
  const Fd file = Fd::open(path, O_PATH | O_NOFOLLOW);
  const landlock_path_beneath_attr rule{is_folder ? rights : rights & ~LANDLOCK_ACCESS_FS_READ_DIR,
                                        file.get()};
  if (::syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
    throw_errno("cannot make a Landlock rule for {}", path.string());
  }
}

}  // namespace

Fd landlock_rules(const View& view) {
  const RulesetAttributes known = all_that_is_known(landlock_version());
  Fd rules(static_cast<int>(::syscall(SYS_landlock_create_ruleset, &known, sizeof known, 0)));
  if (!rules) throw_errno("cannot make Landlock rules");
  for (const Grant& grant : view.grants()) {
    allow_beneath(rules, grant.source, grant.is_folder, rights_for(grant.access) & known.files,
                  grant.hidden);
  }
  return rules;
}

void enforce_landlock(const Fd& rules) {
  if (::syscall(SYS_landlock_restrict_self, rules.get(), 0) != 0) {
    throw_errno("cannot enforce Landlock rules");
  }
}

}  // namespace grader::sandbox
