#pragma once

#include <array>
#include <atomic>
#include <string>

#include "daemon/service.hpp"
#include "report/templates.hpp"
#include "web/activity.hpp"
#include "web/lane.hpp"
#include "web/quota.hpp"
#include "web/throttle.hpp"

namespace grader::web {

/// Holds templates/ and static/.
fs::path site_folder();

struct Lanes {
  explicit Lanes(const fs::path& database);
  void stop();

  Lane pages;    ///< Quick reads, and the checks that every request passes first.
  Lane streams;  ///< One thread, which keeps each stream's events in order.
  Lane writes;   ///< Waits for the disk.
  Lane passwords;
  Lane trials;
  Lane admin;   ///< Seconds: class lists, rejudges, uploads.
  Lane chores;  ///< Minutes: imports and new tests.
};

/// What all requests share. Each part is safe for several threads.
struct Shared {
  explicit Shared(Service& its_service);

  Service& service;
  const Templates templates;
  const std::string asset_version;  ///< In the URLs of static files, so that they can be cached.
  Throttle requests;
  // A guesser at one address must not lock the owner out, nor one student a class behind a router.
  Throttle guesses_at_name_from_address{5, 1.0 / 15};
  Throttle guesses_at_name{50, 1.0 / 5};
  Throttle guesses_from_address{100, 1};
  Throttle registrations{60, 1.0 / 30};
  Quota streams{512};
  Quota trials{1};
  Activity activity;
  std::array<std::atomic<std::int64_t>, 6> responses{};  ///< By the status's first digit.
  Lanes lanes;
};

}  // namespace grader::web
