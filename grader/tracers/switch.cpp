// Linked into a C or C++ program that holds many edits. Before the program starts, this runs it
// once unedited and once for each edit, in children.
//
// Every language's `switched` profile behaves alike. GRADER_EDITS has the edits' keys. Each run's
// output is followed by 0x1D, "@end ", a letter and a line break. The letter says that the run
// ended well (o), failed (f) or was stopped (t), or that it was skipped because its edit is never
// reached (s) or does not compile (x). In the unedited run, the output of each line is followed by
// 0x1E, "@", the line's number and 0x1F.
//
// If the edits' term `inputs_in_a_run` is over 1, standard input may hold that many inputs, whose
// sizes are in GRADER_INPUTS, and all the runs are repeated for each. Answers never enter the
// sandbox, so a program that forges these marks must still print the right answers.

#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr int most_slots = 1 << 14;
/// In place of a slot, this says that the count of steps has doubled.
constexpr std::uint16_t doubling = 0;

long edited_slot = -1;
long edited_copy = 0;
long steps = 0;
long most_steps = 1;
int to_parent = -1;  ///< Open in the unedited run.
bool reached[most_slots];

void tell_parent(std::uint16_t news) {
  if (::write(to_parent, &news, sizeof news) < 0) ::_exit(1);
}

long setting(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? 0 : std::strtol(value, nullptr, 10);
}

void end_record(char outcome) {
  char record[] = "\x1d@end ?\n";
  *std::strchr(record, '?') = outcome;
  ::lseek(STDOUT_FILENO, 0, SEEK_END);
  if (::write(STDOUT_FILENO, record, sizeof record - 1) < 0) ::_exit(1);
}

void set_timer(decltype(ITIMER_REAL) kind, long milliseconds) {
  const itimerval timer{{}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
  ::setitimer(kind, &timer, nullptr);
}

/// True in the child.
bool start_run(long milliseconds, long output) {
  ::lseek(STDIN_FILENO, 0, SEEK_SET);
  const pid_t child = ::fork();
  if (child < 0) ::_exit(1);
  if (child > 0) return false;
  const auto end = static_cast<rlim_t>(::lseek(STDOUT_FILENO, 0, SEEK_END) + output);
  const rlimit size{end, end};
  ::setrlimit(RLIMIT_FSIZE, &size);
  set_timer(ITIMER_PROF, milliseconds);
  // One that sleeps, or waits for a lock that it has overwritten, uses no CPU time.
  set_timer(ITIMER_REAL, 20 * milliseconds);
  return true;
}

/// Returns the milliseconds that it took, or -1 if it ran out of them.
long end_run() {
  int status = 0;
  rusage used{};
  ::wait4(-1, &status, 0, &used);
  const bool timed_out =
      WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM);
  end_record(timed_out ? 't' : status == 0 ? 'o' : 'f');
  if (timed_out) return -1;
  return (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000 +
         (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1000;
}

/// Only children return from it, and go on to the program's own constructors and main().
__attribute__((constructor(101))) void run_edits() {
  const long output = setting("GRADER_OUTPUT");
  int ends[2];
  if (::pipe(ends) != 0) ::_exit(1);
  if (start_run(setting("GRADER_FIRST_MS"), 16 * output)) {
    to_parent = ends[1];
    return;
  }
  ::close(ends[1]);
  long first_steps = 1;
  for (std::uint16_t news = 0; ::read(ends[0], &news, sizeof news) > 0;) {
    if (news == doubling) first_steps *= 2;
    reached[news % most_slots] = true;
  }
  const long first_time = end_run();
  most_steps = 200'000 + (first_time < 0 ? 0 : 8 * first_steps);
  for (char* key = std::getenv("GRADER_EDITS"); key != nullptr && *key != '\0';) {
    edited_slot = std::strtol(key, &key, 10);
    edited_copy = std::strtol(key + 1, &key, 10);
    if (!reached[edited_slot % most_slots]) {
      end_record('s');
      continue;
    }
    if (start_run(20 + 8 * first_time, output)) return;
    end_run();
  }
  ::_exit(0);
}

}  // namespace

/// Counts a step, and says whether the slot is the edited one.
extern "C" int grader_at(int slot) {
  if (++steps > most_steps) {
    if (to_parent < 0) ::_exit(1);
    most_steps *= 2;
    tell_parent(doubling);
  }
  if (to_parent >= 0 && slot != doubling && !reached[slot % most_slots]) {
    reached[slot % most_slots] = true;
    tell_parent(static_cast<std::uint16_t>(slot));
  }
  return slot == edited_slot ? 1 : 0;
}

extern "C" int grader_is(int copy) {
  return copy == edited_copy ? 1 : 0;
}

extern "C" void grader_mark(int place) {
  if (to_parent >= 0) std::printf("\x1e@%d\x1f", place);
}
