#pragma once

#include "catalog/catalog.hpp"
#include "daemon/dispatcher.hpp"
#include "daemon/doorbell.hpp"
#include "daemon/events.hpp"
#include "daemon/roster.hpp"
#include "judge/judge.hpp"

namespace grader {

/// What it takes to work through a data folder's queue: in the daemon, or in a command that finds
/// no daemon. Each part is safe for several threads.
struct Service {
  Service(Judge& its_judge, Catalog& its_catalog)
      : config(its_judge.config),
        judge(its_judge),
        catalog(its_catalog),
        dispatcher(judge, catalog, events, work_arrived) {}

  const Config& config;
  Judge& judge;
  Catalog& catalog;
  Events events;
  Doorbell work_arrived;  ///< Ring it after queueing work.
  Roster roster;
  Dispatcher dispatcher;
};

}  // namespace grader
