#include <optional>

#include "checkers/built_in.hpp"
#include "checkers/cursor.hpp"
#include "checkers/message.hpp"

namespace checkers {
namespace {

constexpr std::int64_t most_cases = 100'000;
constexpr std::int64_t largest_pooks_board = 1'000'000'000;

std::int64_t most_pooks(std::int64_t size) {
  return size == 2 || size == 3 ? size - 1 : size;
}

std::optional<Result> check_case(Cursor& output, std::int64_t number, std::int64_t size) {
  output.skip_while(is_space);
  const std::string found = output.take_word();
  const std::string expected = std::to_string(most_pooks(size));
  if (found == expected) return std::nullopt;

  Marks marks;
  marks.wrong_case =
      WrongCase{number, text("N = ", size), expected, found.empty() ? "nothing" : printable(found)};
  const bool is_number = found.find_first_not_of("-0123456789") == std::string::npos;
  const std::string instead = found.empty() ? "but the output ends"
                              : is_number   ? text("found ", printable(found))
                                            : text("found ", in_quotes(found));
  return rejection(text("case ", number, " (N = ", size, "): expected ", expected, ", ", instead),
                   marks);
}

}  // namespace

Result check_pooks(const Task& task) {
  InputWords input(task.input);
  Cursor output(task.output);
  const std::int64_t cases = input.integer("T", 1, most_cases);
  std::optional<Result> failure;
  // The input is read to its end even after a failure: a bad one is never the output's fault.
  for (std::int64_t number = 1; number <= cases; ++number) {
    const std::int64_t size = input.integer("N", 1, largest_pooks_board);
    if (!failure) failure = check_case(output, number, size);
  }
  input.expect_end();
  if (failure) return *failure;

  output.skip_while(is_space);
  if (output.peek() != Cursor::end) {
    return rejection(text("expected ", count_of(cases, "answer"), ", but ",
                          in_quotes(output.take_word()), " follows the last"));
  }
  return {true, count_of(cases, "right answer"), {}};
}

}  // namespace checkers
