// A test's one argument is N.
#include "generator.hpp"

namespace {

constexpr std::uint64_t smallest = 8;
constexpr std::uint64_t largest = 2000;

void list_sizes(std::uint64_t first, std::uint64_t last) {
  for (std::uint64_t size = first; size <= last; ++size) {
    std::printf("%s n-%04" PRIu64 " %" PRIu64 "\n", size == smallest ? "n8" : "any", size, size);
  }
}

/// Five ascending sizes, one in each residue mod 5, from five bands of `width` after `start`.
void list_residues(Random& random, std::uint64_t start, std::uint64_t width) {
  const std::uint64_t first_residue = random.between(0, 4);
  for (std::uint64_t band = 0; band < 5; ++band) {
    const std::uint64_t fives = random.between(0, width / 5 - 1);
    const std::uint64_t size = start + band * width + fives * 5 + (first_residue + band) % 5;
    list_sizes(size, size);
  }
}

void plan(Random& random) {
  list_sizes(smallest, 32);
  list_residues(random, 35, 40);
  list_residues(random, 245, 350);
  list_sizes(largest - 4, largest);
}

void small() {
  list_sizes(smallest, 300);
}

void all() {
  list_sizes(smallest, largest);
}

void input(Arguments& arguments) {
  std::printf("%" PRIu64 "\n", arguments.number());
}

}  // namespace

int main(int /*argc*/, char** argv) {
  return Generator{plan, small, all, input}.run(argv);
}
