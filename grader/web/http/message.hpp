#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/units.hpp"

namespace grader::web {

struct Request {
  std::string method;
  std::string target;                          ///< As sent: the path and the query, still encoded.
  std::map<std::string, std::string> headers;  ///< By name in lower case.
  std::string peer;                            ///< The address at the other end of the socket.
  /// When its last byte so far reached this machine, however long it then waited to be read.
  Timestamp arrived_at{};
  bool has_body = false;
  std::string_view body;  ///< Empty until Exchange::read_body() is done.

  std::string_view path() const { return std::string_view(target).substr(0, target.find('?')); }
  std::string_view query() const {
    return std::string_view(target).substr(std::min(path().size() + 1, target.size()));
  }
  std::string_view header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view() : found->second;
  }
};

struct Response {
  int status = 200;
  std::string type;
  std::string body;
  std::map<std::string, std::string> headers;
  Duration delay{};  ///< How long it is held back, which slows a client at no cost to us.
};

/// What a handler returns if it has started a stream, or will answer from another thread.
inline Response answered_later() {
  return {.status = 0};
}

/// A refusal that has no counterpart on the command line.
class HttpError : public std::runtime_error {
 public:
  HttpError(int code, const std::string& message) : std::runtime_error(message), status(code) {}
  int status;
};

/// One request and the means to answer it, from any thread. Dropping it unanswered closes the
/// connection.
class Exchange {
 public:
  enum class Body { received, too_large, no_room };

  virtual ~Exchange() = default;
  virtual const Request& request() const = 0;

  /// Receives the body, then calls `then` on the I/O thread, where it must not block. Nothing is
  /// received before this is called, so a request can be refused by its head alone.
  virtual void read_body(Bytes limit, std::function<void(Body)> then) = 0;

  /// Says whose request it is, so that its connection does not give way to strangers' ones.
  virtual void identify(const std::string& user) = 0;
  /// Whether the server has closed the connection, so that nobody waits for an answer.
  virtual bool is_closed() const = 0;

  virtual void respond(Response response) = 0;

  /// Begins a response of events. `companion` is kept alive until the connection ends.
  virtual void start_stream(Response head, std::shared_ptr<void> companion) = 0;
  virtual void send(std::string text) = 0;
  virtual void end_stream() = 0;

  /// Begins a file of unknown length. If the exchange is dropped before the last piece, the client
  /// can tell that the file is cut short.
  virtual void start_pieces(Response head) = 0;
  /// Calls `when_sent` on the I/O thread once the bytes are sent, unless the client has left. An
  /// empty `when_sent` marks the last piece.
  virtual void send_piece(std::string bytes, std::function<void()> when_sent) = 0;
};

}  // namespace grader::web
