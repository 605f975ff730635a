#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "app/caller.hpp"
#include "web/http/message.hpp"

namespace grader::web {

struct Call;

/// Files that take minutes to make. The next piece of one is made only when the last has been sent,
/// so a file is never whole in memory or on disk, and a slow reader holds no thread. Safe for
/// several threads.
class LongDownloads {
 public:
  /// Gives the bytes of the piece with that number, on any thread.
  using MakePiece = std::function<std::string(const app::Caller&, std::size_t)>;

  struct Progress {
    std::size_t done = 0;
    std::size_t total = 0;
  };

  /// Answers the call with `head`, and then with at least one piece. Throws HttpError if the user
  /// has too many under way.
  Response start(Call& call, Response head, std::size_t pieces, MakePiece make);

  /// Returns the progress of the user's latest download that is under way.
  std::optional<Progress> progress_of(PersonId user);

 private:
  struct Download;

  void add(const std::shared_ptr<Download>& download);

  std::mutex mutex_;
  std::list<std::weak_ptr<Download>> all_;  ///< The latest first.
};

}  // namespace grader::web
