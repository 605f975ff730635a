#include "base/fd.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.hpp"

namespace grader {
namespace {

template <typename ReadSome>
std::string read_up_to(Bytes limit, ReadSome read_some) {
  std::string bytes;
  std::array<char, 32 * kib> chunk;
  while (std::ssize(bytes) < limit) {
    const Bytes wanted = std::min<Bytes>(chunk.size(), limit - std::ssize(bytes));
    const ssize_t count = read_some(chunk.data(), wanted, std::ssize(bytes));
    if (count == 0) break;
    if (count > 0) bytes.append(chunk.data(), count);
    if (count < 0 && errno != EINTR) throw_errno("cannot read");
  }
  return bytes;
}

}  // namespace

Fd Fd::open(const fs::path& path, int flags, int mode) {
  Fd fd(::open(path.c_str(), flags | O_CLOEXEC, mode));
  if (!fd) throw_errno("cannot open {}", path.string());
  return fd;
}

void Fd::close() {
  if (number_ >= 0) ::close(release());
}

Bytes Fd::size() const {
  struct stat status {};
  if (::fstat(number_, &status) != 0) throw_errno("cannot find the size of a file");
  return status.st_size;
}

std::string Fd::read(Bytes limit) const {
  return read_up_to(
      limit, [&](char* into, Bytes count, Bytes /*done*/) { return ::read(number_, into, count); });
}

std::string Fd::read_at(Bytes offset, Bytes limit) const {
  return read_up_to(limit, [&](char* into, Bytes count, Bytes done) {
    return ::pread(number_, into, count, offset + done);
  });
}

void Fd::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(number_, bytes.data(), bytes.size());
    if (count >= 0) bytes.remove_prefix(count);
    if (count < 0 && errno != EINTR) throw_errno("cannot write");
  }
}

void Fd::sync() const {
  if (::fsync(number_) != 0) throw_errno("cannot write to disk");
}

}  // namespace grader
