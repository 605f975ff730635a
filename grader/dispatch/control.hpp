#pragma once

#include <map>
#include <optional>
#include <thread>

#include "base/file_lock.hpp"
#include "base/log.hpp"
#include "dispatch/service.hpp"

// Commands on the daemon's machine queue their work in the database themselves, and reach the
// daemon through DATA/daemon.sock only to wake it and to hear how a submission is getting on. A
// message to it is a submission's id. A message from it is a Progress, or `null` for a change.
namespace grader {

/// Makes this process the data folder's only daemon. Throws InputError if there is another.
FileLock become_daemon(const Config& config);

/// The daemon's end. Its thread also tends the dispatcher, and sweeps dead processes' workspaces.
class ControlServer {
 public:
  /// The caller must hold the lock that become_daemon() gives.
  explicit ControlServer(Service& service);
  ~ControlServer();

 private:
  struct Client {
    Fd socket;
    ProgressFeed::Subscription subscription;
  };

  void serve(const std::stop_token& stop);
  void accept_client();
  bool hear(Client& client);
  void tend();

  Service& service_;
  Fd listener_;
  std::map<int, Client> clients_;
  Trouble trouble_;
  std::jthread thread_;
};

/// A command's end.
class DaemonLink {
 public:
  enum class Heard { step, change, nothing, hang_up };

  /// Returns nothing if no daemon runs on this data folder. Connecting wakes the daemon.
  static std::optional<DaemonLink> connect(const Config& config);

  void watch(SubmissionId id) const;
  /// Waits a moment for the next message. A step is put in `step`.
  Heard listen(Progress& step) const;

 private:
  explicit DaemonLink(Fd socket) : socket_(std::move(socket)) {}
  Fd socket_;
};

}  // namespace grader
