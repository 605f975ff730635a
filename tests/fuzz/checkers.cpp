// The input is: flags, the test's input, its answer, the output.
#include <cstdlib>

#include "base/text.hpp"
#include "checkers/checker.hpp"
#include "fuzz.hpp"

namespace {

class ByteByByte : public checkers::Stream {
 public:
  explicit ByteByByte(std::string_view bytes) : bytes_(bytes) {}

  std::string_view next() override {
    const std::string_view byte = bytes_.substr(0, 1);
    bytes_.remove_prefix(byte.size());
    return byte;
  }

 private:
  std::string_view bytes_;
};

}  // namespace

void grader::fuzzing::try_checkers(std::string_view bytes) {
  const std::vector<std::string_view> parts = parts_of(bytes, 4);
  for (const checkers::Checker& checker : checkers::all_checkers()) {
    const auto check = [&](checkers::Stream& output) {
      return checker.check({*checkers::stream_bytes(parts[1]), output,
                            checkers::stream_bytes(parts[2]).get(), words_of(parts[0])});
    };
    try {
      ByteByByte slowly(parts[3]);
      const checkers::Result whole = check(*checkers::stream_bytes(parts[3]));
      const checkers::Result cut = check(slowly);
      if (whole.message != cut.message || whole.marks != cut.marks) std::abort();
    } catch (const checkers::BadTask&) {
      // The input is not one for this checker.
    }
  }
}
