#include "strict_input.hpp"

int main() {
  StrictInput input;
  for (int row = 0; row < 8; ++row) {
    for (int column = 0; column < 8; ++column) input.one_of(".K");
    input.line_end();
  }
  return input.finish();
}
