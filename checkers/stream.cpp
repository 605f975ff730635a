#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <unistd.h>

#include "checkers/checker.hpp"

namespace checkers {
namespace {

class FileStream : public Stream {
 public:
  explicit FileStream(int descriptor) : descriptor_(descriptor) {}

  std::string_view next() override {
    while (true) {
      const ssize_t count = seekable_
                                ? ::pread(descriptor_, buffer_.data(), buffer_.size(), offset_)
                                : ::read(descriptor_, buffer_.data(), buffer_.size());
      if (count >= 0) {
        offset_ += count;
        return {buffer_.data(), static_cast<std::size_t>(count)};
      }
      if (errno == ESPIPE && seekable_) {
        seekable_ = false;
      } else if (errno != EINTR) {
        throw std::system_error(errno, std::generic_category(), "cannot read the file to check");
      }
    }
  }

 private:
  int descriptor_;
  bool seekable_ = true;
  off_t offset_ = 0;
  // Small enough to stay in the processor's cache. Not zeroed: a short file touches one page.
  alignas(64) std::array<char, std::size_t{64} * 1024> buffer_;
};

class ByteStream : public Stream {
 public:
  explicit ByteStream(std::string_view bytes) : bytes_(bytes) {}
  std::string_view next() override { return std::exchange(bytes_, {}); }

 private:
  std::string_view bytes_;
};

}  // namespace

std::unique_ptr<Stream> stream_file(int descriptor) {
  return std::make_unique<FileStream>(descriptor);
}

std::unique_ptr<Stream> stream_bytes(std::string_view bytes) {
  return std::make_unique<ByteStream>(bytes);
}

}  // namespace checkers
