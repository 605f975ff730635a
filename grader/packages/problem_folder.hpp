#pragma once

#include "packages/package.hpp"

// Writes an adapted package as one of our own problem folders.
namespace grader {

class Judge;

/// Writes everything but what write_problem_settings() writes. `root` is where the package lies.
void write_problem_files(Judge& judge, const fs::path& root, Package& package,
                         const fs::path& folder);

/// Writes problem.yaml, expected.yaml and the validator, which may change after the package has
/// been tried.
void write_problem_settings(const Package& package, const fs::path& folder);

/// One item of `groups` in problem.yaml, with its tests listed.
std::string group_yaml(const Subtask& subtask);

/// A program of one file becomes the file `path`, and any other a folder.
void write_program(const Program& program, const fs::path& path);

}  // namespace grader
