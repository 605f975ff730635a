#include "web/http/arrival.hpp"

#include <algorithm>
#include <chrono>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "base/clock.hpp"

namespace grader::web {

SocketState socket_state(int socket) {
  // The clock is read first, so that a delay here cannot make anyone late.
  const Timestamp now = system_clock().now();
  tcp_info info{};
  socklen_t size = sizeof info;
  int unread = 0;
  if (getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size) != 0 ||
      ioctl(socket, FIONREAD, &unread) != 0) {
    return {now, now};
  }
  return {now, now - std::chrono::milliseconds(info.tcpi_last_data_recv), unread};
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
