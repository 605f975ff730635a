// libFuzzer's entry points. GRADER_FUZZ_TARGET names the target.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "../fuzz.hpp"

namespace {

grader::fuzzing::TryInput* chosen_target() {
  using grader::fuzzing::targets;
  const char* const name = std::getenv("GRADER_FUZZ_TARGET");
  const auto* const found = std::ranges::find(
      targets, std::string_view(name != nullptr ? name : ""), &grader::fuzzing::Target::name);
  if (found != targets.end()) return found->try_input;
  std::fputs("set GRADER_FUZZ_TARGET to the name of a folder in tests/fuzz/fixtures\n", stderr);
  std::_Exit(2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static grader::fuzzing::TryInput* const try_input = chosen_target();
  try {
    try_input({reinterpret_cast<const char*>(data), size});
  } catch (const grader::InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}
