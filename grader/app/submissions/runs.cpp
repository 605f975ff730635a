#include "app/submissions/runs.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "app/audit.hpp"
#include "app/courses/confinement.hpp"
#include "app/permissions.hpp"
#include "app/submissions/submitting.hpp"
#include "app/submissions/trials.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"
#include "catalog/program_files.hpp"
#include "dispatch/service.hpp"
#include "model/codec.hpp"
#include "store/runs.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

constexpr std::size_t longest_arguments = 4 * kib;
constexpr const char* not_taken_in_time = "every worker was busy, so it was not run; try again";

std::string random_uuid() {
  const std::string hex = random_hex(16);
  return fmt::format("{}-{}-4{}-{}{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     "89ab"[std::stoi(hex.substr(16, 1), nullptr, 16) % 4], hex.substr(17, 3),
                     hex.substr(20));
}

void require_within(const RunBounds& bounds, const Limits& limits) {
  const auto holds = [&](auto Limits::*limit) {
    return bounds.least.*limit <= limits.*limit && limits.*limit <= bounds.most.*limit;
  };
  if (!holds(&Limits::cpu_time) || !holds(&Limits::wall_time) || !holds(&Limits::memory) ||
      !holds(&Limits::output) || !holds(&Limits::threads)) {
    throw InputError("a limit is outside those that a run may have");
  }
}

void require_runnable(const Caller& caller, const RunOrder& order) {
  if (order.cases.empty() || std::ssize(order.cases) > most_run_cases) {
    throw InputError("a run takes 1 to {} inputs, not {}", most_run_cases, order.cases.size());
  }
  require_within(run_bounds(caller.config()), order.limits);
  const std::string arguments = join(order.arguments, " ");
  if (arguments.size() > longest_arguments) {
    throw TooLarge("the arguments are longer than the limit of {}",
                   format_bytes(longest_arguments));
  }
  // The sandbox would fill the one in, and end the argument at the other.
  if (arguments.find("{folder}") != std::string::npos ||
      arguments.find('\0') != std::string::npos) {
    throw InputError("an argument cannot hold \"{{folder}}\" or a NUL");
  }
}

void require_room(Database& database, PersonId user, const RunsConfig& config) {
  const auto [count, size] = unfinished_runs(database, user);
  if (count > config.unfinished) {
    throw TooManyUnfinished("you may have {} at once; wait for some to end",
                            counted(config.unfinished, "unfinished run"));
  }
  if (count > 1 && size > config.room) {
    throw TooManyUnfinished("your unfinished runs may hold {}; wait for some to end",
                            format_bytes(config.room));
  }
}

/// It takes its user's turn, so runs win them no more of the workers than submissions would.
NewJob job_of_run(const Caller& caller, RunApplication run, const std::string& id) {
  require_runs(caller);
  require_runnable(caller, run.order);
  NewJob job{.kind = std::string(run_kind.name), .user = require_user(caller.actor).id};
  job.subject.program = std::move(run.program);
  job.subject.options = pack(run.order);
  job.record = [row = NewRun{id, job.user, std::move(run.request)}, config = caller.config().runs](
                   Database& database, JobId added) {
    add_run(database, added, row);
    require_room(database, row.user, config);
  };
  return job;
}

}  // namespace

Duration wall_time_for(Duration cpu_time) {
  return cpu_time + std::chrono::seconds(5);
}

RunBounds run_bounds(const Config& config) {
  const auto limits = [&](Duration cpu_time, Bytes memory, Bytes output) {
    Limits made = config.solution_limits;
    made.cpu_time = std::min(cpu_time, config.runs.time);
    made.wall_time = wall_time_for(made.cpu_time);
    made.memory = std::min(memory, config.runs.memory);
    made.output = output;
    return made;
  };
  RunBounds bounds{limits(std::chrono::milliseconds(10), 2 * mib, kib),
                   limits(std::chrono::seconds(5), 256 * mib, mib),
                   limits(config.runs.time, config.runs.memory, most_run_output)};
  bounds.least.wall_time = bounds.least.cpu_time;
  bounds.least.threads = 1;
  // Judge0's clients ask for up to 120.
  bounds.most.threads = std::min(2 * bounds.usual.threads, 1024);
  return bounds;
}

void require_runs(const Caller& caller) {
  require_user(caller.actor);
  require_no_exam(caller);
  const RunsConfig::Audience audience = caller.config().runs.open_to;
  if (audience == RunsConfig::Audience::nobody) throw Forbidden("this judge takes no runs");
  if (audience == RunsConfig::Audience::admins && !is_admin(caller.actor)) {
    throw Forbidden("this judge takes runs from admins only");
  }
}

Program program_to_run(const Caller& caller, const Language& language, std::string source) {
  if (&language == &output_language()) throw InputError("output files cannot be run");
  const std::string name = "the source";
  Program program = make_program(caller.config(), name, {{name, std::move(source)}}, language.id,
                                 caller.config().source_limit);
  require_gradable(caller, program);
  return program;
}

std::vector<std::string> queue_runs(const Caller& caller, std::vector<RunApplication> runs) {
  std::vector<std::string> ids;
  std::vector<NewJob> jobs;
  jobs.reserve(runs.size());
  for (RunApplication& run : runs) {
    jobs.push_back(job_of_run(caller, std::move(run), ids.emplace_back(random_uuid())));
  }
  atomically_in_group(caller, [&](const Caller& writer) {
    for (const NewJob& job : jobs) add_job(writer.database(), job);
  });
  announce_work(caller);
  return ids;
}

void queue_awaited_run(const Caller& caller, RunApplication run,
                       std::function<void(const std::string& id)> on_end) {
  const std::string id = random_uuid();
  NewJob job = job_of_run(caller, std::move(run), id);
  if (!has_worker_for(caller, job.subject.program)) {
    throw Busy("no worker is running that could run this");
  }
  job.patience = request_patience;
  caller.backend.service().dispatcher.enqueue(
      job, [id, tell = std::move(on_end)](const Outcome&) { tell(id); });
}

std::optional<Run> find_run(const Caller& caller, const std::string& id) {
  require_runs(caller);
  std::optional<StoredRun> stored = load_run(caller.database(), require_user(caller.actor).id, id);
  if (!stored) return std::nullopt;
  Run run{.id = id,
          .state = stored->started ? Run::State::running : Run::State::queued,
          .request = std::move(stored->request),
          .queued_at = stored->queued_at,
          .ended_at = stored->ended_at};
  if (stored->report) {
    run.state = Run::State::done;
    run.report = unpack<RunReport>(*stored->report);
  } else if (stored->ended_at) {
    run.state = Run::State::failed;
    run.fault = stored->fault && !is_admin(caller.actor)
                    ? "the judge could not run it; its log has the cause"
                    : stored->fault.value_or(not_taken_in_time);
  }
  return run;
}

Run awaited_run(const Caller& caller, const std::string& id) {
  std::optional<Run> run = find_run(caller, id);
  if (!run) throw Busy("your newer results have taken its room; ask for fewer runs at once");
  if (!run->ended_at) throw Busy("the judge is stopping; try again in a moment");
  if (run->fault == not_taken_in_time) throw Busy("{}", run->fault);
  return std::move(*run);
}

}  // namespace grader::app
