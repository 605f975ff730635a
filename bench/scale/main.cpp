// Usage: scale_bench [STUDENTS [TEXT…]]
// Times every page and command on terms of STUDENTS, 300 by default, and of ten times as many. With
// TEXT, only the cases whose names hold one. Prints each case as it goes, and then a table for
// docs/performance.md. Exits 1 if a target is missed. With GRADER_BENCH_CPU set, it sends no
// submissions, so that the CPU times are those of the cases alone.

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <future>
#include <iterator>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <curl/curl.h>
#include <sys/resource.h>

#include "base/error.hpp"
#include "cases.hpp"
#include "dispatch/signal.hpp"

namespace grader::bench {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

constexpr double most_growth = 12;
constexpr double most_wait_ms = 250;
constexpr double least_listed_ms = 500;

double ms_since(SteadyClock::time_point start) {
  return std::chrono::duration<double, std::milli>(SteadyClock::now() - start).count();
}

/// Of the daemon, and of the commands that have ended.
double cpu_ms(const Term& term) {
  clockid_t clock{};
  timespec own{};
  rusage ended{};
  if (clock_getcpuclockid(term.daemon->pid(), &clock) != 0 || clock_gettime(clock, &own) != 0)
    throw JudgeError("the daemon has died: {}", term.daemon->err());
  getrusage(RUSAGE_CHILDREN, &ended);
  return 1e3 * static_cast<double>(own.tv_sec + ended.ru_utime.tv_sec + ended.ru_stime.tv_sec) +
         1e-6 * static_cast<double>(own.tv_nsec) +
         1e-3 * static_cast<double>(ended.ru_utime.tv_usec + ended.ru_stime.tv_usec);
}

/// The most memory that the daemon has had since the last call, in MiB.
std::int64_t take_peak(const Term& term) {
  const fs::path process = fmt::format("/proc/{}", term.daemon->pid());
  const std::string status = read_file(process / "status");
  write_file(process / "clear_refs", "5");
  return std::stoll(status.substr(status.find("VmHWM:") + 6)) / 1024;
}

/// Submits every 200 ms until `over`. Each time counts from when it was due, so that one long wait
/// weighs as much as all the submissions that it would have held up.
std::vector<double> time_submissions(const testing::Client& sender, SteadyClock::time_point due,
                                     const std::stop_token& over) {
  const nlohmann::json body{
      {"problem", "p40"}, {"to", "cs/week40"}, {"filename", "a.py"}, {"source", Term::source(0)}};
  std::vector<double> times;
  for (Signal never;; due += 200ms) {
    const auto rest = std::chrono::ceil<Duration>(due - SteadyClock::now());
    if (rest > Duration::zero()) never.wait(0, rest, over);
    if (SteadyClock::now() < due) return times;
    const testing::Reply reply = sender.post_json("/api/v1/submissions", body);
    if (reply.status != 202) throw JudgeError("a submission was refused: {}", reply.body);
    times.push_back(ms_since(due));
    if (over.stop_requested()) return times;
  }
}

/// The term's senders take turns, so that a submission is due every 20 ms.
double p99_of_submissions(const Term& term, const std::stop_token& over) {
  std::vector<std::future<std::vector<double>>> senders;
  senders.reserve(term.senders.size());
  for (auto due = SteadyClock::now(); const testing::Client& sender : term.senders) {
    senders.push_back(std::async(std::launch::async, time_submissions, sender, due, over));
    due += 20ms;
  }
  std::vector<double> times;
  for (auto& sender : senders) std::ranges::copy(sender.get(), std::back_inserter(times));
  std::ranges::sort(times);
  return times.at(times.size() * 99 / 100);
}

struct Timing {
  double ms = 0;
  double cpu_ms = 0;
  std::int64_t added_mib = 0;
  double p99_ms = 0;
};

/// The best of up to five runs, as long as those are quick. Nothing if there is no such page.
std::optional<Timing> time_runs(const Case& one, const Term& term) {
  Timing best{.ms = 1e9, .cpu_ms = 1e9};
  const auto first = SteadyClock::now();
  for (int runs = 0; runs == 0 || (one.repeats && runs < 5 && ms_since(first) < 400); ++runs) {
    const double cpu_before = cpu_ms(term);
    const auto start = SteadyClock::now();
    if (!one.run(term)) return std::nullopt;
    best.ms = std::min(best.ms, ms_since(start));
    best.cpu_ms = std::min(best.cpu_ms, cpu_ms(term) - cpu_before);
  }
  return best;
}

std::optional<Timing> time_case(const Case& one, const Term& term, bool with_submissions) {
  if (one.prepare) one.prepare(term);
  take_peak(term);
  const std::int64_t memory = take_peak(term);
  std::packaged_task<double(const std::stop_token&)> submitting([&](const std::stop_token& over) {
    return with_submissions ? p99_of_submissions(term, over) : 0;
  });
  std::future<double> p99 = submitting.get_future();
  std::jthread sender([&](const std::stop_token& over) { submitting(over); });
  std::optional<Timing> timing = time_runs(one, term);
  sender.request_stop();
  const double p99_ms = p99.get();
  if (timing) {
    timing->p99_ms = p99_ms;
    timing->added_mib = take_peak(term) - memory;
  }
  // With no workers they would pile up, and more so in the larger term.
  term.execute("DELETE FROM jobs WHERE problem = 'p40'");
  return timing;
}

struct Row {
  std::string name;
  Timing small;
  Timing large;

  double growth() const { return large.ms / small.ms; }
  bool is_met() const { return growth() <= most_growth && large.p99_ms < most_wait_ms; }

  std::string line() const {
    const auto bold_if = [](bool missed, const std::string& text) {
      return missed ? "**" + text + "**" : text;
    };
    return fmt::format("| {} | {:.0f} | {:.0f} | {} | {} | {}, {} |", name, small.ms, large.ms,
                       bold_if(growth() > most_growth, fmt::format("{:.1f}×", growth())),
                       bold_if(large.p99_ms >= most_wait_ms, fmt::format("{:.0f}", large.p99_ms)),
                       small.added_mib, large.added_mib);
  }
};

void print_table(const std::vector<Row>& rows, int students) {
  fmt::print(
      "| work | {} students, ms | {} students, ms | ratio | a submission's p99, ms | MiB added |\n"
      "|---|---|---|---|---|---|\n",
      students, students * 10);
  int others = 0;
  double growth = 0;
  double p99_ms = 0;
  for (const Row& row : rows) {
    if (&row == &rows.front() || !row.is_met() || row.large.ms >= least_listed_ms) {
      fmt::print("{}\n", row.line());
      continue;
    }
    ++others;
    growth = std::max(growth, row.growth());
    p99_ms = std::max(p99_ms, row.large.p99_ms);
  }
  fmt::print("| the worst of {} others | | under {} | {:.1f}× | {:.0f} | |\n", others,
             least_listed_ms, growth, p99_ms);
}

bool measure(int students, const std::vector<std::string>& wanted) {
  const Term small(students);
  const Term large(students * 10);
  const bool with_submissions = std::getenv("GRADER_BENCH_CPU") == nullptr;
  std::vector<Row> rows;
  for (const Case& one : all_cases()) {
    const auto is_in_name = [&](const auto& text) { return one.name.find(text) != one.name.npos; };
    if (!wanted.empty() && std::ranges::none_of(wanted, is_in_name)) continue;
    const std::optional<Timing> few = time_case(one, small, with_submissions);
    const std::optional<Timing> many = few ? time_case(one, large, with_submissions) : few;
    if (!few || !many) {
      if (!one.name.ends_with("student")) fmt::print(stderr, "not in this term: {}\n", one.name);
      continue;
    }
    rows.push_back({fmt::format("`{}`", one.name), *few, *many});
    fmt::print(stderr, "{} CPU {:.1f} ms, {:.1f} ms, {:.1f}×\n", rows.back().line(), few->cpu_ms,
               many->cpu_ms, many->cpu_ms / few->cpu_ms);
  }
  print_table(rows, students);
  return std::ranges::all_of(rows, &Row::is_met);
}

}  // namespace
}  // namespace grader::bench

int main(int argc, char** argv) {
  try {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    const int students = argc > 1 ? std::stoi(argv[1]) : 300;
    if (students < 20 || students > 999) throw grader::InputError("give 20 to 999 students");
    return grader::bench::measure(students, {argv + std::min(argc, 2), argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "scale_bench: {}\n", error.what());
    return 3;
  }
}
