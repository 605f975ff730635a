// A program reaches no socket and no other process, and has nothing of the grader's.

#include <csignal>
#include <future>
#include <sstream>

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/file_lock.hpp"
#include "mode.hpp"
#include "support/process.hpp"

namespace grader::testing {
namespace {

bool was_reached(const Fd& listener) {
  pollfd waiting{listener.get(), POLLIN};
  return ::poll(&waiting, 1, 0) > 0;
}

TEST_P(InEveryMode, CannotReachAPort) {
  for (const int type : {SOCK_STREAM, SOCK_DGRAM}) {
    const Fd listener(::socket(AF_INET, type | SOCK_CLOEXEC, 0));
    sockaddr_in address{AF_INET, 0, {::htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(::bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ::getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
    if (type == SOCK_STREAM) ::listen(listener.get(), 4);
    const std::string action = type == SOCK_STREAM ? "tcp" : "udp";
    const std::string port = std::to_string(::ntohs(address.sin_port));

    for (const Role role : both_roles) EXPECT_EQ(output_of(probe(action, port, role)), "refused");
    EXPECT_FALSE(was_reached(listener));
    EXPECT_EQ(testing::run({folder / "probe", action, port}).out, "done");
  }
}

TEST_P(InEveryMode, CannotReachANamedSocket) {
  const std::string name = folder / "socket";
  const Fd listener(::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sockaddr_un address{AF_UNIX};
  name.copy(address.sun_path, sizeof address.sun_path - 1);
  ASSERT_EQ(::bind(listener.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
  ::chmod(name.c_str(), 0777);

  for (const Role role : both_roles) {
    EXPECT_EQ(output_of(probe("named-socket", "socket", role)), "refused");
  }
  EXPECT_FALSE(was_reached(listener));
  EXPECT_EQ(testing::run({folder / "probe", "named-socket", name}).out, "done");
}

TEST_P(InEveryMode, CannotSignalOrTraceAnotherProcess) {
  const Process neighbour({folder / "probe", "sleep", "60000"});
  for (const Role role : both_roles) {
    EXPECT_EQ(output_of(probe("touch-process", std::to_string(neighbour.pid()), role)), "refused");
  }
  EXPECT_TRUE(neighbour.running());
}

TEST_P(InEveryMode, CannotHarmOrReadItsLauncher) {
  for (const Role role : both_roles) {
    EXPECT_EQ(output_of(probe("kill-parent", "", role)), "");
    EXPECT_EQ(output_of(probe("read-parent", "", role)), "refused");
  }
}

TEST_P(InEveryMode, HasNoChannelToOtherRuns) {
  for (const Role role : both_roles) EXPECT_EQ(output_of(probe("open-calls", "", role)), "");
}

TEST_P(InEveryMode, ItsLocksHoldNobodyUp) {
  std::stop_source stop;
  RunRequest request = probe("lock", "", Role::tool);
  request.stop = stop.get_token();
  auto running = std::async(std::launch::async, [&] { return run(request); });
  EXPECT_TRUE(eventually([&] { return fs::exists(folder / "started"); }));
  EXPECT_TRUE(FileLock::try_take(folder));
  stop.request_stop();
  EXPECT_THROW(running.get(), RunAbandoned);
}

TEST_P(InEveryMode, IsNeverRootNorTheFirstProcess) {
  for (const Role role : both_roles) {
    std::istringstream identity(output_of(probe("identity", "", role)));
    unsigned user = 0;
    unsigned group = 0;
    int pid = 0;
    identity >> user >> group >> pid;
    EXPECT_NE(user, 0U);
    EXPECT_NE(group, 0U);
    EXPECT_GT(pid, 1);
    EXPECT_EQ(output_of(probe("become-root", "", role)), "refused");
  }
}

TEST_P(InEveryMode, InheritsNoVariableDescriptorOrIgnoredSignal) {
  const Fd stray(::open("/dev/null", O_RDONLY));
  const auto previous = ::signal(SIGPIPE, SIG_IGN);
  sandbox.emplace(options());
  RunRequest request = probe("environment");
  request.environment = {"ONLY=this"};
  EXPECT_EQ(output_of(request), "ONLY=this\n");
  for (const Role role : both_roles) EXPECT_EQ(output_of(probe("descriptors", "", role)), "0 1 2 ");
  EXPECT_EQ(status_of(run(probe("raise", std::to_string(SIGPIPE))).outcome), -SIGPIPE);
  ::signal(SIGPIPE, previous);
}

}  // namespace
}  // namespace grader::testing
