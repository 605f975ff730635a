#include "store/schema.hpp"

#include <array>

namespace grader {

std::span<const Migration> migrations() {
  static constexpr std::array all{migrate_to_1, migrate_to_2, migrate_to_3, migrate_to_4};
  return all;
}

}  // namespace grader
