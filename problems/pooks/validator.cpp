#include "strict_input.hpp"

int main() {
  StrictInput input;
  const long long cases = input.integer("T", 1, 100'000);
  input.line_end();
  for (long long index = 0; index < cases; ++index) {
    input.integer("N", 1, 1'000'000'000);
    input.line_end();
  }
  return input.finish();
}
