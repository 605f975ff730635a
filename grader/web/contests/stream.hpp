#pragma once

#include <memory>
#include <string>

#include "contest/record.hpp"
#include "web/auth/quota.hpp"
#include "web/call.hpp"
#include "web/ticker.hpp"

namespace grader::web {

/// One reader who follows a contest. Its connection owns it, and once started only the ticker uses
/// it.
class ContestStream : public Ticker::Listener, public std::enable_shared_from_this<ContestStream> {
 public:
  /// Throws HttpError if the reader holds their share of `quota` already.
  ContestStream(const Call& call, Participation part, Quota& quota);

  /// Answers the call with `first`. If that is `all`, the stream then ends.
  Response start(Call& call, const std::string& type, std::string first, bool all = false);

  void on_tick(Ticker::Tick& tick) final;

 protected:
  using Record = std::shared_ptr<const ContestRecord>;

  /// Called whenever the record has changed, and else once a second for what the clock changes.
  virtual void tell(const app::Caller& caller, const Record& record, Ticker::Tick& tick) = 0;

  const Participation& part() const { return part_; }
  void send(std::string text) const;
  void end();

 private:
  app::Actor reader_;
  std::weak_ptr<Exchange> exchange_;
  Quota::Ticket ticket_;
  Participation part_;
  Record record_;
  Timestamp told_at_{};
  Timestamp checked_at_;
  bool ended_ = false;
};

}  // namespace grader::web
