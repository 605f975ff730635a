#include "checkers/checker.hpp"

namespace checkers {

const Checker* find_checker(std::string_view name) {
  for (const Checker& checker : all_checkers()) {
    if (checker.name == name) return &checker;
  }
  return nullptr;
}

}  // namespace checkers
