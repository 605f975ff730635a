#pragma once

// What a problem takes as a solution.

#include <optional>
#include <string>
#include <vector>

#include "catalog/config.hpp"
#include "model/problem.hpp"

namespace grader {

/// make_program() and read_program() for one problem: with its size limit and its default
/// languages, or as the outputs of an output-only problem.
Program make_solution(const Config& config, const Problem& problem, std::string name,
                      std::vector<SourceFile> files, const std::string& language);
Program read_solution(const Config& config, const Problem& problem, const fs::path& path,
                      const std::string& language, std::optional<Bytes> size_limit = {});

/// The problem's default among the languages that share the extension of `language`.
std::string default_variant(const Config& config, const Problem& problem,
                            const std::string& language);

/// The entry for a language, or else for another with its extension, or else for "default".
const std::vector<SourceFile>* files_for(const Config& config, const FilesByLanguage& files,
                                         const Language& language);

/// The file among those of `include/` that a solution in this language starts with, if any is.
const SourceFile* entry_point_among(const std::vector<SourceFile>& files, const Language& language);

/// Why the problem cannot run a solution in this language. Nothing if it can.
std::optional<std::string> refusal_of_language(const Config& config, const Problem& problem,
                                               const Language& language);

/// Like refusal_of_language(), but also refuses a language outside the problem's `languages`. That
/// list binds what is handed in, and not the problem's own solutions.
std::optional<std::string> refusal_to_take(const Config& config, const Problem& problem,
                                           const Language& language);

/// Throws InputError if the problem does not take the solution's language or size, if a file of its
/// `hand_in` is missing, or as require_one_main() does.
void require_taken(const Config& config, const Problem& problem, const Program& solution);

/// Throws InputError if several of its files are equally likely to be the one to run.
void require_one_main(const Config& config, const Problem& problem, const Program& solution);

/// Whether a file of an output-only solution, such as output_03.txt or 3.out, is for this test.
bool is_output_for(const std::string& file, const std::string& test);

}  // namespace grader
