// Makes the checker CHECKER_NAME an output validator in the ICPC protocol, for exported packages:
//   validator INPUT ANSWER FEEDBACK_DIR/ [FLAG…] < OUTPUT
#include <cstdio>
#include <exception>
#include <string>

#include <fcntl.h>
#include <unistd.h>

#include "checkers/checker.hpp"

int main(int argc, char** argv) {
  if (argc < 4) {
    std::fprintf(stderr, "usage: %s INPUT ANSWER FEEDBACK_DIR/ [FLAG...] < OUTPUT\n", argv[0]);
    return 2;
  }
  try {
    const auto input = checkers::stream_file(::open(argv[1], O_RDONLY));
    const auto answer = checkers::stream_file(::open(argv[2], O_RDONLY));
    const auto output = checkers::stream_file(STDIN_FILENO);
    const checkers::Result result =
        checkers::find_checker(CHECKER_NAME)
            ->check({*input, *output, answer.get(), {argv + 4, argv + argc}});
    if (std::FILE* message =
            std::fopen((argv[3] + std::string("/judgemessage.txt")).c_str(), "w")) {
      std::fprintf(message, "%s\n", result.message.c_str());
      std::fclose(message);
    }
    return result.accepted ? 42 : 43;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
