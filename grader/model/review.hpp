#pragma once

// What staff see of a whole class.

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/fields.hpp"
#include "model/program.hpp"
#include "model/report.hpp"

namespace grader {

struct FailureGroup {
  struct Member {
    SubmissionId submission = 0;
    std::string user;
    double score = 0;
    std::optional<Cause> cause;
  };

  std::string id;  ///< The same for as long as the cause is.
  Verdict verdict = Verdict::wrong_answer;
  std::string kind;  ///< The kind of cause, if the members share a diagnosis.
  std::string test;  ///< Their first failed test, if that is all they share.
  /// These two are from the first member, who has the shortest input.
  std::string message;
  std::optional<Evidence> evidence;
  std::vector<Member> members;
};

struct Failures {
  std::string problem;
  std::vector<FailureGroup> groups;  ///< The largest first.
  int authors = 0;
  int solved = 0;
  int unsettled = 0;  ///< Still being graded or explained, so the groups may change.
};

struct ComparedWork {
  std::string problem;
  SubmissionId submission = 0;  ///< 0 in a folder.
  std::int64_t owner = 0;       ///< A person, or a team.
  bool earlier = false;
  std::string author;
  std::optional<std::string> to;
  Program program;  ///< A submission's is loaded only when it is needed.
  bool struck = false;
  int unstruck = 0;  ///< Its author's submissions to that problem and event that are not struck.
};
GRADER_FIELDS(ComparedWork, problem, submission, owner, earlier, author, to, program, struck,
              unstruck);

struct SimilarPair {
  std::size_t a = 0;  ///< An index into Comparison::work, like `b`.
  std::size_t b = 0;
  double similarity = 0;
  bool is_common = false;  ///< It links a group of many who have one program.
  bool is_short = false;
  std::size_t cluster = 0;  ///< An index into Comparison::clusters.
};
GRADER_FIELDS(SimilarPair, a, b, similarity, is_common, is_short, cluster);

struct Comparison {
  std::vector<ComparedWork> work;
  std::map<std::string, std::vector<std::string>> starters;  ///< Texts, by problem.
  double least = 0;
  std::vector<SimilarPair> pairs;  ///< The most alike first, and the common ones last.
  std::vector<std::vector<std::size_t>> clusters;  ///< One work for each of their authors.
  std::vector<std::string> notes;
};
GRADER_FIELDS(Comparison, work, starters, least, pairs, clusters, notes);

/// Lines of a source that are like some in another.
struct MarkedLines {
  std::size_t file = 0;
  int first = 0;
  int last = 0;
};

struct MarkedSource {
  std::vector<SourceFile> files;  ///< As text.
  std::vector<MarkedLines> passages;
};

/// The two sources of a pair. Their passages go together by index.
struct SideBySide {
  MarkedSource a;
  MarkedSource b;
};

}  // namespace grader
