// Usage: lti_bench [LAUNCHES]   So many students' first launches within 10 s: 300 by default.
// Exits 1 unless all are served.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <future>
#include <random>
#include <thread>

#include <curl/curl.h>

#include "linked_site.hpp"

namespace grader::testing {
namespace {

using Steady = std::chrono::steady_clock;

/// Milliseconds from `start` to the assignment's page. Nothing if it was not shown.
std::optional<double> launch_at(const PlatformSite& site, int number,
                                Steady::time_point start) try {
  const std::string name = fmt::format("Student {}", number);
  nlohmann::json claims = site.lms.launch(std::to_string(number), name, "Learner", "one");
  claims["email"] = fmt::format("s{}@example.org", number);
  claims[lti("custom")]["groups"] = std::to_string(number % 12);
  std::this_thread::sleep_until(start);
  Visitor visitor = site.visitor();
  const Reply page = visitor.launch(site.lms, claims);
  if (page.status != 200 || visitor.path != "/courses/cs/assignments/one" ||
      page.body.find(name + '<') == std::string::npos)
    return std::nullopt;
  return std::chrono::duration<double, std::milli>(Steady::now() - start).count();
} catch (const JudgeError&) {
  return std::nullopt;
}

bool report_launches(const char* label, const std::vector<std::optional<double>>& results) {
  std::vector<double> times;
  for (const std::optional<double>& time : results) {
    if (time) times.push_back(*time);
  }
  if (times.empty()) throw JudgeError("no launch was served");
  std::ranges::sort(times);
  std::puts(fmt::format("{}: {} of {} served; median {:.0f} ms, p99 {:.0f} ms", label, times.size(),
                        results.size(), times[times.size() / 2], times[times.size() * 99 / 100])
                .c_str());
  return times.size() == results.size();
}

bool measure_launches(int count) {
  constexpr int alone = 20;
  PlatformSite site;
  site.link_course();
  // With no roster, each launch has to make an account.
  site.lms.state()->faults["/members"] = 403;
  std::vector<std::optional<double>> results;
  results.reserve(alone + count);
  for (int number = 0; number < alone; ++number)
    results.push_back(launch_at(site, count + number, Steady::now()));
  const bool idle_served = report_launches("one at a time", results);

  std::mt19937 random(30);
  const Steady::time_point begin = Steady::now() + std::chrono::milliseconds(500);
  std::vector<std::future<std::optional<double>>> launches;
  launches.reserve(count);
  for (int number = 0; number < count; ++number) {
    launches.push_back(std::async(std::launch::async, launch_at, std::cref(site), number,
                                  begin + std::chrono::milliseconds(random() % 10'000)));
  }
  results.clear();
  for (auto& launch : launches) results.push_back(launch.get());
  return report_launches("within 10 s", results) && idle_served &&
         std::ssize(site.roles()) == count + alone;
}

}  // namespace
}  // namespace grader::testing

int main(int argc, char** argv) {
  try {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    return grader::testing::measure_launches(argc > 1 ? std::stoi(argv[1]) : 300) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lti_bench: %s\n", error.what());
    return 2;
  }
}
