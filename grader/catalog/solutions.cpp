#include "catalog/solutions.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/program_reader.hpp"
#include "catalog/solution_rules.hpp"
#include "catalog/yaml.hpp"

namespace grader {
namespace {

const std::vector<std::pair<std::string, Verdict>> verdict_folders{
    {"accepted", Verdict::accepted},
    {"wrong_answer", Verdict::wrong_answer},
    {"time_limit_exceeded", Verdict::time_limit},
    {"memory_limit_exceeded", Verdict::memory_limit},
    {"output_limit_exceeded", Verdict::output_limit},
    {"run_time_error", Verdict::runtime_error},
    {"compile_error", Verdict::compile_error},
};

std::set<fs::path> visible_entries(const fs::path& folder) {
  std::set<fs::path> entries;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(folder, missing)) {
    if (is_plain_name(entry.path().filename().string())) entries.insert(entry.path());
  }
  entries.erase(folder / "__pycache__");
  return entries;
}

std::optional<double> declared_score(const Program& program) {
  constexpr std::string_view marker = "expected score:";
  for (const SourceFile& file : program.files) {
    const std::string text = lowercase(decode_text(file.bytes).value_or(""));
    const std::size_t at = text.find(marker);
    if (at == std::string::npos) continue;
    const std::string_view rest = trimmed(std::string_view(text).substr(at + marker.size()));
    double score = 0;
    if (std::from_chars(rest.data(), rest.data() + rest.size(), score).ec != std::errc()) {
      throw InputError("{}: a number must follow \"{}\"", file.name, marker);
    }
    return score;
  }
  return std::nullopt;
}

ReferenceSolution read_expectation(const Config& config, const Problem& problem,
                                   const Yaml& entry) {
  entry.allow_keys({"verdicts", "score", "language"});
  ReferenceSolution solution{.name = entry.key()};
  const Yaml* language = entry.find("language");
  const std::string language_id = language != nullptr ? language->text() : "";
  const std::vector<std::string> codes = entry["verdicts"].words();
  try {
    solution.program = read_solution(config, problem, problem.solutions / entry.key(), language_id,
                                     helper_source_limit);
    std::ranges::transform(codes, std::back_inserter(solution.verdicts), parse_verdict);
  } catch (const InputError& error) {
    entry.fail(error.what());
  }
  if (const Yaml* score = entry.find("score")) {
    const std::vector<Yaml> ends = score->items();
    if (ends.empty() || ends.size() > 2) score->fail("give a number, or [LEAST, MOST]");
    if (ends.size() == 1) solution.score = ends[0].number(0, 100);
    if (ends.size() == 2) solution.score_range = {ends[0].number(0, 100), ends[1].number(0, 100)};
  }
  return solution;
}

std::vector<ReferenceSolution> listed_solutions(const Config& config, const Problem& problem) {
  const fs::path& solutions = problem.solutions;
  std::vector<ReferenceSolution> listed;
  if (!fs::exists(solutions / "expected.yaml")) return listed;
  const Yaml yaml = Yaml::load(solutions / "expected.yaml");
  Bytes size = 0;
  for (const Yaml& entry : yaml.entries()) {
    listed.push_back(read_expectation(config, problem, entry));
    for (const SourceFile& file : listed.back().program.files)
      count_sources(size, std::ssize(file.bytes), entry.key());
  }
  return listed;
}

/// A misspelt folder would otherwise hide its solutions from `verify`.
void refuse_unknown_folders(const fs::path& solutions, const std::set<fs::path>& listed) {
  std::vector<std::string> known;
  known.reserve(verdict_folders.size());
  for (const auto& [name, verdict] : verdict_folders) known.push_back(name);
  for (const fs::path& entry : visible_entries(solutions)) {
    const std::string name = entry.filename().string();
    if (!fs::is_directory(entry) || std::ranges::count(known, name) > 0) continue;
    if (std::ranges::includes(listed, visible_entries(entry))) continue;
    throw InputError("{} names no verdict{}; use {}", entry.string(), suggestion(name, known),
                     join(known, ", "));
  }
}

}  // namespace

std::vector<ReferenceSolution> reference_solutions(const Config& config, const Problem& problem) {
  std::vector<ReferenceSolution> solutions = listed_solutions(config, problem);
  std::set<fs::path> listed;
  for (const ReferenceSolution& solution : solutions)
    listed.insert(problem.solutions / solution.name);
  refuse_unknown_folders(problem.solutions, listed);
  for (const auto& [folder, verdict] : verdict_folders) {
    for (const fs::path& entry : visible_entries(problem.solutions / folder)) {
      if (listed.contains(entry)) continue;
      Program program = read_solution(config, problem, entry, "", helper_source_limit);
      const double score = declared_score(program).value_or(verdict == Verdict::accepted ? 100 : 0);
      solutions.push_back({.name = folder + "/" + entry.filename().string(),
                           .program = std::move(program),
                           .verdicts = {verdict},
                           .score = score});
    }
  }
  std::stable_partition(solutions.begin(), solutions.end(),
                        [](const ReferenceSolution& solution) { return solution.is_right(); });
  return solutions;
}

}  // namespace grader
