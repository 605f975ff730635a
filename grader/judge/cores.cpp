#include "judge/cores.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace grader {
namespace {

thread_local bool thread_is_counted = false;

}  // namespace

Cores::Busy::Busy(Cores& cores) : counted_in_(thread_is_counted ? nullptr : &cores) {
  if (counted_in_ == nullptr) return;
  ++counted_in_->busy_;
  thread_is_counted = true;
}

Cores::Busy::~Busy() {
  if (counted_in_ == nullptr) return;
  --counted_in_->busy_;
  thread_is_counted = false;
}

void Cores::share(std::size_t most_borrowed, const std::function<void(bool)>& work) {
  const Busy caller(*this);
  std::mutex mutex;
  std::exception_ptr first_error;
  const auto guarded = [&](bool borrowed) {
    try {
      const Busy busy(*this);
      work(borrowed);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!first_error) first_error = std::current_exception();
    }
  };
  {
    const auto idle = static_cast<std::size_t>(std::max(0, count_ - busy_));
    std::vector<std::jthread> borrowers;
    while (borrowers.size() < std::min(idle, most_borrowed)) borrowers.emplace_back(guarded, true);
    guarded(false);
  }
  if (first_error) std::rethrow_exception(first_error);
}

void Cores::for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count == 0) return;
  std::atomic<std::size_t> next = 0;
  share(count - 1, [&](bool borrowed) {
    try {
      while (!borrowed || !crowded()) {
        const std::size_t index = next++;
        if (index >= count) return;
        work(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  });
}

}  // namespace grader
