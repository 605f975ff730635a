#include "app/audit.hpp"

#include <exception>

#include "app/permissions.hpp"
#include "base/log.hpp"
#include "base/unicode.hpp"
#include "store/accounts.hpp"
#include "store/commits.hpp"

namespace grader::app {
namespace {

/// Inside atomically(), the log's lines wait here, since the change may yet be undone.
thread_local std::vector<std::string>* uncommitted_lines = nullptr;

/// One thread's backend, with the connection of another that writes for it while it waits.
class LentBackend final : public Backend {
 public:
  LentBackend(Backend& own, Database& lent) : own_(own), lent_(lent) {}

  const Config& config() override { return own_.config(); }
  Catalog& catalog() override { return own_.catalog(); }
  Database& database() override { return lent_; }
  Judge& judge() override { return own_.judge(); }
  Service& service() override { return own_.service(); }
  Place place() override { return own_.place(); }

 private:
  Backend& own_;
  Database& lent_;
};

void log_once_committed(const std::function<void()>& commit) {
  std::vector<std::string> lines;
  uncommitted_lines = &lines;
  try {
    commit();
  } catch (...) {
    uncommitted_lines = nullptr;
    throw;
  }
  uncommitted_lines = nullptr;
  for (const std::string& line : lines) log_info("{}", line);
}

}  // namespace

void atomically(const Caller& caller, const std::function<void()>& changes) {
  if (uncommitted_lines != nullptr) return changes();
  log_once_committed([&] { commit_as_one(caller.database(), changes); });
}

void in_parts(const Caller& caller, const std::function<void(const MayCommit&)>& changes) {
  if (uncommitted_lines != nullptr) return changes([] {});
  log_once_committed([&] { commit_in_parts(caller.database(), changes); });
}

void atomically_in_group(const Caller& caller, const std::function<void(const Caller&)>& changes) {
  commit_in_group(caller.database(), [&](Database& database) {
    LentBackend backend(caller.backend, database);
    const Caller same{backend, caller.actor, caller.arrived_at, caller.on_preview};
    atomically(same, [&] { changes(same); });
  });
}

void audit(const Caller& caller, std::string_view action, const std::string& description) {
  const auto& user = caller.actor.user;
  const std::string line = caller.actor.name() + ' ' + description;
  add_audit_entry(caller.database(), user ? std::optional(user->name) : std::nullopt,
                  std::string(action), harmless_line(description));
  uncommitted_lines != nullptr ? uncommitted_lines->push_back(line) : log_info("{}", line);
}

void audit_files(const Caller& caller, std::string_view action, const std::string& description) {
  try {
    if (fs::exists(caller.config().database_file())) audit(caller, action, description);
  } catch (const std::exception& error) {
    log_warning("the change was made, but is not in the audit log: {}", error.what());
  }
}

void audit_for(Database& database, PersonId person, const std::string& action,
               const std::string& description) {
  std::optional<std::string> actor;
  try {
    if (person != PersonId{}) actor = load_user(database, person).name;
  } catch (const NotFound&) {
    actor = "a deleted user";
  }
  add_audit_entry(database, actor, action, harmless_line(description));
}

AuditPage audit_log(const Caller& caller, AuditFilter filter) {
  require_admin(caller.actor);
  // One more than the page holds tells whether another follows.
  const int limit = filter.limit++;
  AuditPage page{.entries = list_audit_entries(caller.database(), filter)};
  if (std::ssize(page.entries) > limit) {
    page.entries.pop_back();
    page.next = page.entries.back().id;
  }
  return page;
}

}  // namespace grader::app
