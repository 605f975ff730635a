#include "web/http/spool.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include "base/digest.hpp"
#include "base/error.hpp"

namespace grader::web {

Spool::~Spool() {
  if (mapping_ != nullptr) munmap(mapping_, size_);
}

bool Spool::needs_disk(Bytes more) const {
  constexpr Bytes most_in_memory = 16 * kib;
  return size_ + more > most_in_memory;
}

void Spool::append(std::string_view bytes) {
  size_ += std::ssize(bytes);
  if (!needs_disk(0)) {
    memory_ += bytes;
    return;
  }
  if (!file_) {
    const fs::path path = folder_ / ("request-" + random_hex(8));
    file_ = Fd::open(path, O_RDWR | O_CREAT | O_EXCL, 0600);
    fs::remove(path);
    file_.write(std::exchange(memory_, {}));
  }
  file_.write(bytes);
}

std::string_view Spool::finish() {
  if (!file_) return memory_;
  void* mapping = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file_.get(), 0);
  if (mapping == MAP_FAILED) throw_errno("cannot map a request");
  mapping_ = mapping;
  return {static_cast<const char*>(mapping_), static_cast<std::size_t>(size_)};
}

}  // namespace grader::web
