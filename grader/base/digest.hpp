#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/fd.hpp"

namespace grader {

/// BLAKE2b over a sequence of fields. Each is framed, so ("ab", "c") differs from ("a", "bc").
class Digest {
 public:
  Digest();
  Digest(Digest&&) noexcept;
  ~Digest();

  Digest& add(std::string_view field);
  Digest& add(std::int64_t number);
  /// Adds a file's whole content as one field, in bounded memory.
  Digest& add(const Fd& file);

  /// Returns 40 hex digits. Nothing may be added afterwards.
  std::string hex();

 private:
  void absorb(const void* bytes, std::size_t size);
  struct State;
  std::unique_ptr<State> state_;
};

/// `bytes` unpredictable bytes, as hex digits.
std::string random_hex(std::size_t bytes);

/// Must come before any other call of libsodium. It may be repeated.
void start_sodium();

}  // namespace grader
