#pragma once

#include <any>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "app/caller.hpp"

namespace grader::web {

/// Calls its listeners up to five times a second, on a thread of its own. They look for news
/// themselves, so they also see what the clock brings and what other processes store.
class Ticker {
 public:
  struct Tick {
    app::Backend& backend;
    Timestamp now;
    std::map<std::string, std::any> results;

    /// What `make` gave for this key in this tick, so that a thousand listeners do its work once.
    template <typename Make>
    auto& once(const std::string& key, Make make) {
      using Result = decltype(make());
      std::any& result = results[key];
      if (!result.has_value()) result = make();
      return std::any_cast<Result&>(result);
    }
  };

  class Listener {
   public:
    virtual ~Listener() = default;
    /// It must not throw.
    virtual void on_tick(Tick& tick) = 0;
  };

  explicit Ticker(Service& service);

  /// The listener is called at each tick for as long as it lives.
  void add(std::weak_ptr<Listener> listener);

  /// Waits for the tick under way.
  void stop() { thread_ = {}; }

 private:
  void run(Service& service, const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<std::weak_ptr<Listener>> listeners_;
  std::jthread thread_;
};

}  // namespace grader::web
