#pragma once

#include <set>
#include <string>

#include "judge/build/layout.hpp"

namespace grader {

using HeaderSet = std::set<std::string>;

/// The headers that mean the same to this source if they are compiled ahead of it: the language's
/// `precompiled_header` with the source's first header, or some slow standard headers, or none.
///
/// Only the #include lines at the very top count, since a macro or a pragma could change a header.
/// Among them, standard headers mean the same in any order and when included twice.
HeaderSet precompilable_headers(std::string_view source, const Language& language);

/// Returns the headers that can be precompiled for every source of the program.
HeaderSet precompilable_headers(const Layout& layout, const Language& language);

}  // namespace grader
