#pragma once

// Building a program and running it on its author's own inputs. A run names no problem, so it meets
// no test, checker or driver, and only its author can read it.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "model/program.hpp"
#include "model/runs.hpp"

namespace grader::app {

/// What a run may ask for, for each input.
struct RunBounds {
  Limits least;
  Limits usual;  ///< The limits of a run that asks for none.
  Limits most;
};

RunBounds run_bounds(const Config& config);

/// The wall time of a run that asks only for this CPU time.
Duration wall_time_for(Duration cpu_time);

struct RunApplication {
  Program program;
  RunOrder order;
  std::string request;  ///< Text that comes back in Run::request.
};

struct Run {
  enum class State { queued, running, done, failed };

  std::string id;  ///< A random UUID.
  State state = State::queued;
  std::string request;
  Timestamp queued_at{};
  std::optional<Timestamp> ended_at;
  RunReport report;   ///< Once it is done.
  std::string fault;  ///< If it failed.
};

/// Throws Forbidden unless the config opens runs to the caller.
void require_runs(const Caller& caller);

/// Makes a program of one source. Throws InputError if the source is refused, or no worker has the
/// language.
Program program_to_run(const Caller& caller, const Language& language, std::string source);

/// Queues all of them or none, and returns their ids once they are on disk.
std::vector<std::string> queue_runs(const Caller& caller, std::vector<RunApplication> runs);

/// Queues a run that someone waits for, and so is dropped if no worker takes it soon. `on_end` is
/// called once with its id, on another thread, and must not block.
void queue_awaited_run(const Caller& caller, RunApplication run,
                       std::function<void(const std::string& id)> on_end);

/// Nothing unless it is the caller's own, and is still kept.
std::optional<Run> find_run(const Caller& caller, const std::string& id);

/// The run for which `on_end` was called. Throws Busy if it was not run.
Run awaited_run(const Caller& caller, const std::string& id);

}  // namespace grader::app
