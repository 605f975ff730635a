#include "remote/workshop.hpp"

#include "base/log.hpp"
#include "judge/grade.hpp"
#include "judge/search.hpp"

namespace grader::remote {
namespace {

constexpr std::size_t most_terms_kept = 32;

}  // namespace

Workshop::Workshop(const Config& config, Bytes cache_size)
    : config_(config),
      workspace_(config.data),
      tests_(config.data / "fetched-tests", cache_size, workspace_),
      rules_(rules_of(config)),
      judge_(std::make_shared<RuledJudge>(config)) {}

std::vector<LanguageOffer> Workshop::working_languages() {
  const auto ruled = judge_under(rules_of(config_));
  ruled->judge.sandbox.require_isolation();
  std::vector<LanguageOffer> offers;
  for (const Language& language : config_.languages) {
    if (!is_installed(language)) continue;
    try {
      ruled->judge.toolchains.of(language);
      offers.push_back({language.id, recipe_of(language)});
    } catch (const JudgeError& error) {
      log_warning("no jobs in {}: {}", language.id, error.what());
    }
  }
  if (offers.empty()) throw InputError("no language works here; `grader doctor` tells why");
  return offers;
}

Outcome Workshop::perform(Errand& errand, const std::function<bool()>& pause) {
  const Order& order = errand.order();
  const Program program = decode<Source>(errand.fetch(Item::source, order.source)).program;
  const auto terms = terms_for(errand);
  const auto ruled = judge_under(terms->rules);
  if (order.work == Job::Work::grade) {
    const TestSet tests = tests_.tests_for(errand);
    return {.grading = grade(ruled->judge, {terms->problem, tests, program, order.all_tests},
                             [&](const Progress& step) { errand.tell(step); })};
  }
  bool cut_short = false;
  auto found = find_counterexample(ruled->judge, terms->problem, program, [&] {
    cut_short = !pause();
    return !cut_short;
  });
  if (cut_short) return {.kind = Outcome::Kind::given_back};
  return {.counterexample = std::move(found)};
}

std::shared_ptr<const Terms> Workshop::terms_for(Errand& errand) {
  const std::string& digest = errand.order().terms;
  std::unique_lock lock(mutex_);
  for (const auto& [known, terms] : recent_terms_) {
    if (known == digest) return terms;
  }
  lock.unlock();
  auto terms = std::make_shared<const Terms>(decode<Terms>(errand.fetch(Item::terms, digest)));
  check_terms(*terms);
  lock.lock();
  recent_terms_.emplace_front(digest, terms);
  if (recent_terms_.size() > most_terms_kept) recent_terms_.pop_back();
  return terms;
}

std::shared_ptr<Workshop::RuledJudge> Workshop::judge_under(const Rules& rules) {
  const std::lock_guard lock(mutex_);
  if (rules != rules_) {
    judge_ = std::make_shared<RuledJudge>(under_rules(config_, rules));
    rules_ = rules;
  }
  return judge_;
}

}  // namespace grader::remote
