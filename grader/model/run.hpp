#pragma once

#include <optional>
#include <string>
#include <variant>

#include "base/units.hpp"
#include "model/fields.hpp"

namespace grader {

/// What one run may use. For a compiler, times and memory are summed over its processes.
struct Limits {
  Duration cpu_time{};
  Duration wall_time{};
  Bytes memory = 0;  ///< Resident, the stack included.
  Bytes output = 0;  ///< Standard output.
  Bytes errors = 0;  ///< How much standard error is kept. The rest is dropped and does no harm.
  Bytes files = 0;   ///< All that is written to files, where writing is allowed.
  int threads = 0;   ///< How many threads and processes may be alive at once.
  /// Lifts the bound on what may be reserved and never used, as a sanitizer needs.
  bool any_address_space = false;
  bool operator==(const Limits&) const = default;
};
GRADER_FIELDS(Limits, cpu_time, wall_time, memory, output, errors, files, threads,
              any_address_space);

/// The names under which a program finds its input and leaves its output, in its working folder.
/// An empty name means the standard stream.
struct NamedFiles {
  std::string input;
  std::string output;
  bool operator==(const NamedFiles&) const = default;
};
GRADER_FIELDS(NamedFiles, input, output);

enum class Limit { cpu_time, wall_time, memory, output, files, threads };

struct Exited {
  int code = 0;
};

struct Signalled {
  int signal = 0;
};

/// What happened to one run. Facts only: failure_of() decides what they mean.
struct RunOutcome {
  std::variant<Exited, Signalled> end;
  std::optional<Limit> stopped_by;
  Duration cpu_time{};
  Duration wall_time{};
  /// How long the host's processors or disk kept it from running, as far as sampling shows.
  Duration waited_for_cpu{};
  Bytes peak_memory = 0;
  Bytes output_size = 0;
  std::string errors;       ///< The start of standard error, as bytes.
  std::string last_errors;  ///< Its last few KiB, where an exception is named.
  /// It ended by a SIGKILL or SIGTERM that the judge did not send, or ran out of wall time after
  /// the host had paused it. The program may have sent the signal itself.
  bool interrupted = false;
};

}  // namespace grader
