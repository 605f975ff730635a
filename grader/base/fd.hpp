#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "base/units.hpp"

namespace grader {

namespace fs = std::filesystem;

inline constexpr Bytes unlimited = std::numeric_limits<Bytes>::max();

/// Owns a file descriptor. Every operation throws std::system_error when it fails.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int number) : number_(number) {}
  Fd(Fd&& other) noexcept : number_(other.release()) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Fd() { close(); }

  /// open(2), always close-on-exec.
  static Fd open(const fs::path& path, int flags, int mode = 0644);

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }
  int release() { return std::exchange(number_, -1); }
  void close();

  Bytes size() const;
  /// Reads from the current position to the end, or until `limit` bytes are read.
  std::string read(Bytes limit = unlimited) const;
  /// Up to `limit` bytes from `offset`, leaving the position alone.
  std::string read_at(Bytes offset, Bytes limit) const;
  void write(std::string_view bytes) const;
  void sync() const;

 private:
  int number_ = -1;
};

}  // namespace grader
