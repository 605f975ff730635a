#include "web/http/arrival.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "base/clock.hpp"

namespace grader::web {
namespace {

/// The unit in which the kernel counts a socket's times: 1 to 10 ms.
Timestamp::duration kernel_tick() {
  timespec tick{};
  clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
  return std::chrono::ceil<Timestamp::duration>(std::chrono::nanoseconds(tick.tv_nsec));
}

}  // namespace

SocketState socket_state(int socket) {
  static const auto tick = kernel_tick();
  tcp_info info{};
  socklen_t size = sizeof info;
  int unread = 0;
  Timestamp now = system_clock().now();
  // The kernel gives an age, so a pause between its answer and the clock's would shift the result.
  constexpr int most_readings = 20;
  for (int reading = 0; reading < most_readings; ++reading) {
    const Timestamp before = now;
    if (getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size) != 0 ||
        ioctl(socket, FIONREAD, &unread) != 0) {
      return {now, now};
    }
    now = system_clock().now();
    if (now - before <= std::chrono::milliseconds(1)) break;
  }
  // The age may be a tick too high, and a tick may be counted late. Both are taken off, so that no
  // request seems older than the answer that led to it, such as the one to an exam's Start.
  const auto age = std::chrono::milliseconds(info.tcpi_last_data_recv) - 2 * tick;
  return {now, now - std::max(age, Timestamp::duration::zero()), unread};
}

Timestamp ArrivalTime::observe(const SocketState& state) {
  // The kernel counts in ticks of up to 10 ms.
  constexpr std::chrono::milliseconds precision(20);
  // Half of the least window that Linux offers by default.
  constexpr Bytes full = 32 * kib;
  // Only more data shows that the sender was held up, and had not simply finished.
  if (stall_ && state.last_data > stall_->last_data + precision) {
    stalled_ += stall_->now - std::max(stall_->last_data, earliest_);
    earliest_ = stall_->now;
    stall_.reset();
  }
  if (state.unread >= full && state.now > std::max(state.last_data, earliest_) + 2 * precision) {
    stall_ = state;
  }
  return state.last_data - stalled_;
}

}  // namespace grader::web
