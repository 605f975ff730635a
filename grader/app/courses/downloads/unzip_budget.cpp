#include "app/courses/downloads/unzip_budget.hpp"

#include "base/error.hpp"
#include "base/units.hpp"

namespace grader::app {
namespace {

constexpr ArchiveLimits unzipped_for_a_student{.size = 64 * mib, .files = 50'000};
constexpr ArchiveLimits unzipped_for_a_class{.size = gib, .files = 500'000};

void require_unzipped_within(const ArchiveLimits& used, const ArchiveLimits& most,
                             std::string_view whose) {
  if (used.size <= most.size && used.files <= most.files) return;
  throw TooLarge("{} zips may hold at most {} files and folders, and {} of sources and zips", whose,
                 most.files, format_bytes(most.size));
}

}  // namespace

void UnzipBudget::take(const std::string& student, Bytes size) {
  ArchiveLimits& own = by_student_[student];
  const ArchiveLimits after{own.size + size, own.files + 1};
  require_unzipped_within(after, unzipped_for_a_student, "a student's");
  own = after;
  by_class_.size += size;
  ++by_class_.files;
}

void UnzipBudget::check_class() const {
  require_unzipped_within(by_class_, unzipped_for_a_class, "the students'");
}

}  // namespace grader::app
