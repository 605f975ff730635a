#include <chrono>
#include <future>
#include <mutex>

#include "dispatch/job_kind.hpp"
#include "judge/explain/diagnosis.hpp"
#include "model/codec.hpp"
#include "model/validation.hpp"
#include "store/results.hpp"

namespace grader {
namespace {

/// A build or a run may take seconds, which no verdict should wait for. So the diagnosis has a
/// thread of its own, and the worker's stays free to pause. During a pause no new step starts.
std::string run_diagnosis(const ClaimedJob& claimed, const JobMeans& means) {
  const Cores::Busy busy(means.judge.cores);
  const Subject& subject = claimed.job.subject;
  const auto symptoms = unpack<Symptoms>(subject.options);
  std::mutex pausing;
  bool going = true;
  const std::function<bool()> may_go_on = [&] {
    const std::lock_guard lock(pausing);
    return going;
  };
  auto causes = std::async(std::launch::async, [&] {
    return diagnose(means.judge, {*claimed.problem, claimed.tests, subject.program, symptoms},
                    may_go_on);
  });
  while (causes.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
    const std::lock_guard lock(pausing);
    going = going && means.pause();
  }
  return pack(causes.get());
}

Record accept_diagnosis(const JobResult& result) {
  const auto causes = unpack<std::vector<Cause>>(result.packed, Strings::made_harmless);
  if (causes.empty()) return {};
  validate(causes);
  return [id = result.claimed.job.subject.submission, causes](Database& database) {
    add_diagnosis(database, id, causes);
  };
}

}  // namespace

const JobKind diagnose_kind{.name = "diagnose",
                            .needs = JobKind::Needs::tests,
                            .programs = own_programs,
                            .run = run_diagnosis,
                            .accept = accept_diagnosis,
                            .durability = Durability::lazy};

}  // namespace grader
