#include "app/review/similar.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "app/capabilities.hpp"
#include "app/courses/downloads/class_folder.hpp"
#include "app/events.hpp"
#include "app/permissions.hpp"
#include "app/review/syntax_files.hpp"
#include "app/typed.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dispatch/service.hpp"
#include "lms/names.hpp"
#include "model/codec.hpp"
#include "similarity/comparison.hpp"
#include "similarity/passages.hpp"
#include "store/full/invitations.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

constexpr std::size_t most_stored_pairs = 10'000;

std::vector<std::string> texts_of(const std::vector<SourceFile>& files) {
  std::vector<std::string> texts(files.size());
  std::ranges::transform(files, texts.begin(),
                         [](const SourceFile& file) { return text_or_bytes(file.bytes); });
  return texts;
}

const similarity::Lexer& lexer_for(const Lexers& lexers, const Config& config,
                                   const Program& program) {
  const auto language = std::ranges::find(config.languages, program.language, &Language::id);
  if (language != config.languages.end()) return lexers.of(language->extensions.at(0));
  return lexers.of(fs::path(program.files.at(0).name).extension().string());
}

std::vector<std::string> starter_of(const Comparison& comparison, const std::string& problem) {
  const auto found = comparison.starters.find(problem);
  return found == comparison.starters.end() ? std::vector<std::string>() : found->second;
}

/// Links authors, whichever of their submissions a pair has. Common pairs have clusters of their
/// own.
void find_clusters(Comparison& comparison) {
  const std::size_t count = comparison.work.size();
  std::map<std::tuple<std::string, std::int64_t, bool>, std::size_t> firsts;
  std::vector<similarity::Pair> links;
  links.reserve(comparison.pairs.size());
  for (const SimilarPair& pair : comparison.pairs) {
    const auto author = [&](std::size_t index) {
      const ComparedWork& work = comparison.work.at(index);
      return firsts.try_emplace({work.problem, work.owner, work.earlier}, index).first->second +
             (pair.is_common ? count : 0);
    };
    links.push_back({author(pair.a), author(pair.b)});
  }
  comparison.clusters = similarity::clusters_of(links);
  std::vector<std::size_t> cluster_of(2 * count);
  for (std::size_t i = 0; i < comparison.clusters.size(); ++i) {
    for (std::size_t& member : comparison.clusters[i]) {
      cluster_of[member] = i;
      member %= count;
    }
  }
  for (std::size_t i = 0; i < links.size(); ++i)
    comparison.pairs[i].cluster = cluster_of[links[i].a];
}

/// Work is compared within its problem and its family of languages.
void find_pairs(const Config& config, Database* database, Comparison& comparison) {
  struct Part {
    std::vector<similarity::Source> sources;
    std::vector<std::size_t> indices;
  };
  const Lexers lexers;
  std::map<std::pair<std::string, const similarity::Lexer*>, Part> parts;
  for (std::size_t i = 0; i < comparison.work.size(); ++i) {
    const ComparedWork& work = comparison.work[i];
    const Program program =
        database != nullptr ? load_program(*database, work.submission) : work.program;
    Part& part = parts[{work.problem, &lexer_for(lexers, config, program)}];
    part.sources.push_back({texts_of(program.files), work.owner, work.earlier});
    part.indices.push_back(i);
  }
  for (const auto& [key, part] : parts) {
    const std::vector<similarity::Pair> found = similarity::compare(
        *key.second, part.sources, starter_of(comparison, key.first), comparison.least);
    const std::vector<std::size_t>& indices = part.indices;
    std::ranges::transform(found, std::back_inserter(comparison.pairs), [&](const auto& pair) {
      return SimilarPair{indices[pair.a], indices[pair.b], pair.similarity, pair.is_common,
                         pair.is_short};
    });
  }
  std::ranges::stable_sort(comparison.pairs, {}, [](const SimilarPair& pair) {
    return std::pair(pair.is_common, -pair.similarity);
  });
  find_clusters(comparison);
}

double least_of(const ComparisonSettings& settings) {
  const bool is_given = !trimmed(settings.least).empty();
  return typed_number(is_given ? settings.least : usual_least_similarity, "the least similarity", 0,
                      1);
}

std::string author_name(const lms::Identity& sender, bool has_namesake) {
  if (sender.id.empty() || !sender.login.empty()) return sender.login;
  return sender.name.empty() || has_namesake ? sender.shown() : sender.name;
}

void add_folder(const Caller& caller, const fs::path& folder, bool earlier,
                std::map<std::string, std::int64_t>& owners, Comparison& comparison) {
  lms::ClassWork found = read_class_sources(caller, folder);
  std::map<std::string, int> namesakes;
  for (const lms::Identity& sender : found.senders) ++namesakes[lms::caseless(sender.name)];
  std::ranges::transform(found.skipped, std::back_inserter(comparison.notes), [](const auto& one) {
    return harmless_line(fmt::format("Skipped {}: {}", one.path, one.reason));
  });
  if (found.work.empty()) throw InputError("{} holds no source to compare", folder.string());
  comparison.work.reserve(comparison.work.size() + found.work.size());
  for (lms::Work& work : found.work) {
    ComparedWork compared{.earlier = earlier};
    compared.author =
        harmless_line(author_name(work.sender, namesakes[lms::caseless(work.sender.name)] > 1));
    compared.owner =
        owners.try_emplace(lms::caseless(compared.author), std::ssize(owners)).first->second;
    if (earlier) compared.to = harmless_line(folder.string());
    compared.program = std::move(work.program);
    comparison.work.push_back(std::move(compared));
  }
}

/// Adds what could count under some due time, strike or rule: all that scored or is not yet graded,
/// and each author's last that compiles. Struck work stays, since it is the evidence.
void add_work(const Caller& caller, const std::string& problem, const std::vector<WorkEntry>& work,
              std::size_t first_earlier, Comparison& comparison) {
  const std::vector<std::int64_t> authors = author_keys(caller, work);
  const auto compiles = [&](std::size_t i) { return work[i].verdict != Verdict::compile_error; };
  const auto key_of = [&](std::size_t i) {
    return std::tuple(i >= first_earlier, authors[i], id_of(work[i].to));
  };
  std::map<std::tuple<bool, std::int64_t, EventId>, std::size_t> last;
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < work.size(); ++i) {
    std::size_t& known = last.try_emplace(key_of(i), i).first->second;
    if (compiles(i) || !compiles(known)) known = i;
  }
  for (std::size_t i = 0; i < work.size(); ++i) {
    const bool is_pending = work[i].verdict.value_or(Verdict::judge_error) == Verdict::judge_error;
    if (work[i].score > 0 || is_pending || last[key_of(i)] == i) chosen.push_back(i);
  }
  std::ranges::stable_sort(chosen, {}, key_of);
  for (const std::size_t i : chosen)
    comparison.work.push_back({problem, work[i].id, authors[i], i >= first_earlier});
}

std::vector<std::string> own_starter(const Caller& caller, const std::string& id) try {
  const auto problem = caller.catalog().problem(id);
  std::vector<SourceFile> files;
  for (const FilesByLanguage* given : {&problem->starters, &problem->task.drivers}) {
    for (const auto& some : *given)
      files.insert(files.end(), some.second.begin(), some.second.end());
  }
  return texts_of(files);
} catch (const NotFound&) {
  // The work for a problem that is gone can still be compared.
  return {};
}

/// All but the pairs, and the authors' names, which may change.
Comparison planned_comparison(const Caller& caller, const Scope& scope,
                              const ComparisonSettings& settings) {
  Comparison comparison{.least = least_of(settings)};
  if (!scope.event && !settings.earlier.empty()) {
    throw InputError("a problem as a whole has the work of every term already");
  }
  std::set<EventId> earlier;
  for (const std::string& name : settings.earlier) {
    const Scope other = staff_scope(caller, "", find_event(caller, name));
    const auto is_there = [&](const std::string& id) {
      return std::ranges::count(other.event_problems, id) > 0;
    };
    if (std::ranges::none_of(scope.problems(), is_there)) {
      throw InputError("{} and {} have no problem in common", name_of(scope.event),
                       name_of(other.event));
    }
    if (other.event != scope.event) earlier.insert(id_of(other.event));
  }
  for (const std::string& problem : scope.problems()) {
    std::vector<WorkEntry> work =
        list_work(caller.database(), problem,
                  scope.event ? std::optional(scope.event->id) : std::nullopt, true);
    const std::size_t first_earlier = work.size();
    for (const EventId event : earlier) {
      std::ranges::move(list_work(caller.database(), problem, event, true),
                        std::back_inserter(work));
    }
    add_work(caller, problem, work, first_earlier, comparison);
    std::vector<std::string>& starter = comparison.starters[problem] = own_starter(caller, problem);
    std::ranges::move(texts_of(settings.starter), std::back_inserter(starter));
  }
  return comparison;
}

/// Drops the pairs of work that is gone, or from an event that the caller is not staff of, and
/// those of former partners.
void name_authors(const Caller& caller, Comparison& comparison) {
  std::map<SubmissionId, std::pair<WorkEntry, int>> entries;
  std::map<EventId, bool> visible;
  for (const auto& known : comparison.starters) {
    std::map<EventId, std::vector<WorkEntry>> by_event;
    for (WorkEntry& entry : list_work(caller.database(), known.first, {}, true))
      by_event[id_of(entry.to)].push_back(std::move(entry));
    for (const auto& [event, all] : by_event) {
      const std::vector<std::int64_t> authors = author_keys(caller, all);
      std::map<std::int64_t, int> unstruck;
      for (std::size_t i = 0; i < all.size(); ++i) unstruck[authors[i]] += all[i].struck ? 0 : 1;
      for (std::size_t i = 0; i < all.size(); ++i)
        entries[all[i].id] = {all[i], unstruck[authors[i]]};
    }
  }
  for (ComparedWork& work : comparison.work) {
    const auto& [entry, unstruck] = entries[work.submission];
    const auto [event, is_new] = visible.try_emplace(id_of(entry.to));
    if (is_new)
      event->second =
          is_admin(caller.actor) || (entry.to && capabilities(caller, *entry.to).see_work);
    if (!event->second) continue;
    work.author = entry.user;
    work.struck = entry.struck;
    work.unstruck = unstruck;
    if (entry.to) work.to = entry.to->name;
  }
  const std::size_t dropped = std::erase_if(comparison.pairs, [&](const SimilarPair& pair) {
    return comparison.work.at(pair.a).author.empty() || comparison.work.at(pair.b).author.empty();
  });
  std::map<EventId, std::set<std::pair<PersonId, PersonId>>> parted;
  for (const auto& known : visible)
    parted[known.first] = load_former_partners(caller.database(), known.first);
  std::erase_if(comparison.pairs, [&](const SimilarPair& pair) {
    const WorkEntry& a = entries[comparison.work.at(pair.a).submission].first;
    const WorkEntry& b = entries[comparison.work.at(pair.b).submission].first;
    return parted[id_of(a.to)].contains({a.person, b.person}) ||
           parted[id_of(b.to)].contains({a.person, b.person});
  });
  find_clusters(comparison);
  if (dropped == 0) return;
  comparison.notes.push_back(
      fmt::format("{} left out: the work is deleted, or from a course that is not yours.",
                  counted(dropped, "pair")));
}

std::string run_comparison(const ClaimedJob& claimed, const JobMeans& means) {
  auto comparison = unpack<Comparison>(claimed.job.subject.options);
  Database database(means.judge.config.database_file(), means.judge.clock);
  find_pairs(means.judge.config, &database, comparison);
  if (comparison.pairs.size() > most_stored_pairs) {
    comparison.notes.push_back(fmt::format("Of {} pairs, the {} most alike are kept.",
                                           comparison.pairs.size(), most_stored_pairs));
    comparison.pairs.resize(most_stored_pairs);
    find_clusters(comparison);
  }
  return pack(comparison);
}

Record accept_comparison(const JobResult& result) {
  return [id = result.claimed.job.id, packed = std::string(result.packed)](Database& database) {
    end_review(database, id, "", packed);
  };
}

Record give_up_comparison(const Job& job, const std::string& cause, Timestamp /*now*/) {
  return [id = job.id, cause](Database& database) { end_review(database, id, cause, ""); };
}

const JobKind comparison_kind{.name = comparison_kind_name,
                              .needs = JobKind::Needs::nothing,
                              .run = run_comparison,
                              .accept = accept_comparison,
                              .give_up = give_up_comparison,
                              .durability = Durability::lazy};

MarkedSource as_text(Program program) {
  for (SourceFile& file : program.files) file.bytes = text_or_bytes(file.bytes);
  return {std::move(program.files)};
}

}  // namespace

Comparison compare_folder(const Caller& caller, const fs::path& folder,
                          const ComparisonSettings& settings) {
  require_operator(caller.actor);
  Comparison comparison{.least = least_of(settings)};
  comparison.starters[""] = texts_of(settings.starter);
  std::map<std::string, std::int64_t> owners;
  add_folder(caller, folder, false, owners, comparison);
  for (const std::string& other : settings.earlier) {
    add_folder(caller, other, true, owners, comparison);
  }
  find_pairs(caller.config(), nullptr, comparison);
  return comparison;
}

Comparison compare_here(const Caller& caller, const Scope& scope,
                        const ComparisonSettings& settings) {
  Comparison comparison = planned_comparison(caller, scope, settings);
  find_pairs(caller.config(), &caller.database(), comparison);
  name_authors(caller, comparison);
  return comparison;
}

JobId queue_comparison(const Caller& caller, const Scope& scope,
                       const ComparisonSettings& settings) {
  const Comparison planned = planned_comparison(caller, scope, settings);
  NewJob job{std::string(comparison_kind_name), Priority::upkeep, require_user(caller.actor).id};
  job.subject.problem = scope.problem;
  job.subject.options = pack(planned);
  Review review{.problem = scope.problem, .event = scope.event};
  review.title = fmt::format("{}, from {}", counted(planned.work.size(), "source"), planned.least);
  return start_review(caller.database(), job, review);
}

void enable_comparisons(Backend& backend) {
  backend.service().dispatcher.add_kind(comparison_kind);
}

Comparison comparison_of(const Caller& caller, const Review& review) {
  if (!review.has_result()) throw NotFound("that comparison has no result");
  auto comparison = unpack<Comparison>(review.result);
  name_authors(caller, comparison);
  return comparison;
}

std::vector<bool> clusters_with(const Caller& caller, const Comparison& comparison,
                                const std::vector<PersonId>& people) {
  std::set<std::string> users;
  for (const PersonId person : people) users.insert(load_user(caller.database(), person).name);
  std::vector<bool> wanted(comparison.clusters.size());
  for (const SimilarPair& pair : comparison.pairs) {
    if (users.contains(comparison.work.at(pair.a).author) ||
        users.contains(comparison.work.at(pair.b).author))
      wanted.at(pair.cluster) = true;
  }
  return wanted;
}

void keep_clusters(Comparison& comparison, const std::vector<bool>& wanted) {
  std::erase_if(comparison.pairs,
                [&](const SimilarPair& pair) { return !wanted.at(pair.cluster); });
  find_clusters(comparison);
}

std::vector<SideBySide> side_by_side(const Caller& caller, const Comparison& comparison,
                                     std::size_t first, std::size_t count) {
  const Lexers lexers;
  const auto program_of = [&](std::size_t index) {
    const ComparedWork& work = comparison.work.at(index);
    return work.submission != 0 ? load_program(caller.database(), work.submission) : work.program;
  };
  std::vector<SideBySide> all;
  for (std::size_t i = first; i < comparison.pairs.size() && i - first < count; ++i) {
    const SimilarPair& pair = comparison.pairs[i];
    const Program a = program_of(pair.a);
    const Program b = program_of(pair.b);
    SideBySide& both = all.emplace_back();
    both.a = as_text(a);
    both.b = as_text(b);
    for (const similarity::Passage& passage : similarity::shared_passages(
             lexer_for(lexers, caller.config(), a), texts_of(a.files), texts_of(b.files),
             starter_of(comparison, comparison.work[pair.a].problem))) {
      both.a.passages.push_back({passage.a.file, passage.a.first, passage.a.last});
      both.b.passages.push_back({passage.b.file, passage.b.first, passage.b.last});
    }
  }
  return all;
}

}  // namespace grader::app
