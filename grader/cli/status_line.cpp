#include "cli/status_line.hpp"

#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/unicode.hpp"
#include "report/style.hpp"

namespace grader {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::string bar(int done, int total) {
  constexpr int length = 24;
  std::string drawn;
  for (int i = 0; i < length; ++i)
    drawn += i * std::int64_t{total} < done * std::int64_t{length} ? "█" : "░";
  return fmt::format("  {} {}/{}", drawn, done, total);
}

}  // namespace

StatusLine::StatusLine() {
  const char* terminal = std::getenv("TERM");
  if (terminal != nullptr && std::string_view(terminal) == "dumb") return;
  winsize window{};
  if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0) return;
  width_ = window.ws_col > 0 ? window.ws_col : 80;
}

void StatusLine::show(std::string_view label, int done, int total) {
  if (!visible()) return;
  const auto time = std::chrono::steady_clock::now();
  if (label == label_ && done != total && time - drawn_at_ < std::chrono::milliseconds(30)) return;
  label_ = label;
  drawn_at_ = time;
  const std::string line = harmless_line(label) + (total > 0 ? bar(done, total) : "…");
  std::fputs((erase_line + clipped(line, width_ - 1)).c_str(), stderr);
}

void StatusLine::show(const Progress& step) {
  if (step.stage == Progress::Stage::compiling) return show("Compiling");
  show(step.stage == Progress::Stage::generating ? "Generating the tests" : "Testing", step.done,
       step.total);
}

void StatusLine::clear() {
  if (!label_.empty()) std::fputs(erase_line, stderr);
  label_.clear();
}

}  // namespace grader
