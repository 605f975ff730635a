#include "judge/desks.hpp"

#include "base/files.hpp"

namespace grader {

Desks::Desk::Desk(const Workspace& workspace, const Build& build)
    : root_(workspace.new_folder()), build_(build.folder) {
  fs::copy(build_, folder(), fs::copy_options::recursive);
}

void Desks::Desk::clear() const {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder())) {
    if (!fs::exists(build_ / entry.path().filename())) remove_tree(entry.path());
  }
}

std::shared_ptr<const Desks::Desk> Desks::borrow(const Build& build) {
  std::unique_ptr<const Desk> desk;
  {
    const std::lock_guard lock(mutex_);
    if (auto idle = idle_.extract(build.folder)) desk = std::move(idle.mapped());
  }
  if (desk) {
    desk->clear();
  } else {
    desk = std::make_unique<const Desk>(workspace_, build);
  }
  return {desk.release(), [this, &build](const Desk* returned) {
            const std::lock_guard lock(mutex_);
            idle_.emplace(build.folder, returned);
          }};
}

}  // namespace grader
