#include "sandbox/streams.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/error.hpp"

namespace grader::sandbox {
namespace {

/// Past this, setting up a launcher for the one file costs less than copying it.
constexpr Bytes largest_copied_input = 8 * mib;

void copy_content(const Fd& from, Bytes size, const Fd& to) {
  for (off_t offset = 0; offset < size;) {
    const ssize_t count = ::sendfile(to.get(), from.get(), &offset, size - offset);
    if (count == 0) throw JudgeError("the input became shorter while it was read");
    if (count < 0 && errno != EINTR) throw_errno("cannot read the input");
  }
  // A pipe has no size.
  if (size == 0) to.write(from.read());
}

}  // namespace

Fd memory_file(const char* name) {
  Fd file(::memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file) throw_errno("cannot make an in-memory file");
  return file;
}

Fd sealed_copy(const RunInput& input) {
  Fd copy = memory_file("input");
  if (const auto* path = std::get_if<fs::path>(&input)) {
    const Fd file = Fd::open(*path, O_RDONLY);
    const Bytes size = file.size();
    if (size > largest_copied_input) return {};
    copy_content(file, size, copy);
  } else {
    copy.write(std::get<std::string_view>(input));
  }
  constexpr int seals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
  if (::fcntl(copy.get(), F_ADD_SEALS, seals) != 0 || ::lseek(copy.get(), 0, SEEK_SET) != 0) {
    throw_errno("cannot seal the input");
  }
  return copy;
}

}  // namespace grader::sandbox
