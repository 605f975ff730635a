#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "clics/objects.hpp"

namespace grader::clics {

/// One reader's event feed: it remembers what they have been told.
class Feed {
 public:
  /// Goes on from `token`, as if the reader had been told all up to there. Returns false if that is
  /// not possible. Only the jury's feed has tokens, since they count changes that others must not
  /// learn of.
  bool resume(const Source& source, const std::string& token);

  /// The lines that bring the reader up to date.
  std::string news(const Source& source);

  /// Whether it has told of the end of updates.
  bool has_ended() const { return ended_; }

 private:
  /// What a submission's and its judgement's objects are made from.
  using Submitted = std::tuple<ContestTime, TeamId, std::string>;
  using Judged = std::optional<std::tuple<Verdict, double, ContestTime>>;
  struct ToldAttempt {
    Submitted submitted;
    Judged judged;
    int round = 0;  ///< The round in which it was last seen.
  };
  struct ToldObject {
    std::string text;
    int round = 0;
  };

  void tell(const std::string& type, const std::string& id, const std::string& data);
  void tell_if_new(const std::string& type, const std::string& id, const Json& data);
  void tell_collection(const Source& source, const std::string& type);
  void tell_attempt(const Source& source, const ContestAttempt& attempt);
  void tell_deletions();

  std::map<std::pair<std::string, std::string>, ToldObject> objects_;
  std::map<SubmissionId, ToldAttempt> attempts_;
  std::string lines_;
  int round_ = 0;
  bool ended_ = false;
};

}  // namespace grader::clics
