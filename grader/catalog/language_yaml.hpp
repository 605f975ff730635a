#pragma once

#include "catalog/yaml.hpp"
#include "model/language.hpp"

namespace grader {

/// Reads one entry under `languages`.
Language read_language(const Yaml& entry);

}  // namespace grader
