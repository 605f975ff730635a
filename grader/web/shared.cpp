#include "web/shared.hpp"

#include <algorithm>
#include <limits>
#include <thread>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "report/view.hpp"
#include "web/campus/arrivals.hpp"

namespace grader::web {
namespace {

/// More than there can be connections, so that a burst waits and is not refused.
constexpr std::size_t queue_capacity = 8192;

/// Each needs up to 19 MiB while it hashes.
int password_threads() {
  return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 2U, 4U));
}

}  // namespace

fs::path site_folder() {
  return shared_file("site");
}

Shared::Shared(Service& its_service)
    : service(its_service),
      templates({report_page_folder(), site_folder() / "templates"}),
      asset_version(random_hex(4)),
      requests(service.config.server.requests_per_second,
               service.config.server.requests_per_second),
      arrivals(std::make_shared<Arrivals>(service.config.login.oidc)),
      ticker(service),
      pools(service) {}

ThreadPools::ThreadPools(Service& service)
    : checks(service, 1, queue_capacity),
      pages(service, 6, queue_capacity),
      streams(service, 1, std::numeric_limits<std::size_t>::max()),
      submissions(service, 24, queue_capacity),
      writes(service, 1, queue_capacity),
      passwords(service, password_threads(), queue_capacity),
      admin(service, 8, queue_capacity),
      exports(service, 1, queue_capacity),
      campus(service, 8, queue_capacity) {}

void ThreadPools::stop() {
  for (ThreadPool* pool :
       {&checks, &pages, &streams, &submissions, &writes, &passwords, &admin, &exports, &campus})
    pool->stop();
}

}  // namespace grader::web
