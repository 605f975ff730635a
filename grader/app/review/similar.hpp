#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/review/scope.hpp"
#include "model/review.hpp"

namespace grader::app {

inline constexpr std::string_view comparison_kind_name = "similar";
inline constexpr const char* usual_least_similarity = "0.5";

struct ComparisonSettings {
  /// Names other events or, when a folder is compared, other folders. Their work is compared with
  /// the present work, but not among itself.
  std::vector<std::string> earlier;
  std::vector<SourceFile> starter;  ///< Starter code, in addition to the problem's own.
  std::string least;  ///< The least similarity to report, as typed. Empty for the default.
};

/// For the operator: each file, subfolder or zip in a folder or a zip is one author's.
Comparison compare_folder(const Caller& caller, const fs::path& folder,
                          const ComparisonSettings& settings);

/// Compares every submission that could have counted, in this process.
Comparison compare_here(const Caller& caller, const Scope& scope,
                        const ComparisonSettings& settings);

/// The same as a job, which the daemon does once enable_comparisons() was called.
JobId queue_comparison(const Caller& caller, const Scope& scope,
                       const ComparisonSettings& settings);
void enable_comparisons(Backend& backend);

/// The result of a review that is done, less the work that was deleted since.
Comparison comparison_of(const Caller& caller, const Review& review);

/// Lays out up to `count` pairs, from `first` on.
std::vector<SideBySide> side_by_side(const Caller& caller, const Comparison& comparison,
                                     std::size_t first, std::size_t count);

/// For each cluster, whether any of `people` is in it.
std::vector<bool> clusters_with(const Caller& caller, const Comparison& comparison,
                                const std::vector<PersonId>& people);

/// Drops the clusters that are not `wanted`.
void keep_clusters(Comparison& comparison, const std::vector<bool>& wanted);

}  // namespace grader::app
