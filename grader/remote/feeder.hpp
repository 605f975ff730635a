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
#include "daemon/service.hpp"
#include "remote/job_stream.hpp"
#include "remote/ledger.hpp"

namespace grader::remote {

/// Moves jobs from the queue to the broker, only as slots fall free: so the queue alone decides
/// whose turn it is.
class Feeder {
 public:
  Feeder(Service& service, JobStream& stream, Ledger& ledger);

  /// Claims no more jobs.
  void stop();
  /// Also waits for the claims under way.
  void finish();

 private:
  struct EncodedTerms {
    std::shared_ptr<const Problem> problem;
    std::shared_ptr<const std::string> bytes;
    std::string digest;
  };

  void feed(const std::stop_token& stop);
  bool feed_one(const Pool& pool);
  std::optional<Order> claim(const Pool& pool, bool fresh_only);
  Order enter(const Pool& pool, const Assignment& assignment);
  JobFilter filter_for(const Pool& pool, bool fresh_only);
  EncodedTerms terms_of(const std::shared_ptr<const Problem>& problem);

  Service& service_;
  JobStream& stream_;
  Ledger& ledger_;
  Trouble trouble_;

  std::mutex mutex_;
  std::map<std::string, EncodedTerms> terms_;
  /// For each pool, the problems with a program that it was found unable to build.
  std::map<std::string, std::set<std::string>> beyond_pool_;
  std::vector<std::jthread> threads_;
};

}  // namespace grader::remote
