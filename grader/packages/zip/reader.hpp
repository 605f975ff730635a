#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "catalog/config.hpp"

namespace grader {

/// True for a regular file that starts like a zip, whatever its name.
bool is_zip(const fs::path& file);

/// A zip does not say what its names are in, unless that is UTF-8. Western Windows writes this code
/// page, which no detector knows.
inline constexpr const char* usual_zip_encoding = "cp850";

/// Whether a name in the zip is not UTF-8. False for a zip that cannot be read.
bool has_legacy_names(const fs::path& zip);

/// The names of the entries, from the zip's directory. Throws InputError.
std::vector<fs::path> zip_entries(const fs::path& zip);

/// The size of its files, from the zip's directory. Throws InputError.
Bytes unpacked_size(const fs::path& zip);

/// Is told each file and folder with its size, and says how many of its first bytes are wanted.
using WantedBytes = std::function<Bytes(const fs::path& place, Bytes size)>;

/// Unpacks a zip into the empty folder `into`, a block at a time. Names that are not UTF-8 are read
/// in `name_encoding`; `__MACOSX` is left out; links are kept if they stay inside.
/// Throws TooLarge past `limits`, and InputError for a damaged or encrypted zip or an entry that
/// would leave `into`. A failure may leave files in `into`, so use a TempFolder.
/// Returns whether there was a `__MACOSX`.
bool unpack_zip(const fs::path& zip, const fs::path& into, const ArchiveLimits& limits,
                const std::string& name_encoding = usual_zip_encoding,
                const WantedBytes& wanted = {});

}  // namespace grader
