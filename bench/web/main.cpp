// Usage: web_bench [SUBMISSIONS STREAMS]   A burst: 1000 and 500 by default.
//        web_bench exam [STUDENTS]         An exam: 1000 by default.
//        web_bench contest [ioi]           A board of 1000 teams, which all watch it.
//        web_bench editor [TESTS]          A problem of 100 tests, and one of ten times as many.
// Exits 1 if a target is missed.

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include <curl/curl.h>

#include "measures.hpp"

namespace {

bool measure(const std::vector<std::string>& arguments) {
  using grader::testing::measure_burst;
  if (arguments.empty()) return measure_burst(1000, 500);
  if (arguments[0] == "contest") {
    return grader::testing::measure_contest(1000, 50'000, arguments.back() == "ioi");
  }
  if (arguments[0] == "editor") {
    return grader::testing::measure_editor(arguments.size() > 1 ? std::stoi(arguments[1]) : 100);
  }
  if (arguments[0] == "exam") {
    return grader::testing::measure_exam(arguments.size() > 1 ? std::stoi(arguments[1]) : 1000);
  }
  if (arguments.size() != 2)
    throw std::invalid_argument("give SUBMISSIONS STREAMS, editor, exam or contest");
  return measure_burst(std::stoi(arguments[0]), std::stoi(arguments[1]));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    return measure({argv + 1, argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "web_bench: %s\n", error.what());
    return 2;
  }
}
