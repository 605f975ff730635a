#include "cli/context.hpp"

#include <algorithm>
#include <cstdlib>

#include <sys/ioctl.h>
#include <unistd.h>

#include "app/courses/courses.hpp"
#include "app/problems/problems.hpp"
#include "base/error.hpp"
#include "dispatch/control.hpp"
#include "dispatch/service.hpp"

namespace grader {

Context::Context(GlobalOptions options) : options_(std::move(options)) {}
Context::~Context() = default;

TextStyle Context::style() const {
  TextStyle style;
  winsize window{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0) return style;
  if (window.ws_col > 0) style.width = std::clamp<int>(window.ws_col, 40, 120);
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  style.colour = (no_colour == nullptr || *no_colour == '\0') &&
                 (terminal == nullptr || std::string_view(terminal) != "dumb");
  return style;
}

Config& Context::config() {
  if (!config_) config_ = std::make_unique<Config>(load_config(options_.config, options_.data));
  return *config_;
}

Catalog& Context::catalog() {
  if (!catalog_) catalog_ = std::make_unique<Catalog>(config());
  return *catalog_;
}

Database& Context::database() {
  if (!database_) {
    prepare_data_folder(config().data);
    database_ = std::make_unique<Database>(config().database_file());
    app::give_courses_a_zone(*this);
    app::list_earlier_problems(*database_, catalog());
  }
  return *database_;
}

Judge& Context::judge() {
  if (!judge_) judge_ = std::make_unique<Judge>(config());
  return *judge_;
}

Service& Context::service() {
  if (!service_) service_ = std::make_unique<Service>(judge(), catalog());
  return *service_;
}

std::vector<std::shared_ptr<const Problem>> Context::problems(const std::vector<std::string>& ids) {
  std::vector<std::shared_ptr<const Problem>> found;
  for (const std::string& id : ids.empty() ? catalog().ids() : ids) {
    try {
      found.push_back(app::find_problem(caller(), id));
    } catch (const NotFound&) {
      if (std::error_code error; !fs::is_directory(id, error)) throw;
      throw InputError(
          "\"{0}\" is a folder; name a problem by its id from `grader problems`. If it is not "
          "there yet, `grader import {0}` adds it",
          id);
    }
  }
  return found;
}

Context::Place Context::place() {
  if (!place_) place_ = DaemonLink::connect(config()) ? Place::beside_daemon : Place::alone;
  return *place_;
}

}  // namespace grader
