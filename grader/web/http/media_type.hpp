#pragma once

#include <string>

#include "base/fd.hpp"

namespace grader::web {

/// The media type for a file's extension; "" if it is none that the site serves.
std::string media_type_of(const fs::path& file);

}  // namespace grader::web
