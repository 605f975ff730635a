#pragma once

#include <optional>
#include <string>

#include "base/temp_folder.hpp"
#include "support/process.hpp"

namespace grader::testing {

/// A real nats-server on a free port of loopback, with a store of its own.
class NatsServer {
 public:
  explicit NatsServer(Arguments options = {"--jetstream"});

  /// "127.0.0.1:PORT"
  std::string address() const { return "127.0.0.1:" + port_; }
  std::string url() const { return "nats://" + address(); }

  void kill() { process_.reset(); }
  void wipe_store() const;
  /// Starts it again, on the same port.
  void start();

 private:
  TempFolder store_;
  Arguments options_;
  std::string port_ = "-1";
  std::optional<Process> process_;
};

}  // namespace grader::testing
