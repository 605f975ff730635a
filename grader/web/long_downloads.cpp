#include "web/long_downloads.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/log.hpp"
#include "web/auth/guards.hpp"
#include "web/call.hpp"

namespace grader::web {

/// It lives in the task or the connection that has its turn, and so ends when its reader leaves.
struct LongDownloads::Download : std::enable_shared_from_this<Download> {
  Download(const Call& call, std::size_t its_pieces, MakePiece its_make)
      : pool(call.shared.pools.exports),
        exchange(call.exchange),
        actor(call.actor),
        sender(call.sender),
        asked_at(call.request().arrived_at),
        pieces(its_pieces),
        make(std::move(its_make)) {}

  void queue_piece() {
    pool.post([self = shared_from_this()](app::Backend& backend) { self->send_piece(backend); },
              sender);
  }

  void send_piece(app::Backend& backend) try {
    std::string bytes = make({backend, actor, asked_at}, done);
    if (++done >= pieces) return exchange->send_piece(std::move(bytes), nullptr);
    exchange->send_piece(std::move(bytes), [self = shared_from_this()] { self->queue_piece(); });
  } catch (const std::exception& error) {
    log_warning("a download of {} was cut off: {}", actor.name(), error.what());
  }

  ThreadPool& pool;
  const std::shared_ptr<Exchange> exchange;
  const app::Actor actor;
  const std::string sender;
  const Timestamp asked_at;
  const std::size_t pieces;
  const MakePiece make;
  std::atomic<std::size_t> done = 0;
};

Response LongDownloads::start(Call& call, Response head, std::size_t pieces, MakePiece make) {
  const auto download = std::make_shared<Download>(call, pieces, std::move(make));
  add(download);
  add_standard_headers(head);
  head.headers["X-Accel-Buffering"] = "no";
  call.exchange->start_pieces(std::move(head));
  if (call.request().method != "HEAD") download->queue_piece();
  ++call.shared.responses.at(2);
  return answered_later();
}

void LongDownloads::add(const std::shared_ptr<Download>& download) {
  constexpr int most_for_each = 4;
  const std::scoped_lock lock(mutex_);
  std::erase_if(all_, [](const auto& one) { return one.expired(); });
  const auto is_own = [&](const std::weak_ptr<Download>& one) {
    const auto other = one.lock();
    return other && other->sender == download->sender;
  };
  if (std::ranges::count_if(all_, is_own) >= most_for_each) {
    throw HttpError(429, fmt::format("you have {} downloads under way; let one end, or cancel it",
                                     most_for_each));
  }
  all_.push_front(download);
}

std::optional<LongDownloads::Progress> LongDownloads::progress_of(PersonId user) {
  const std::scoped_lock lock(mutex_);
  for (const std::weak_ptr<Download>& one : all_) {
    const auto download = one.lock();
    if (download && app::person_of(download->actor) == user)
      return Progress{download->done, download->pieces};
  }
  return std::nullopt;
}

}  // namespace grader::web
