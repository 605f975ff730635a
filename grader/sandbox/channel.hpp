#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/fd.hpp"

namespace grader::sandbox {

/// There is room for the standard streams, and two pipes for each process that a manager talks to.
inline constexpr std::size_t most_descriptors = 35;

struct Message {
  std::string bytes;
  std::vector<Fd> descriptors;
};

/// One end of a socket that carries whole messages, each with up to `most_descriptors`.
class Channel {
 public:
  explicit Channel(Fd socket) : socket_(std::move(socket)) {}
  static std::pair<Channel, Channel> make_pair();

  /// False if the other end is closed.
  bool send(std::string_view bytes, std::span<const int> descriptors = {}) const;
  /// Waits for a message. Nothing if the other end is closed.
  std::optional<Message> receive() const;

  /// Adds `pass` to each system call, as a launcher must: see supervisor/seccomp.hpp.
  void use_pass(std::uint64_t pass) { pass_ = pass; }
  int descriptor() const { return socket_.get(); }
  void close() { socket_.close(); }

 private:
  bool receive_exactly(void* into, std::size_t size, std::vector<Fd>& descriptors) const;

  Fd socket_;
  std::uint64_t pass_ = 0;
};

/// A pipe that any user may open again, as /dev/stdin or /dev/stdout.
struct Pipe {
  Pipe();
  Fd read_end;
  Fd write_end;
};

}  // namespace grader::sandbox
