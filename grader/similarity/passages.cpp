#include "similarity/passages.hpp"

#include <algorithm>
#include <queue>
#include <tuple>
#include <unordered_map>

#include "similarity/features.hpp"

namespace grader::similarity {
namespace {

constexpr std::size_t shortest_passage = 7;
/// These bound the work on code that repeats itself.
constexpr std::size_t most_starts = 32;
constexpr std::size_t most_matches = 500'000;
constexpr std::size_t longest_passage = 1000;

/// The tokens of one source, and those that no passage may take.
struct Side {
  Side(const Tokens& its_tokens, const std::vector<Feature>& given)
      : tokens(its_tokens), shapes(tokens.size()), room(tokens.size()) {
    std::ranges::transform(tokens, shapes.begin(), shape_of);
    for (std::size_t at = tokens.size(); at-- > 0;) {
      const bool goes_on = at + 1 < tokens.size() && tokens[at + 1].file == tokens[at].file;
      room[at] = goes_on ? std::min(room[at + 1] + 1, longest_passage) : 1;
    }
    for (std::size_t first = 0, end = 0; first < tokens.size() && !given.empty(); first = end) {
      bool all_given = true;
      for (; end < tokens.size() && (end == first || !tokens[end].starts_statement); ++end) {
        all_given = all_given && std::ranges::binary_search(given, run_at(tokens, end));
      }
      if (all_given) take(first, end - first);
    }
  }

  Hash start_at(std::size_t first) const {
    Hash hash = 1;
    for (std::size_t at = first; at < first + shortest_passage; ++at)
      hash = mixed(hash, shapes[at]);
    return hash;
  }

  Lines take(std::size_t first, std::size_t length) {
    for (std::size_t at = first; at < first + length; ++at) room[at] = 0;
    for (std::size_t back = 1; back <= first && room[first - back] > back; ++back)
      room[first - back] = back;
    return {tokens[first].file, tokens[first].line, tokens[first + length - 1].line};
  }

  const Tokens& tokens;
  std::vector<Hash> shapes;
  /// How long a passage from each token could be: up to one that is taken, or the end of its file.
  std::vector<std::size_t> room;
};

struct Match {
  std::size_t length = 0;
  std::size_t a = 0;
  std::size_t b = 0;

  bool operator<(const Match& other) const {
    return std::tie(length, other.a, other.b) < std::tie(other.length, a, b);
  }
};

/// How much of the match is still free, without a last statement that has barely begun.
std::size_t free_length(const Side& a, const Side& b, const Match& match) {
  const std::size_t length = std::min({match.length, a.room[match.a], b.room[match.b]});
  const std::size_t end = match.a + length;
  for (std::size_t back = 0; back <= std::min(length, shortest_passage - 1); ++back) {
    if (end == a.tokens.size() || a.tokens[end - back].starts_statement) return length - back;
  }
  return length;
}

Match match_at(const Side& a, const Side& b, std::size_t in_a, std::size_t in_b) {
  const Hash* const one = &a.shapes[in_a];
  const Hash* const other = &b.shapes[in_b];
  const std::size_t room = std::min(a.room[in_a], b.room[in_b]);
  // Whole blocks are compared many times more quickly.
  constexpr std::size_t block = 32;
  std::size_t length = 0;
  while (length + block <= room && std::equal(one + length, one + length + block, other + length))
    length += block;
  while (length < room && one[length] == other[length]) ++length;
  return {free_length(a, b, {length, in_a, in_b}), in_a, in_b};
}

struct Tiling {
  std::vector<Passage> passages;
  std::size_t length = 0;
};

/// The longest matches first, each from the start of a statement.
Tiling tile(Side a, Side b) {
  std::unordered_map<Hash, std::vector<std::size_t>> starts;
  for (std::size_t at = 0; at + shortest_passage <= b.tokens.size(); ++at) {
    if (b.tokens[at].starts_statement) starts[b.start_at(at)].push_back(at);
  }
  const std::size_t tried =
      std::clamp<std::size_t>(most_matches / (a.tokens.size() + 1), 2, most_starts);
  std::priority_queue<Match> matches;
  for (std::size_t at = 0; at + shortest_passage <= a.tokens.size(); ++at) {
    if (!a.tokens[at].starts_statement) continue;
    const std::vector<std::size_t>& others = starts[a.start_at(at)];
    // Of very many, those at about the same place.
    const auto near =
        static_cast<std::size_t>(std::ranges::lower_bound(others, at) - others.begin());
    const std::size_t first = near - std::min(near, tried / 2);
    for (std::size_t i = first; i < std::min(others.size(), first + tried); ++i) {
      matches.push(match_at(a, b, at, others[i]));
    }
  }
  Tiling tiling;
  while (!matches.empty() && matches.top().length >= shortest_passage) {
    const Match match = matches.top();
    matches.pop();
    const std::size_t length = free_length(a, b, match);
    if (length < match.length) {
      if (length >= shortest_passage) matches.push({length, match.a, match.b});
      continue;
    }
    tiling.passages.push_back({a.take(match.a, length), b.take(match.b, length)});
    tiling.length += length;
  }
  return tiling;
}

}  // namespace

std::vector<Passage> shared_passages(const Lexer& lexer, const std::vector<std::string>& a,
                                     const std::vector<std::string>& b,
                                     const std::vector<std::string>& starter) {
  const std::vector<Feature> given = features_of(readings_of(lexer, starter).whole);
  const Readings one = readings_of(lexer, a);
  const Readings other = readings_of(lexer, b);
  Tiling whole = tile({one.whole, given}, {other.whole, given});
  Tiling live = tile({one.live, given}, {other.live, given});
  std::vector<Passage> passages = std::move((live.length > whole.length ? live : whole).passages);
  std::ranges::sort(passages, {},
                    [](const Passage& it) { return std::pair(it.a.file, it.a.first); });
  return passages;
}

}  // namespace grader::similarity
