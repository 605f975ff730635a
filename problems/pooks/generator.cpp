// A test's arguments are one of:
//   steps COUNT FIRST STEP        FIRST, FIRST + STEP, …
//   pair A B
//   random COUNT LOW HIGH SEED
//   odd COUNT LOW HIGH SEED       the same, each made odd
#include "generator.hpp"

namespace {

constexpr std::uint64_t most_cases = 100'000;
constexpr std::uint64_t largest = 1'000'000'000;
/// A float holds no odd number above this.
constexpr std::uint64_t float_limit = 1 << 24;

void list_single(std::uint64_t size) {
  std::printf("all n-%" PRIu64 " steps 1 %" PRIu64 " 0\n", size, size);
}

void list_steps(const char* name, std::uint64_t count, std::uint64_t first, std::uint64_t step) {
  std::printf("all %s-%" PRIu64 " steps %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", name, count, count,
              first, step);
}

void list_random(const char* name, const char* kind, std::uint64_t count, std::uint64_t low,
                 std::uint64_t high, Random& random) {
  std::printf("all %s %s %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", name, kind, count, low,
              high, random.next());
}

void plan(Random& random) {
  for (std::uint64_t size = 1; size <= 6; ++size) list_single(size);
  list_single(float_limit + 1);
  list_single(largest - 1);
  list_single(largest);
  list_random("small-shuffled", "random", 200, 1, 10, random);
  list_steps("first", 1000, 1, 1);
  list_random("large-odd", "odd", 1000, float_limit, largest - 1, random);
  list_random("many-small", "random", most_cases, 1, 10, random);
  list_steps("first", most_cases, 1, 1);
  list_random("many-large", "random", most_cases, 1, largest, random);
  list_steps("largest", most_cases, largest, 0);
}

void small() {
  for (std::uint64_t size = 1; size <= 100; ++size) list_single(size);
  // Around each power of two, where a narrow type gives out.
  for (std::uint64_t power = 128; power < largest; power *= 2) {
    for (std::uint64_t size = power - 1; size <= power + 1; ++size) list_single(size);
  }
  for (std::uint64_t power = 1000; power <= largest; power *= 10) {
    list_single(power - 1);
    list_single(power);
  }
  for (int first = 1; first <= 6; ++first) {
    for (int second = 1; second <= 6; ++second) {
      std::printf("all pair-%d-%d pair %d %d\n", first, second, first, second);
    }
  }
  for (std::uint64_t count = 3; count <= 20; ++count) list_steps("first", count, 1, 1);
  for (std::uint64_t power = 100; power < most_cases; power *= 10) {
    list_steps("first", power + 1, 1, 1);
  }
  list_steps("first", most_cases, 1, 1);
}

/// Every N up to a million, the last 100,000, and every 9,999th between.
void all() {
  for (std::uint64_t first = 1; first < 1'000'000; first += most_cases) {
    std::printf("all from-%" PRIu64 " steps %" PRIu64 " %" PRIu64 " 1\n", first, most_cases, first);
  }
  list_steps("spread", most_cases, 1, 9999);
  list_steps("last", most_cases, largest - most_cases + 1, 1);
}

void print(std::uint64_t number) {
  std::printf("%" PRIu64 "\n", number);
}

void print_steps(Arguments& arguments) {
  const std::uint64_t count = arguments.number();
  const std::uint64_t first = arguments.number();
  const std::uint64_t step = arguments.number();
  print(count);
  for (std::uint64_t index = 0; index < count; ++index) print(first + index * step);
}

void print_random(Arguments& arguments, std::uint64_t forced_bits) {
  const std::uint64_t count = arguments.number();
  const std::uint64_t low = arguments.number();
  const std::uint64_t high = arguments.number();
  Random random(arguments.number());
  print(count);
  for (std::uint64_t index = 0; index < count; ++index) {
    print(random.between(low, high) | forced_bits);
  }
}

void input(Arguments& arguments) {
  if (arguments.take("steps")) {
    print_steps(arguments);
  } else if (arguments.take("pair")) {
    print(2);
    print(arguments.number());
    print(arguments.number());
  } else if (arguments.take("random")) {
    print_random(arguments, 0);
  } else if (arguments.take("odd")) {
    print_random(arguments, 1);
  } else {
    arguments.fail("steps, pair, random or odd");
  }
}

}  // namespace

int main(int /*argc*/, char** argv) {
  return Generator{plan, small, all, input}.run(argv);
}
