#pragma once

// The scoring of the legacy ICPC format, for the rules that no list of subtasks can follow.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/fields.hpp"
#include "model/program.hpp"
#include "model/verdict.hpp"

namespace grader {

/// A test, or a folder that makes one result from those of its parts.
struct ScoreNode {
  std::string test;  ///< Empty for a folder.
  std::vector<ScoreNode> parts;
  std::vector<std::string> flags;  ///< The format's `grader_flags`.
  bool custom = false;             ///< The problem's own grader makes the result.
  bool breaks = true;              ///< The parts after a rejected one do not count.
  double reject_score = 0;         ///< Of each failed test among the parts.
};
GRADER_FIELDS(ScoreNode, test, parts, flags, custom, breaks, reject_score);

struct ScoreTree {
  ScoreNode root;
  /// The root's points that make a score of 100. If 0, its verdict alone counts.
  double full_score = 0;
  std::optional<Program> grader;
};
GRADER_FIELDS(ScoreTree, root, full_score, grader);

struct NodeResult {
  Verdict verdict = Verdict::accepted;
  double points = 0;
};

/// Runs ScoreTree::grader with a folder's flags on the results of its parts.
using CustomGrader =
    std::function<NodeResult(const std::vector<std::string>&, const std::vector<NodeResult>&)>;

/// Whether the format's default grader knows the flag.
bool is_grader_flag(const std::string& flag);

/// Works out a folder's result from its parts. A rejected folder gets no points. `result_of` gives
/// a test's result by its name.
NodeResult evaluate(const ScoreNode& folder,
                    const std::function<NodeResult(const std::string&)>& result_of,
                    const CustomGrader& custom);

}  // namespace grader
