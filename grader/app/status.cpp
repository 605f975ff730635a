#include "app/status.hpp"

#include <system_error>

#include <fcntl.h>

#include "app/permissions.hpp"
#include "base/digest.hpp"
#include "base/fd.hpp"
#include "dispatch/service.hpp"
#include "store/submissions.hpp"

namespace grader::app {

void check_health(const Caller& caller) {
  store_counts(caller.database());
}

bool is_database_damaged(const Caller& caller) {
  return caller.database().is_known_damaged();
}

bool is_disk_full(const Caller& caller) try {
  // Taking the room also meets quotas, which a count of free blocks would miss.
  const fs::path path = caller.backend.judge().workspace.path() / ("probe-" + random_hex(8));
  const Fd file = Fd::open(path, O_RDWR | O_CREAT | O_EXCL, 0600);
  fs::remove(path);
  return is_lack_of_room(
      std::system_error(posix_fallocate(file.get(), 0, mib), std::generic_category()));
} catch (const std::system_error& failure) {
  return is_lack_of_room(failure);
}

DaemonStatus daemon_status(const Caller& caller) {
  require_admin(caller.actor);
  Database& database = caller.database();
  return {store_counts(database), queue_size(database), list_queue(database, 25),
          caller.backend.service().worker_list.workers(),
          caller.backend.service().dispatcher.finds_machine_busy()};
}

RecentWork recent_work(const Caller& caller) {
  require_admin(caller.actor);
  Database& database = caller.database();
  // The queue is read first: a rejudge that ends in between is then either awaited or listed.
  return {queue_size(database), list_activity(database, 20), list_rejudged(database, 2000)};
}

}  // namespace grader::app
