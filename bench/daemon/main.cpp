#include <set>
#include <string>

#include <fmt/core.h>

#include "parts.hpp"

int main(int argc, char** argv) try {
  using namespace grader::bench;
  std::set<std::string> parts(argv + 1, argv + argc);
  const int divisor = parts.erase("--small") > 0 ? 20 : 1;
  if (parts.empty()) parts = {"queue", "lists", "crashes"};
  const bool queue = parts.erase("queue") > 0;
  const bool lists = parts.erase("lists") > 0;
  const bool crashes = parts.erase("crashes") > 0;
  if (!parts.empty()) {
    fmt::print(stderr, "usage: daemon_bench [--small] [queue] [lists] [crashes]\n");
    return 2;
  }

  bool met = true;
  if (queue) met &= measure_queue(100'000 / divisor);
  if (lists) met &= measure_lists(100'000 / divisor);
  if (lists) met &= measure_lists(1'000'000 / divisor);
  if (crashes) met &= measure_crashes(100 / divisor);
  fmt::print("{}\n", met ? "every target is met" : "a target is MISSED");
  return met ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 3;
}
