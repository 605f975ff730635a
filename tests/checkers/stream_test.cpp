#include <array>

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/fd.hpp"
#include "harness.hpp"

namespace checkers::testing {
namespace {

std::string drained(Stream& stream) {
  std::string bytes;
  for (std::string_view piece = stream.next(); !piece.empty(); piece = stream.next())
    bytes += piece;
  return bytes;
}

/// 64 MiB of one byte.
class Flood : public Stream {
 public:
  explicit Flood(char byte) : piece_(65536, byte) {}
  std::string_view next() override { return pieces_left_-- > 0 ? piece_ : std::string_view(); }

 private:
  std::string piece_;
  int pieces_left_ = 1024;
};

long peak_kib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

TEST(Stream, ReadsAFileFromItsStartWhereverItsPositionIs) {
  const grader::Fd file(memfd_create("output", MFD_CLOEXEC));
  const std::string bytes = std::string(200'000, 'a') + "end";
  file.write(bytes);
  EXPECT_EQ(drained(*stream_file(file.get())), bytes);
}

TEST(Stream, ReadsAPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const grader::Fd reader(ends[0]);
  grader::Fd(ends[1]).write("piped");
  EXPECT_EQ(drained(*stream_file(reader.get())), "piped");
}

TEST(Stream, NoCheckersMemoryGrowsWithTheOutput) {
  const std::string board = "........ ........ ........ ........ ";
  const std::vector<std::pair<const char*, std::string>> inputs = {
      {"attack-map", board + board}, {"domination", "8"}, {"pooks", "1 1"}, {"tokens", ""}};
  const long before = peak_kib();
  for (const auto& [name, input] : inputs) {
    for (const char byte : {'1', ' '}) {
      Flood output(byte);
      const Result result = find_checker(name)->check(
          {*stream_bytes(input), output, stream_bytes("1").get(), {"float_tolerance", "1"}});
      EXPECT_FALSE(result.accepted);
      EXPECT_LT(result.message.size(), 200);
    }
  }
  EXPECT_LT(peak_kib() - before, 16 * 1024);
}

}  // namespace
}  // namespace checkers::testing
