#include "remote/ledger.hpp"

#include <gtest/gtest.h>

#include "remote/remote_workers.hpp"

namespace grader::remote {
namespace {

using namespace std::chrono_literals;

/// One worker, "a", holds one job from time 0, under the default lease.
class Leases : public ::testing::Test {
 protected:
  Leases() {
    ledger_.greet({"a", 1}, pool_, at(0s));
    EXPECT_EQ(ledger_.reserve(pool_.name), Ledger::Room::any);
    ledger_.add("job", std::make_shared<Attempt>(Attempt{.pool = pool_.name}), at(0s));
    EXPECT_TRUE(ledger_.begin({first_, "a"}, at(0s)));
  }

  static Clock::time_point at(Duration time) { return Clock::time_point() + time; }

  const Pool pool_{"pool", {"c"}};
  const Lease first_{"job", "first"};
  const Lease second_{"job", "second"};
  Roster roster_;
  Ledger ledger_{roster_, default_lease};
};

TEST_F(Leases, ASilentWorkerLosesItsJobAndItsPlaceWithin15Seconds) {
  EXPECT_TRUE(ledger_.take_lost(at(10s)).empty());
  EXPECT_EQ(ledger_.drop_silent_workers(at(13s)).size(), 1U);
  EXPECT_EQ(ledger_.take_lost(at(13s)).at(0).worker, "a");
  EXPECT_TRUE(roster_.workers().empty());
  EXPECT_FALSE(ledger_.close(first_));
}

TEST_F(Leases, HeartbeatsKeepAJobForAnyTime) {
  ledger_.greet({.worker = "a", .slots = 1, .leases = {first_}}, pool_, at(1h));
  EXPECT_TRUE(ledger_.take_lost(at(1h + 1s)).empty());
  EXPECT_FALSE(ledger_.begin({second_, "b"}, at(1h + 1s)));
  EXPECT_TRUE(ledger_.close(first_));
}

TEST_F(Leases, ATakeoverShutsTheFirstHolderOut) {
  EXPECT_EQ(ledger_.begin({second_, "b"}, at(10s)).value().worker, "a");
  EXPECT_FALSE(ledger_.find(first_));
  EXPECT_FALSE(ledger_.close(first_));
  EXPECT_TRUE(ledger_.close(second_));
  EXPECT_FALSE(ledger_.close(second_));
}

TEST_F(Leases, OnlyFreeSlotsOfStayingWorkersAreRoom) {
  EXPECT_EQ(ledger_.reserve(pool_.name), Ledger::Room::none);
  ledger_.greet({.worker = "a", .slots = 1, .leases = {first_}, .leaving = true}, pool_, at(1s));
  ledger_.greet({"b", 1}, pool_, at(1s));
  EXPECT_EQ(ledger_.reserve(pool_.name), Ledger::Room::any);
  EXPECT_EQ(ledger_.reserve(pool_.name), Ledger::Room::none);
}

}  // namespace
}  // namespace grader::remote
