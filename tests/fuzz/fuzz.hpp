#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/config.hpp"
#include "model/program.hpp"

namespace grader::fuzzing {

/// Gives any bytes to a parser. It may throw InputError; any other exception or a crash is a fault.
using TryInput = void(std::string_view bytes);

TryInput try_checkers, try_class_list, try_clics, try_cms, try_config, try_download_names, try_form,
    try_gradebook, try_html, try_icpc, try_java_class, try_makefile, try_manifest, try_markdown,
    try_polygon, try_problem_yaml, try_similarity, try_sources, try_team_list, try_test_pairs,
    try_tokens, try_traces, try_typed_text, try_typed_values, try_unit_folder, try_unit_results,
    try_zip;

struct Target {
  std::string_view name;  ///< fixtures/NAME holds inputs to start from.
  TryInput* try_input;
};

inline constexpr std::array targets{
    Target{"checkers", try_checkers},
    Target{"class_list", try_class_list},
    Target{"clics", try_clics},
    Target{"cms", try_cms},
    Target{"config", try_config},
    Target{"download_names", try_download_names},
    Target{"form", try_form},
    Target{"gradebook", try_gradebook},
    Target{"html", try_html},
    Target{"icpc", try_icpc},
    Target{"java_class", try_java_class},
    Target{"makefile", try_makefile},
    Target{"manifest", try_manifest},
    Target{"markdown", try_markdown},
    Target{"polygon", try_polygon},
    Target{"problem_yaml", try_problem_yaml},
    Target{"similarity", try_similarity},
    Target{"sources", try_sources},
    Target{"team_list", try_team_list},
    Target{"test_pairs", try_test_pairs},
    Target{"tokens", try_tokens},
    Target{"traces", try_traces},
    Target{"typed_text", try_typed_text},
    Target{"typed_values", try_typed_values},
    Target{"unit_folder", try_unit_folder},
    Target{"unit_results", try_unit_results},
    Target{"zip", try_zip},
};

/// Cuts the input at each form feed into exactly `count` parts.
std::vector<std::string_view> parts_of(std::string_view bytes, std::size_t count);

/// Each part of the input is a file's name, a line end, and its content. No name leaves its folder.
std::vector<SourceFile> files_of(std::string_view bytes);

void put_file(const fs::path& path, std::string_view bytes);

/// Writes files_of() the input, but for those whose names clash.
void put_files(const fs::path& folder, std::string_view bytes);

const Config& bundled_config();

/// Throws std::logic_error unless a parser has kept this promise.
void require(bool is_kept, const char* promise);

}  // namespace grader::fuzzing
