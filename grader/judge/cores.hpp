#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace grader {

/// Counts the threads that keep a core busy, so that work spreads only over idle cores.
class Cores {
 public:
  explicit Cores(int count) : count_(count) {}

  /// Counts the calling thread as busy while it lives. Nesting is harmless.
  class Busy {
   public:
    explicit Busy(Cores& cores);
    Busy(const Busy&) = delete;
    ~Busy();

   private:
    Cores* counted_in_;
  };

  int count() const { return count_; }

  /// True if more threads are busy than there are cores: borrowed cores should be given back.
  bool crowded() const { return busy_ > count_; }

  /// Calls `work(false)` here, and `work(true)` on up to `most_borrowed` idle cores. Returns when
  /// all have, and throws what the first to fail threw.
  void share(std::size_t most_borrowed, const std::function<void(bool borrowed)>& work);

  /// Calls `work` for each index below `count`, starting them in order, until one throws.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work);

 private:
  int count_;
  std::atomic<int> busy_ = 0;
};

}  // namespace grader
