// Who gets a connection, a thread and a time stamp when there is not enough to go round.

#include <future>
#include <thread>

#include <gmock/gmock.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/fd.hpp"
#include "fakes/fake_service.hpp"
#include "web/http/arrival.hpp"
#include "web/http/connection_table.hpp"
#include "web/thread_pool.hpp"

namespace grader::testing {
namespace {

using ::testing::ElementsAre;
using Kind = web::ConnectionTable::Group::Kind;

struct FullTable : ::testing::Test {
  void open(int count, Kind kind, const std::string& user = "") {
    for (int i = 0; i < count; ++i) {
      const std::string name = user + std::to_string(++opened);
      table.move(table.add([this, name] { closed.push_back(name); }), {kind, user});
    }
  }

  web::ConnectionTable table{20};
  int opened = 0;
  std::vector<std::string> closed;
};

TEST_F(FullTable, TheOldestIdleAnonymousConnectionGoesFirst) {
  open(8, Kind::user, "ada");
  open(5, Kind::anonymous_request);
  open(5, Kind::known_idle);
  open(2, Kind::anonymous_idle);
  EXPECT_TRUE(table.make_room());
  EXPECT_TRUE(table.make_room());
  EXPECT_THAT(closed, ElementsAre("19"));
}

TEST_F(FullTable, AUserWhoHoardsGivesWayToANewcomer) {
  open(1, Kind::anonymous_idle);
  open(2, Kind::user, "ada");
  open(17, Kind::user, "eve");
  EXPECT_TRUE(table.make_room());
  EXPECT_THAT(closed, ElementsAre("eve4"));
}

TEST_F(FullTable, UsersWithAFewRequestsEachAreNeverCutOff) {
  for (const char* user : {"a", "b", "c", "d"}) open(5, Kind::user, user);
  EXPECT_FALSE(table.make_room());
  EXPECT_THAT(closed, ElementsAre());
}

TEST(Pool, SendersTakeTurns) {
  FakeService fake;
  std::promise<void> all_posted;
  std::promise<void> all_done;
  std::string order;
  web::ThreadPool pool(fake.service, 1, 100);
  pool.post([&](app::Backend&) { all_posted.get_future().wait(); });
  for (const char sender : std::string("eeeeab")) {
    const auto task = [&, sender](app::Backend&) {
      order += sender;
      if (order.size() == 6) all_done.set_value();
    };
    pool.post(task, std::string(1, sender));
  }
  all_posted.set_value();
  all_done.get_future().wait();
  EXPECT_EQ(order, "eabeee");
}

Timestamp at_ms(int milliseconds) {
  return Timestamp(std::chrono::milliseconds(milliseconds));
}

TEST(Arrival, TimeWithAFullBufferIsTakenOffOnlyIfMoreWasHeldUp) {
  web::ArrivalTime whole;
  whole.observe({at_ms(5000), at_ms(1000), 60 * kib});
  EXPECT_EQ(whole.observe({at_ms(5001), at_ms(1000), 0}), at_ms(1000));

  web::ArrivalTime held_up;
  held_up.observe({at_ms(5000), at_ms(1000), 60 * kib});
  EXPECT_EQ(held_up.observe({at_ms(5010), at_ms(5007), 0}), at_ms(1007));
}

TEST(Arrival, ASendersOwnDelayIsNotTakenOff) {
  web::ArrivalTime slow;
  slow.observe({at_ms(5000), at_ms(1000), 100});
  EXPECT_EQ(slow.observe({at_ms(9000), at_ms(9000), 0}), at_ms(9000));

  web::ArrivalTime behind_another(at_ms(5000));
  behind_another.observe({at_ms(5000), at_ms(1000), 60 * kib});
  EXPECT_EQ(behind_another.observe({at_ms(5010), at_ms(5007), 0}), at_ms(5007));
}

TEST(Arrival, DataNeverSeemsToHaveComeBeforeItWasSent) {
  const Fd listener(::socket(AF_INET, SOCK_STREAM, 0));
  const Fd sender(::socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  ASSERT_EQ(::bind(listener.get(), generic, size), 0);
  ASSERT_EQ(::listen(listener.get(), 1), 0);
  ASSERT_EQ(::getsockname(listener.get(), generic, &size), 0);
  ASSERT_EQ(::connect(sender.get(), generic, size), 0);
  const Fd receiver(::accept(listener.get(), nullptr, nullptr));
  // The waits put the sending and the asking at all parts of the kernel's tick.
  for (int i = 0; i < 100; ++i) {
    const Timestamp sent = system_clock().now();
    char byte = 0;
    ASSERT_EQ(::write(sender.get(), &byte, 1), 1);
    ASSERT_EQ(::read(receiver.get(), &byte, 1), 1);
    std::this_thread::sleep_for(std::chrono::microseconds(130 * i));
    const web::SocketState state = web::socket_state(receiver.get());
    ASSERT_GE(state.last_data, sent);
    ASSERT_LE(state.last_data, state.now);
  }
}

}  // namespace
}  // namespace grader::testing
