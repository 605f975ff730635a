#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "base/log.hpp"
#include "dispatch/service.hpp"
#include "remote/protocol/job_stream.hpp"
#include "remote/server/lease_table.hpp"

namespace grader::remote {

/// Moves jobs from the queue to the broker, only as slots fall free: so the queue alone decides
/// whose turn it is.
class JobPublisher {
 public:
  JobPublisher(Service& service, JobStream& stream, LeaseTable& leases);

  /// Claims no more jobs.
  void stop();
  /// Like stop(), and also waits for the claims under way.
  void finish();

 private:
  struct EncodedSpec {
    std::shared_ptr<const Problem> problem;
    std::shared_ptr<const std::string> bytes;
    std::string digest;
  };

  void publish_jobs(const std::stop_token& stop);
  bool publish_one(const WorkerPool& pool);
  std::optional<JobOffer> claim(const WorkerPool& pool, bool urgent_only);
  JobOffer enter(const WorkerPool& pool, const ClaimedJob& claimed);
  JobFilter filter_for(const WorkerPool& pool, bool urgent_only);
  EncodedSpec spec_of(const std::shared_ptr<const Problem>& problem);

  Service& service_;
  JobStream& stream_;
  LeaseTable& leases_;
  Trouble trouble_;

  std::mutex mutex_;
  std::map<std::string, EncodedSpec> specs_;
  /// For each pool, the kinds of job, each with a problem, that need a program it cannot build.
  std::map<std::string, std::set<std::pair<std::string, std::string>>> beyond_pool_;
  std::vector<std::jthread> threads_;
};

}  // namespace grader::remote
