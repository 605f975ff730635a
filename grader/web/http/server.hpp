#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/fd.hpp"
#include "web/http/message.hpp"

namespace grader::web {

struct ServerOptions {
  std::string listen;       ///< HOST:PORT. Port 0 takes any free one.
  Duration request_time{};  ///< To send a request or take a response; more for large ones.
  fs::path scratch;         ///< Where large bodies wait.
  /// Called on the I/O thread once a request's head has arrived. It must not block or throw.
  std::function<void(std::shared_ptr<Exchange>)> on_request;
};

/// HTTP/1.1 on one thread of its own, which does nothing but move bytes.
class Server {
 public:
  /// Binds the address. Throws InputError if it is malformed or taken.
  explicit Server(ServerOptions options);
  /// Closes every connection.
  ~Server();

  /// "127.0.0.1:8080", with the port that was bound.
  std::string address() const;
  void start();

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace grader::web
