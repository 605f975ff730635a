#include "sandbox/supervisor/watch.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sandbox/supervisor/listing.hpp"
#include "sandbox/supervisor/seccomp.hpp"
#include "sandbox/supervisor/tool_folder.hpp"
#include "sandbox/supervisor/usage.hpp"

namespace grader::sandbox {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t last_errors_size = 4 * kib;
/// About as fast as a program can take memory.
constexpr Bytes growth_per_millisecond = 8 * mib;
/// For the measurements that cost more: the size of a tool's folder, and whether the run sleeps.
constexpr auto slow_interval = 50ms;
/// A look that comes this late means that the host has not let this process run.
constexpr auto shortest_pause = 100ms;

/// Keeps the start and the end of standard error.
class ErrorStream {
 public:
  explicit ErrorStream(Bytes kept) : kept_(kept) {
    ::fcntl(pipe_.read_end.get(), F_SETFL, O_NONBLOCK);
  }

  const Pipe& pipe() const { return pipe_; }

  /// False if there was nothing to read.
  bool read_some() {
    static std::array<char, 16 * kib> chunk;
    const ssize_t count = ::read(pipe_.read_end.get(), chunk.data(), chunk.size());
    if (count <= 0) return false;
    start_.append(chunk.data(), std::min<Bytes>(count, kept_ - std::ssize(start_)));
    end_.append(chunk.data(), count);
    if (end_.size() > last_errors_size) end_.erase(0, end_.size() - last_errors_size);
    return true;
  }

  void finish(RunOutcome& outcome) {
    while (read_some()) {
    }
    outcome.errors = std::move(start_);
    outcome.last_errors = std::move(end_);
  }

 private:
  Pipe pipe_;
  Bytes kept_;
  std::string start_;
  std::string end_;
};

class Watch {
 public:
  Watch(const LauncherProcess& process, const Limits& limits, const Fd& output)
      : launcher_(process),
        limits_(limits),
        output_(output),
        errors_(limits.errors),
        meter_(process) {
    const LauncherPlan& plan = process.plan();
    if (plan.role == Role::tool) folder_.emplace(plan.view.folder().source, plan.guest);
  }

  void start(const RunMessage& request, const std::vector<Fd>& streams) {
    std::vector<int> descriptors{errors_.pipe().write_end.get()};
    for (const Fd& stream : streams) descriptors.push_back(stream.get());
    launcher_.state().reaped_cpu_time = Duration();
    if (!launcher_.launcher().send(encode(request), descriptors)) throw LauncherGone();
    started_ = Clock::now();
    next_look_ = started_ + pause_at(0);
    last_slow_look_ = started_;
  }

  void wait_for_end(const Channel& grader) {
    std::array<pollfd, 4> watched{{{launcher_.launcher().descriptor(), POLLIN},
                                   {errors_.pipe().read_end.get(), POLLIN},
                                   {launcher_.listener().get(), POLLIN},
                                   {grader.descriptor(), POLLIN}}};
    auto& [ended, errors, question, told_to_stop] = watched;
    while (ended.revents == 0) {
      const auto pause = std::chrono::ceil<std::chrono::milliseconds>(next_look_ - Clock::now());
      ::poll(watched.data(), watched.size(), std::max(static_cast<int>(pause.count()), 0));
      note_pause();
      if (errors.revents != 0) errors_.read_some();
      if ((question.revents & POLLIN) != 0) decide_question();
      if (told_to_stop.revents != 0) {
        told_to_stop.fd = -1;
        stop(std::nullopt);
      }
      if (ended.revents == 0 && Clock::now() >= next_look_) look();
    }
  }

  RunOutcome finish() {
    const std::optional<Message> message = launcher_.launcher().receive();
    if (!message) throw JudgeError("the sandbox's launcher ended during a run");
    auto reply = decode<Reply>(message->bytes);
    if (!reply.failure.empty()) throw JudgeError("{}", reply.failure);
    RunOutcome& outcome = reply.outcome;
    errors_.finish(outcome);
    outcome.peak_memory = std::max(outcome.peak_memory, peak_memory_);
    // Whatever kept the launcher from starting it counts as waiting too.
    if (stopped_by_ == Limit::wall_time)
      outcome.wall_time = std::max(outcome.wall_time, limits_.wall_time);
    outcome.output_size = output_.size();
    outcome.waited_for_cpu =
        std::min(std::max(active_ - outcome.cpu_time, Duration()) + paused_, outcome.wall_time);
    outcome.stopped_by = stopped_by_;
    if (!stopped_by_) outcome.stopped_by = limit_passed({outcome.cpu_time, outcome.peak_memory});
    if (!outcome.stopped_by && wrote_too_much(outcome)) outcome.stopped_by = Limit::files;
    outcome.interrupted = was_interrupted(outcome);
    if (folder_) folder_->blame_full_disk(outcome, limits_.files);
    return std::move(outcome);
  }

 private:
  /// Returns how long to wait for the next look, which is less the nearer the run is to its memory
  /// limit.
  Clock::duration pause_at(Bytes memory) const {
    const Bytes milliseconds = (limits_.memory - memory) / growth_per_millisecond;
    return std::chrono::milliseconds(std::clamp<Bytes>(milliseconds, 2, 10));
  }

  std::optional<Limit> limit_passed(const Usage& usage) const {
    if (usage.memory > limits_.memory) return Limit::memory;
    if (output_.size() > limits_.output) return Limit::output;
    if (usage.cpu_time > limits_.cpu_time) return Limit::cpu_time;
    if (usage.threads > limits_.threads) return Limit::threads;
    return std::nullopt;
  }

  bool wrote_too_much(const RunOutcome& outcome) const {
    if (!folder_) return false;
    const auto* signalled = std::get_if<Signalled>(&outcome.end);
    return (signalled != nullptr && signalled->signal == SIGXFSZ) ||
           folder_->written() > limits_.files;
  }

  bool was_interrupted(const RunOutcome& outcome) const {
    if (outcome.stopped_by == Limit::wall_time) return paused_ > limits_.wall_time / 10;
    const auto* signalled = std::get_if<Signalled>(&outcome.end);
    return !stopping_ && !outcome.stopped_by && signalled != nullptr &&
           (signalled->signal == SIGKILL || signalled->signal == SIGTERM);
  }

  /// What stops this process, such as a frozen container, has most likely stopped the program too.
  void note_pause() {
    const Clock::duration late = Clock::now() - next_look_;
    if (late < shortest_pause) return;
    paused_ += std::chrono::duration_cast<Duration>(late);
    next_look_ += late;
    last_slow_look_ += late;
  }

  void look() {
    if (stopping_) return kill_program();
    const Clock::time_point now = Clock::now();
    note_pause();
    const Usage usage = meter_.read();
    peak_memory_ = std::max(peak_memory_, usage.memory);
    next_look_ = std::max(now, next_look_) + pause_at(usage.memory);
    if (const std::optional<Limit> limit = limit_passed(usage)) return stop(limit);
    if (now - started_ > limits_.wall_time) return stop(Limit::wall_time);
    if (now < last_slow_look_ + slow_interval) return;
    note_activity();
    if (folder_ && folder_->written() > limits_.files - meter_.removed_files(folder_->device()))
      stop(Limit::files);
  }

  void note_activity() {
    const Clock::time_point before = std::exchange(last_slow_look_, Clock::now());
    if (meter_.is_active())
      active_ += std::chrono::duration_cast<Duration>(last_slow_look_ - before);
  }

  void decide_question() {
    const std::optional<Question> question = next_question(launcher_.listener());
    if (!question) return;
    if (!question->starts_thread) {
      return answer(launcher_.listener(), *question, is_own_process(question->target));
    }
    const bool may_be_too_many = ++threads_started_ >= limits_.threads;
    if (may_be_too_many && meter_.read().threads >= limits_.threads) stop(Limit::threads);
    answer(launcher_.listener(), *question, !stopping_);
  }

  /// `target` is as kill(2) takes it. Only programs outside a pid namespace are asked about.
  bool is_own_process(pid_t target) const {
    const pid_t group = launcher_.state().program;
    if (group == 0) return false;
    return target == 0 || target == -group || (target > 0 && ::getpgid(target) == group);
  }

  void stop(std::optional<Limit> limit) {
    if (stopping_) return;
    stopping_ = true;
    stopped_by_ = limit;
    note_pause();
    note_activity();
    kill_program();
  }

  /// The launcher kills the rest. If the program has not started yet, the next look tries again.
  void kill_program() {
    next_look_ = Clock::now() + 2ms;
    const pid_t pid = launcher_.state().program;
    const Fd process = open_in(launcher_.proc(), std::to_string(pid), O_DIRECTORY);
    if (process && launcher_.state().program == pid) {
      ::syscall(SYS_pidfd_send_signal, process.get(), SIGKILL, nullptr, 0);
    }
  }

  const LauncherProcess& launcher_;
  const Limits& limits_;
  const Fd& output_;
  ErrorStream errors_;
  Meter meter_;
  std::optional<ToolFolder> folder_;
  Clock::time_point started_;
  Clock::time_point next_look_;
  Clock::time_point last_slow_look_;
  Duration active_{};  ///< Sampled: how long some thread ran or wanted to.
  Duration paused_{};
  Bytes peak_memory_ = 0;
  int threads_started_ = 0;
  bool stopping_ = false;
  std::optional<Limit> stopped_by_;
};

}  // namespace

RunOutcome run_and_watch(const LauncherProcess& process, const RunMessage& request,
                         const std::vector<Fd>& streams, const Channel& grader) {
  Watch watch(process, request.limits, streams.at(0));
  watch.start(request, streams);
  watch.wait_for_end(grader);
  return watch.finish();
}

}  // namespace grader::sandbox
