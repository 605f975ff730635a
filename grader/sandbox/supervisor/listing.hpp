#pragma once

#include <string>
#include <vector>

#include <dirent.h>
#include <fcntl.h>

#include "base/fd.hpp"

namespace grader::sandbox {

/// Opens an entry of the folder. Returns no descriptor if it is gone, as what a running program has
/// may be at any moment.
inline Fd open_in(const Fd& folder, const std::string& name, int flags = 0) {
  return Fd(::openat(folder.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC | flags));
}

/// The names in a folder, without "." and "..".
inline std::vector<std::string> names_in(const Fd& folder, const std::string& name = ".") {
  std::vector<std::string> names;
  DIR* listing = ::fdopendir(open_in(folder, name, O_DIRECTORY).release());
  if (listing == nullptr) return names;
  while (const dirent* entry = ::readdir(listing)) {
    const std::string_view found = entry->d_name;
    if (found != "." && found != "..") names.emplace_back(found);
  }
  ::closedir(listing);
  return names;
}

}  // namespace grader::sandbox
