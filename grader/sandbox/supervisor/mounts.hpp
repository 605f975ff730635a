#pragma once

#include "sandbox/supervisor/view.hpp"

namespace grader::sandbox {

/// Gives this process, which must be in new namespaces, a root that holds only `view`, a few links
/// in /dev and the namespace's own /proc. `place` is any folder; the host sees no change in it.
void enter_own_root(const View& view, const fs::path& place);

}  // namespace grader::sandbox
