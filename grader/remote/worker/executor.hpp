#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "judge/judge.hpp"
#include "remote/protocol/job_spec.hpp"
#include "remote/worker/job_client.hpp"
#include "remote/worker/test_cache.hpp"

namespace grader::remote {

/// Does jobs with this machine's toolchains, under the daemon's settings. Safe for several
/// threads.
class Executor {
 public:
  Executor(const Config& config, Bytes cache_size);

  /// The languages whose toolchains start in the sandbox here. Throws if there is none.
  std::vector<LanguageOffer> working_languages();

  /// Does one job. It serves as a Worker::Perform.
  Outcome perform(JobClient& client, const std::function<bool()>& pause);

 private:
  struct ConfiguredJudge {
    explicit ConfiguredJudge(Config settings) : config(std::move(settings)), judge(config) {}
    const Config config;
    Judge judge;
  };

  std::shared_ptr<const JobSpec> spec_for(JobClient& client);
  std::shared_ptr<ConfiguredJudge> judge_with(const JudgeSettings& settings);

  const Config& config_;
  const Workspace workspace_;
  TestCache tests_;

  std::mutex mutex_;
  std::deque<std::pair<std::string, std::shared_ptr<const JobSpec>>> recent_specs_;
  JudgeSettings settings_;
  std::shared_ptr<ConfiguredJudge> judge_;
};

}  // namespace grader::remote
