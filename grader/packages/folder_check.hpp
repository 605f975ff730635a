#pragma once

#include "base/error.hpp"
#include "catalog/config.hpp"

namespace grader {

inline constexpr int deepest_folder = 32;

/// Counts what a zip or a folder holds, and throws TooLarge past the limits.
class Allowance {
 public:
  explicit Allowance(const ArchiveLimits& limits) : limits_(limits) {}

  void take_file() {
    if (++files_ > limits_.files) {
      throw TooLarge(
          "it holds more than {} files and folders (limits.archive.files in config.yaml)",
          limits_.files);
    }
  }

  void take_bytes(Bytes count) {
    if (count < 0 || count > limits_.size - size_) {
      throw TooLarge("it holds more than {} ({})", format_bytes(limits_.size), limits_.size_origin);
    }
    size_ += count;
  }

 private:
  ArchiveLimits limits_;
  int files_ = 0;
  Bytes size_ = 0;
};

/// Throws InputError unless the link `place` leads to something under `root`, which has no links.
void check_link(const fs::path& root, const fs::path& place);

/// Checks a folder by the rules of unpack_zip(), with each link counted as what it points to.
/// Entries whose name starts with a dot, such as .git, are not looked at.
/// Returns the links out of a statement's folder, which decide no verdict and are only left alone.
std::vector<fs::path> check_folder(const fs::path& folder, const ArchiveLimits& limits);

}  // namespace grader
