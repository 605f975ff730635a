#pragma once

#include <string>
#include <vector>

#include "catalog/yaml.hpp"
#include "model/test_set.hpp"

// NAME.yaml, NAME.files/ and NAME.expected/, which lie beside a stored test. `stem` is its NAME.
namespace grader {

/// Reads all three. Throws InputError.
TestSetup read_test_setup(const fs::path& stem);

/// Reads only the two folders into `setup`.
void read_setup_folders(const fs::path& stem, TestSetup& setup);

/// The value of an `args` key.
std::vector<std::string> read_arguments(const Yaml& list);

/// The paths of all three that exist, and of the folders in them.
std::vector<fs::path> setup_paths(const fs::path& stem);

/// Returns the empty file that a test without NAME.in reads.
fs::path empty_input();

/// The arguments as they would be typed in a shell.
std::string arguments_in_words(const std::vector<std::string>& args);

/// Markdown that shows a sample's arguments, files and exit code.
std::string setup_in_words(const TestSetup& setup, const TestFiles& files);

}  // namespace grader
