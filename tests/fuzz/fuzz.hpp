#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::fuzzing {

/// Each target defines this. It may throw InputError; any other exception or a crash is a fault.
void try_input(std::string_view bytes);

/// Cuts the input at each form feed into exactly `count` parts.
inline std::vector<std::string_view> parts_of(std::string_view bytes, std::size_t count) {
  std::vector<std::string_view> parts = split(bytes, '\f');
  parts.resize(count);
  return parts;
}

inline void put_file(const fs::path& path, std::string_view bytes) {
  fs::create_directories(path.parent_path());
  write_file(path, bytes);
}

}  // namespace grader::fuzzing

// NOLINTNEXTLINE(misc-definitions-in-headers): each program includes this once.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    grader::fuzzing::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const grader::InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}
