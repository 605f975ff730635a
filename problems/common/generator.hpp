#pragma once

#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "random.hpp"

/// A generator's command line, taken from the left. A mistake in it ends the program.
class Arguments {
 public:
  explicit Arguments(char** words) : words_(words) {}

  bool empty() const { return *words_ == nullptr; }

  /// Takes the next word if it is this one.
  bool take(const char* word) {
    if (empty() || std::strcmp(*words_, word) != 0) return false;
    ++words_;
    return true;
  }

  std::uint64_t number(int base = 10) {
    if (empty()) fail("a number");
    char* end = nullptr;
    errno = 0;
    const std::uint64_t value = std::strtoull(*words_, &end, base);
    if (errno != 0 || end == *words_ || *end != '\0' || **words_ == '-') fail("a number");
    ++words_;
    return value;
  }

  [[noreturn]] void fail(const char* expected) const {
    std::fprintf(stderr, "expected %s, found %s\n", expected, empty() ? "nothing" : *words_);
    std::exit(2);
  }

 private:
  char** words_;
};

/// The four commands of a generator. Each but `input` prints lines of `GROUP NAME ARG…`.
struct Generator {
  void (*plan)(Random& random);         ///< The tests, small ones first.
  void (*small)();                      ///< Where to look for a counterexample, smallest first.
  void (*all)();                        ///< The whole range, for `verify --exhaustive`.
  void (*input)(Arguments& arguments);  ///< Prints the input for one line's `ARG…`.

  int run(char** argv) const {
    Arguments arguments(argv + 1);
    if (arguments.take("plan")) {
      Random random(arguments.number());
      plan(random);
    } else if (arguments.take("small")) {
      small();
    } else if (arguments.take("all")) {
      all();
    } else if (arguments.take("input")) {
      input(arguments);
    } else {
      arguments.fail("plan SEED, small, all or input ARG...");
    }
    if (!arguments.empty()) arguments.fail("no more arguments");
    return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? 0 : 1;
  }
};
