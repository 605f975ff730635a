#pragma once

#include <optional>

#include <sys/types.h>

#include "sandbox/supervisor/view.hpp"

namespace grader::sandbox {

/// The user and group that programs run as when the grader is root: a number of this supervisor's
/// own, with no account. Nothing if programs run as the grader's user.
std::optional<uid_t> guest_id();

/// Like guest_id(), for a run that may write in `folder`. The number depends on the folder, so that
/// two runs which share one can use each other's files.
std::optional<uid_t> guest_id_in(const fs::path& folder);

/// Fills in the id maps of a child in a new user namespace. Every id stays itself.
void map_ids(pid_t child);

/// True if permissions, such as a 0700 /root above the folder, keep the guest from part of `view`.
bool guest_is_locked_out(const View& view, bool in_namespaces);

/// Becomes the guest, if there is one, and gives up all privilege for good. With `pass_permissions`
/// it keeps CAP_DAC_OVERRIDE, which neither Landlock nor a read-only mount yields to.
void drop_privileges(std::optional<uid_t> guest, bool pass_permissions);

}  // namespace grader::sandbox
