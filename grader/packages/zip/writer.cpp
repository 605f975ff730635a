#include "packages/zip/writer.hpp"

#include <exception>
#include <utility>

#include <archive_entry.h>
#include <fcntl.h>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "packages/zip/libarchive.hpp"

namespace grader {

struct ZipWriter::Archive {
  /// An exception must not pass through libarchive.
  static la_ssize_t pass_on(archive* /*handle*/, void* data, const void* bytes, std::size_t size) {
    Archive& self = *static_cast<Archive*>(data);
    try {
      if (self.sink && !self.failure) self.sink({static_cast<const char*>(bytes), size});
    } catch (...) {
      self.failure = std::current_exception();
    }
    return static_cast<la_ssize_t>(size);
  }

  void require(bool done) const {
    if (failure) std::rethrow_exception(failure);
    if (!done) throw JudgeError("cannot make the zip: {}", archive_error(handle.get()));
  }

  void begin_entry(const fs::path& name, Bytes size, bool runs) const {
    const Utf8Locale locale;
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (runs ? 0755 : 0644));
    archive_entry_set_size(entry.get(), size);
    require(archive_write_header(handle.get(), entry.get()) >= ARCHIVE_WARN);
  }

  void write(std::string_view bytes) const {
    require(archive_write_data(handle.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  }

  Sink sink;
  std::exception_ptr failure;
  std::unique_ptr<archive, int (*)(archive*)> handle{archive_write_new(), archive_write_free};
};

ZipWriter::ZipWriter(Sink sink) : archive_(std::make_unique<Archive>()) {
  const Utf8Locale locale;
  archive_->sink = std::move(sink);
  archive* const zip = archive_->handle.get();
  archive_->require(
      archive_write_set_format_zip(zip) == ARCHIVE_OK &&
      archive_write_set_format_option(zip, "zip", "compression-level", "3") == ARCHIVE_OK &&
      archive_write_set_bytes_per_block(zip, zip_block_size) == ARCHIVE_OK &&
      archive_write_set_bytes_in_last_block(zip, 1) == ARCHIVE_OK &&
      archive_write_open(zip, archive_.get(), nullptr, Archive::pass_on, nullptr) == ARCHIVE_OK);
}

// libarchive ends a zip when it is freed, which would make an unfinished one look whole.
ZipWriter::~ZipWriter() {
  archive_->sink = nullptr;
}

void ZipWriter::add(const fs::path& name, std::string_view bytes) {
  archive_->begin_entry(name, std::ssize(bytes), false);
  if (!bytes.empty()) archive_->write(bytes);
}

void ZipWriter::add_file(const fs::path& name, const fs::path& file) {
  const Fd content = Fd::open(file, O_RDONLY);
  const bool runs = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms{};
  archive_->begin_entry(name, content.size(), runs);
  for (std::string block; !(block = content.read(zip_block_size)).empty();) archive_->write(block);
}

void ZipWriter::finish() {
  archive_->require(archive_write_close(archive_->handle.get()) == ARCHIVE_OK);
}

void write_whole(const fs::path& file, const std::function<void(const ZipWriter::Sink&)>& fill) {
  const fs::path draft = file.string() + "." + random_hex(4) + ".part";
  const Fd out(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644));
  if (!out && (errno == ENOSPC || errno == EDQUOT)) throw_errno("cannot write {}", file.string());
  if (!out) {
    throw InputError("cannot write {}: {}", file.string(), std::generic_category().message(errno));
  }
  try {
    fill([&](std::string_view bytes) {
      try {
        out.write(bytes);
      } catch (const std::system_error& error) {
        throw std::system_error(error.code(), "cannot write " + file.string());
      }
    });
    out.sync();
    fs::rename(draft, file);
  } catch (...) {
    remove_tree(draft);
    throw;
  }
}

void write_zip(const fs::path& folder, const fs::path& zip) {
  write_whole(zip, [&](const ZipWriter::Sink& sink) {
    ZipWriter writer(sink);
    for (const fs::path& name : files_under(folder)) writer.add_file(name, folder / name);
    writer.finish();
  });
}

}  // namespace grader
