#include "strict_input.hpp"

int main() {
  StrictInput input;
  input.integer("N", 8, 2000);
  input.line_end();
  return input.finish();
}
