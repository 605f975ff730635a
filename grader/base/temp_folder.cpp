#include "base/temp_folder.hpp"

#include <cstdio>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"

namespace grader {

TempFolder::TempFolder(const fs::path& parent) {
  std::string name = (parent / "grader-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr) throw_errno("cannot make a folder in {}", parent.string());
  path_ = name;
}

TempFolder::~TempFolder() {
  if (!path_.empty()) remove_tree(path_);
}

bool TempFolder::publish_as(const fs::path& target) {
  if (::rename(path_.c_str(), target.c_str()) == 0) {
    path_.clear();
    return true;
  }
  if (errno == ENOTEMPTY || errno == EEXIST) return false;
  throw_errno("cannot create {}", target.string());
}

}  // namespace grader
