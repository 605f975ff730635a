#pragma once

#include <optional>

#include "base/units.hpp"

namespace grader::web {

/// What the kernel says of a TCP socket at one moment.
struct SocketState {
  Timestamp now;
  Timestamp last_data;  ///< When data last came in.
  Bytes unread = 0;
};

SocketState socket_state(int socket);

/// When one request had arrived. A body that is larger than the socket's buffer cannot arrive until
/// we read, so the time for which we left the buffer full is taken off.
class ArrivalTime {
 public:
  /// No wait before `earliest` is ours. A client could bring one about by sending this request
  /// behind a slow one.
  explicit ArrivalTime(Timestamp earliest = {}) : earliest_(earliest) {}

  /// Call it before each read, and after the last.
  Timestamp observe(const SocketState& state);

 private:
  Timestamp earliest_;
  std::optional<SocketState> stall_;  ///< The latest sight of a full buffer that nothing followed.
  Timestamp::duration stalled_{};
};

}  // namespace grader::web
