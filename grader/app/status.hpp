#pragma once

// What the daemon is doing. daemon_status() and recent_work() are for admins.

#include <vector>

#include "app/caller.hpp"
#include "dispatch/worker_list.hpp"
#include "model/report.hpp"
#include "store/activity.hpp"
#include "store/counts.hpp"
#include "store/queue_status.hpp"

namespace grader::app {

/// Throws if the database cannot be read.
void check_health(const Caller& caller);

/// Whether anything in this process has met a damaged page of the database.
bool is_database_damaged(const Caller& caller);

/// Whether the data folder has no room for another MiB.
bool is_disk_full(const Caller& caller);

struct DaemonStatus {
  StoreCounts counts;
  QueueSize queue;
  std::vector<QueueEntry> next_jobs;
  std::vector<WorkerStatus> workers;
  bool machine_busy = false;  ///< Jobs wait, because other programs slow a worker's machine.
};

DaemonStatus daemon_status(const Caller& caller);

struct RecentWork {
  QueueSize queue;
  std::vector<Activity> activities;  ///< Newest first.
  std::vector<Report> rejudged;      ///< Latest first, each with its history.
};

RecentWork recent_work(const Caller& caller);

}  // namespace grader::app
