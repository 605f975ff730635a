#include "support/nats_server.hpp"

#include "base/error.hpp"
#include "base/files.hpp"

namespace grader::testing {

NatsServer::NatsServer(Arguments options) : options_(std::move(options)) {
  start();
}

void NatsServer::wipe_store() const {
  remove_tree(store_ / "jetstream");
}

void NatsServer::start() {
  // Debian puts it where only root's PATH looks.
  const char* program =
      fs::exists("/usr/sbin/nats-server") ? "/usr/sbin/nats-server" : "nats-server";
  Arguments command{program, "--addr", "127.0.0.1", "--port", port_, "--store_dir", store_.path()};
  command.insert(command.end(), options_.begin(), options_.end());
  const Process& server = process_.emplace(command);
  const auto ready = [&] { return server.err().find("Server is ready") != std::string::npos; };
  eventually([&] { return ready() || !server.running(); });

  const std::string log = server.err();
  const std::string lead_in = "client connections on 127.0.0.1:";
  const std::size_t at = log.find(lead_in);
  if (at == std::string::npos) throw JudgeError("nats-server did not start: {}", log);
  port_ = std::to_string(std::stoi(log.substr(at + lead_in.size())));
}

}  // namespace grader::testing
