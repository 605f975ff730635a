#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "judge/judge.hpp"
#include "remote/errand.hpp"
#include "remote/terms.hpp"
#include "remote/test_cache.hpp"

namespace grader::remote {

/// Does orders with this machine's toolchains, under the daemon's rules. Safe for several threads.
class Workshop {
 public:
  Workshop(const Config& config, Bytes cache_size);

  /// The languages whose toolchains start in the sandbox here. Throws if there is none.
  std::vector<LanguageOffer> working_languages();

  /// A Worker::Perform.
  Outcome perform(Errand& errand, const std::function<bool()>& pause);

 private:
  struct RuledJudge {
    explicit RuledJudge(Config settings) : config(std::move(settings)), judge(config) {}
    const Config config;
    Judge judge;
  };

  std::shared_ptr<const Terms> terms_for(Errand& errand);
  std::shared_ptr<RuledJudge> judge_under(const Rules& rules);

  const Config& config_;
  const Workspace workspace_;
  TestCache tests_;

  std::mutex mutex_;
  std::deque<std::pair<std::string, std::shared_ptr<const Terms>>> recent_terms_;
  Rules rules_;
  std::shared_ptr<RuledJudge> judge_;
};

}  // namespace grader::remote
