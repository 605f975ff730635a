#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "base/fd.hpp"

namespace grader {

/// Makes a zip from start to end, and never goes back over what it has written.
class ZipWriter {
 public:
  /// Takes the zip's next bytes. What it throws is passed on.
  using Sink = std::function<void(std::string_view)>;

  explicit ZipWriter(Sink sink);
  ~ZipWriter();

  void add(const fs::path& name, std::string_view bytes);
  void add_file(const fs::path& name, const fs::path& file);

  /// Ends the zip. Until then, the bytes that the sink has had are not a valid one.
  void finish();

 private:
  struct Archive;
  std::unique_ptr<Archive> archive_;
};

/// Writes a file that appears whole or not at all. `fill` gives its bytes to the sink.
void write_whole(const fs::path& file, const std::function<void(const ZipWriter::Sink&)>& fill);

/// Writes the files under `folder` as a zip, which appears whole or not at all.
void write_zip(const fs::path& folder, const fs::path& zip);

}  // namespace grader
