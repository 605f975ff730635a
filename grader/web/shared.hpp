#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <string>

#include "campus/key_sets.hpp"
#include "dispatch/service.hpp"
#include "report/templates.hpp"
#include "web/auth/checked_passwords.hpp"
#include "web/auth/quota.hpp"
#include "web/auth/throttle.hpp"
#include "web/long_downloads.hpp"
#include "web/thread_pool.hpp"
#include "web/ticker.hpp"

namespace grader::web {

/// Holds templates/, static/ and openapi.yaml.
fs::path site_folder();

struct ThreadPools {
  explicit ThreadPools(Service& service);
  void stop();

  ThreadPool checks;   ///< Finds out whose a request is, so that it can take its turn elsewhere.
  ThreadPool pages;    ///< Requests that only read.
  ThreadPool streams;  ///< One thread, which keeps each stream's events in order.
  /// Takes a submission from its head to the disk, and nothing else. Its threads mostly wait for
  /// the disk, and those that wait together share a sync.
  ThreadPool submissions;
  ThreadPool writes;  ///< Other quick changes, trials and runs.
  ThreadPool passwords;
  /// For work that takes seconds, such as class lists, rejudges and uploads. It has enough threads
  /// that one person's long request seldom makes another wait.
  ThreadPool admin;
  ThreadPool exports;  ///< One thread, which makes long downloads a piece at a time, in turns.
  ThreadPool campus;   ///< Waits for platforms and providers.
};

struct Arrivals;

/// What all requests share. Each part is safe for several threads.
struct Shared {
  explicit Shared(Service& its_service);

  Service& service;
  const Templates templates;
  const std::string asset_version;  ///< In the URLs of static files, so that they can be cached.
  Throttle requests;
  // See auth/guesses.hpp.
  Throttle guesses_at_name_from_address{5, 1.0 / 15};
  Throttle guesses_at_name{50, 1.0 / 5};
  Throttle guesses_from_address{100, 1};
  CheckedPasswords basic_passwords;
  Throttle registrations{2000, 1.0 / 30};
  Throttle disk_probes{1, 4};
  std::atomic<bool> disk_was_full = false;
  Quota streams{512};
  Quota feeds{8};  ///< CLICS feeds are few, since each begins with a whole contest.
  Quota trials{1};
  LongDownloads downloads;
  std::array<std::atomic<std::int64_t>, 6> responses{};  ///< By the status's first digit.
  campus::KeySets key_sets;
  const std::shared_ptr<Arrivals> arrivals;
  Ticker ticker;
  ThreadPools pools;
};

}  // namespace grader::web
