#include "app/previews.hpp"

#include <exception>
#include <memory>
#include <optional>
#include <utility>

#include "app/audit.hpp"
#include "app/standings_at_stake.hpp"
#include "base/digest.hpp"
#include "store/events.hpp"

namespace grader::app {
namespace {

/// A change that has been made, with the standings on both sides of it.
class TriedChange {
 public:
  /// Call it inside a transaction.
  TriedChange(const Caller& caller, Stakes stakes, const std::function<void()>& change)
      : stakes_(with_teams(caller.database(), std::move(stakes))),
        before_(caller, stakes_),
        after_(standings_after(caller, change)) {}

  bool is_slow() const { return before_.is_slow() || after_.is_slow(); }

  /// Call it once.
  Preview preview(Database& database) {
    return {stakes_.question, before_.falls_to(after_, database)};
  }

 private:
  static Stakes with_teams(Database& database, Stakes stakes) {
    for (const PersonId person : std::set(stakes.people)) {
      for (const EventRef& event : stakes.events) {
        const std::vector<PersonId> team = load_participant(database, event.id, person).people;
        stakes.people.insert(team.begin(), team.end());
      }
    }
    return stakes;
  }

  StandingsAtStake standings_after(const Caller& caller, const std::function<void()>& change) {
    change();
    return {caller, stakes_};
  }

  Stakes stakes_;
  StandingsAtStake before_;
  StandingsAtStake after_;
};

/// Undoes the change that it holds.
struct UndoneChange : std::exception {
  explicit UndoneChange(TriedChange its_change)
      : change(std::make_shared<TriedChange>(std::move(its_change))) {}
  std::shared_ptr<TriedChange> change;
};

}  // namespace

/// What with_preview_aside() asks of its work's first call of previewed().
enum class NextPreview { in_transaction, aside_if_slow, shown_already };

std::string Preview::digest() const {
  Digest all;
  all.add(question);
  for (const Fall& fall : falls) {
    all.add(fall.who).add(fall.place).add(fall.lost_reason);
    for (const auto& [points, rank] : {fall.before, fall.after})
      all.add(fmt::format("{}", points)).add(rank);
  }
  return all.hex();
}

void previewed(const Caller& caller, const Stakes& stakes, const std::function<void()>& change) {
  if (!caller.on_preview) return atomically(caller, change);
  NextPreview wanted = NextPreview::in_transaction;
  if (caller.next_preview != nullptr) std::swap(wanted, *caller.next_preview);
  if (wanted == NextPreview::shown_already) return atomically(caller, change);
  if (stakes.events.empty() && stakes.practice.empty()) {
    caller.on_preview({stakes.question});
    return atomically(caller, change);
  }
  atomically(caller, [&] {
    TriedChange tried(caller, stakes, change);
    if (wanted == NextPreview::aside_if_slow && tried.is_slow())
      throw UndoneChange(std::move(tried));
    caller.on_preview(tried.preview(caller.database()));
  });
}

void with_preview_aside(Caller caller, const std::function<void(const Caller&)>& work) {
  if (!caller.on_preview || caller.database().in_transaction()) return work(caller);
  NextPreview next = NextPreview::aside_if_slow;
  caller.next_preview = &next;
  try {
    return work(caller);
  } catch (const UndoneChange& undone) {
    caller.on_preview(undone.change->preview(caller.database()));
  }
  *caller.next_preview = NextPreview::shown_already;
  work(caller);
}

std::vector<Fall> falls_after(const Caller& caller, const Stakes& stakes,
                              const std::function<void()>& change) {
  std::unique_ptr<TriedChange> made;
  atomically(caller, [&] { made = std::make_unique<TriedChange>(caller, stakes, change); });
  return made->preview(caller.database()).falls;
}

Preview tried_out(const Caller& caller, const Stakes& stakes, const std::function<void()>& change) {
  try {
    atomically(caller, [&] { throw UndoneChange({caller, stakes, change}); });
  } catch (const UndoneChange& undone) {
    return undone.change->preview(caller.database());
  }
  return {};
}

}  // namespace grader::app
