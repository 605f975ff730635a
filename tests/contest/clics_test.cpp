#include <map>
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "clics/feed.hpp"
#include "clics/reader.hpp"
#include "random_contest.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

clics::Source source_for(const ContestRecord& record, bool jury) {
  const Participation reader{record.contest, jury};
  const Timestamp now(24h);
  return {shared(record), reader, jury ? BoardView{} : reader.public_view(now), now};
}

clics::ForeignContest read_feed_text(const std::string& text) {
  const TempFolder folder;
  write_file(folder / "feed", text);
  clics::Collections collections;
  collections.read_feed(folder / "feed");
  return clics::read_contest(collections, {});
}

std::vector<std::string> standings_of(const ContestRecord& record) {
  std::vector<std::string> lines;
  const Board board = rank_teams(shared(record));
  lines.reserve(board.rows.size());
  for (const BoardRow& row : board.rows) {
    lines.push_back(
        fmt::format("{} {} {} {}", row.rank, board.team_of(row).name, row.solved, row.penalty));
  }
  return lines;
}

TEST(ClicsFeed, WhatAReaderWasToldInStepsRanksAsTheContestDoes) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    ContestRecord record = random_contest(random, Rules::icpc);
    // CLICS has no extension for one team.
    for (Team& team : record.teams) team.extension = {};
    clics::Feed feed;
    std::string told = feed.news(source_for(record, true));
    for (int round = 0; round < 3; ++round) {
      const std::string token = std::to_string(record.revision++);
      for (ContestAttempt& attempt : record.attempts) {
        if (up_to(random, 3) > 0) continue;
        const auto verdict = attempt.verdict;
        judge_at_random(random, attempt);
        if (!attempt.verdict) attempt.verdict = verdict;
        attempt.struck = attempt.struck || up_to(random, 4) == 0;
        attempt.revision = record.revision;
      }
      if (round == 1) {
        feed = {};
        ASSERT_TRUE(feed.resume(source_for(record, true), token));
      }
      told += feed.news(source_for(record, true));
    }
    EXPECT_EQ(feed.news(source_for(record, true)), "");
    EXPECT_EQ(standings_of(read_feed_text(told).record), standings_of(record)) << seed;
  }
}

TEST(ClicsFeed, ThePublicOneIsTheSameWhateverTheFrozenVerdictsAre) {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    ContestRecord record = random_contest(random, seed % 2 == 0 ? Rules::icpc : Rules::ioi);
    clics::Feed feed;
    const std::string first = feed.news(source_for(record, false));
    for (ContestAttempt& attempt : record.attempts) {
      if (attempt.time >= 7min) judge_at_random(random, attempt);
    }
    ++record.revision;
    EXPECT_EQ(feed.news(source_for(record, false)), "");
    EXPECT_EQ(clics::Feed().news(source_for(record, false)), first);
    EXPECT_FALSE(clics::Feed().resume(source_for(record, false), "0"));
  }
}

const std::string old_feed = R"feed(
{"type":"contests","id":"e1","op":"create","data":{"id":"old","name":"Old","start_time":"2020-01-01T10:00:00+01","duration":"5:00:00","penalty_time":10}}
{"type":"judgement-types","id":"e2","op":"create","data":{"id":"CE","solved":false,"penalty":true}}
{"type":"judgement-types","id":"e3","op":"create","data":{"id":"WA","solved":false,"penalty":false}}
{"type":"problems","id":"e4","op":"create","data":{"id":"p","label":"A","name":"P"}}
{"type":"groups","id":"e5","op":"create","data":{"id":"jury","hidden":true}}
{"type":"teams","id":"e6","op":"create","data":{"id":"1","name":"Twins"}}
{"type":"teams","id":"e7","op":"create","data":{"id":"2","name":"Twins"}}
{"type":"teams","id":"e8","op":"create","data":{"id":"3","name":"Judges","group_ids":["jury"]}}
{"type":"teams","id":"e9","op":"create","data":{"id":"4","name":"Gone"}}
{"type":"teams","id":"e10","op":"delete","data":{"id":"4"}}
{"type":"submissions","id":"e11","op":"create","data":{"id":"s1","team_id":"2","problem_id":"p","contest_time":"0:01:00"}}
{"type":"submissions","id":"e12","op":"create","data":{"id":"s2","team_id":"2","problem_id":"p","contest_time":"0:02:00"}}
{"type":"submissions","id":"e13","op":"create","data":{"id":"s3","team_id":"2","problem_id":"p","contest_time":"0:03:59.999"}}
{"type":"judgements","id":"e14","op":"create","data":{"id":"j1","submission_id":"s1","judgement_type_id":"CE"}}
{"type":"judgements","id":"e15","op":"create","data":{"id":"j2","submission_id":"s2","judgement_type_id":"WA"}}
{"type":"judgements","id":"e16","op":"create","data":{"id":"j3","submission_id":"s3","judgement_type_id":"WA"}}
{"type":"judgements","id":"e17","op":"create","data":{"id":"j4","submission_id":"s3","judgement_type_id":"AC"}}
)feed";

TEST(ClicsReader, AnOldFeedKeepsItsOwnPenaltiesDeletionsAndRejudges) {
  const clics::ForeignContest read = read_feed_text(old_feed);
  EXPECT_THAT(standings_of(read.record), ElementsAre("1 Twins (2) 1 13", "2 Twins (1) 0 0"));
  EXPECT_THAT(read.notes, ElementsAre("Left out 1 hidden team."));
  EXPECT_EQ(format_timestamp(read.record.contest.start), "2020-01-01T09:00:00Z");
}

TEST(ClicsReader, OnlyTheMainScoreboardsGroupIsRankedAndSimplifiedVerdictsCount) {
  const clics::ForeignContest read = read_feed_text(R"feed(
{"type":"contest","data":{"id":"new","start_time":"2026-01-01T10:00:00Z","duration":"2:00:00","penalty_time":"0:20:00","main_scoreboard_group_id":"main"}}
{"type":"judgement-types","data":[{"id":"YES","solved":true},{"id":"NO","solved":false,"penalty":true},{"id":"FREE","solved":false,"penalty":false}]}
{"type":"problems","data":[{"id":"p","label":"A"}]}
{"type":"teams","data":[{"id":"1","name":"Owls","group_ids":["north","main"]},{"id":"2","name":"Testers","group_ids":["north"]},{"id":"3","name":"Loners"}]}
{"type":"submissions","data":[{"id":"a","team_id":"2","problem_id":"p","contest_time":"0:01:00"},{"id":"b","team_id":"1","problem_id":"p","contest_time":"0:02:00"},{"id":"c","team_id":"1","problem_id":"p","contest_time":"0:03:00"},{"id":"d","team_id":"1","problem_id":"p","contest_time":"0:04:00"},{"id":"e","team_id":null,"problem_id":"p","contest_time":"0:00:30"}]}
{"type":"judgements","data":[{"id":"a","submission_id":"a","judgement_type_id":"YES"},{"id":"b","submission_id":"b","simplified_judgement_type_id":"NO"},{"id":"c","submission_id":"c","judgement_type_id":"FREE","simplified_judgement_type_id":"NO"},{"id":"d","submission_id":"d","judgement_type_id":null,"simplified_judgement_type_id":"YES"}]}
)feed");
  EXPECT_THAT(standings_of(read.record), ElementsAre("1 Owls 1 24"));
  EXPECT_THAT(read.notes, ElementsAre(HasSubstr("2 teams outside"), HasSubstr("2 submissions")));
}

TEST(ClicsFeed, ADisqualifiedTeamIsTakenBackFromAReaderWithItsSubmissions) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    ContestRecord record = random_contest(random, Rules::icpc);
    for (Team& team : record.teams) team.extension = {};
    clics::Feed feed;
    std::string told = feed.news(source_for(record, true));
    record.teams.front().disqualified = true;
    told += feed.news(source_for(record, true));
    std::vector<std::string> ranked = standings_of(record);
    std::erase_if(ranked, [](const std::string& line) { return line.starts_with("0 "); });
    const clics::ForeignContest read = read_feed_text(told);
    EXPECT_EQ(standings_of(read.record), ranked) << seed;
    EXPECT_THAT(read.notes, ::testing::Each(::testing::Not(HasSubstr("Left out")))) << seed;
  }
}

TEST(ClicsReader, AScoredContestIsRefusedIfEqualWeightsWouldChangeItsRanks) {
  const std::string feed = R"feed(
{"type":"contest","data":{"id":"c","start_time":"2026-01-01T10:00:00Z","duration":"2:00:00","scoreboard_type":"score"}}
{"type":"problems","data":[{"id":"p","label":"A","max_score":10},{"id":"q","label":"B","max_score":200}]}
{"type":"teams","data":[{"id":"1","name":"Owls"},{"id":"2","name":"Rooks"}]}
{"type":"submissions","data":[{"id":"a","team_id":"1","problem_id":"p","contest_time":"0:01:00"},{"id":"b","team_id":"2","problem_id":"q","contest_time":"0:02:00"}]}
{"type":"judgements","data":[{"id":"a","submission_id":"a","judgement_type_id":"WA","score":5},{"id":"b","submission_id":"b","judgement_type_id":"WA","score":POINTS}]}
)feed";
  EXPECT_THAT(standings_of(read_feed_text(replaced(feed, "POINTS", "150")).record),
              ElementsAre(HasSubstr("1 Rooks"), HasSubstr("2 Owls")));
  EXPECT_THAT([&] { read_feed_text(replaced(feed, "POINTS", "50")); },
              ::testing::ThrowsMessage<InputError>(HasSubstr("would change its teams' ranks")));
}

TEST(ClicsReader, AFeedAsWindowsSavesItReadsTheSame) {
  std::string wide = "\xFF\xFE";
  for (const char letter : replaced(old_feed, "\n", "\r\n")) wide += {letter, '\0'};
  EXPECT_EQ(standings_of(read_feed_text(wide).record),
            standings_of(read_feed_text(old_feed).record));
}

TEST(ClicsReader, NamesWhatIsWrong) {
  const auto refusal = [](const std::string& text) {
    return refusal_of([&] { read_feed_text(text); });
  };
  EXPECT_THAT(refusal(old_feed.substr(0, old_feed.size() - 20)), HasSubstr("feed:18: "));
  EXPECT_THAT(refusal("<contest/>"), HasSubstr("no event of a CLICS feed"));
  EXPECT_THAT(refusal(""), HasSubstr("no contest"));
  EXPECT_THAT(refusal(replaced(old_feed, "5:00:00", "five")), HasSubstr("duration"));
  EXPECT_THAT(refusal(replaced(old_feed, "0:02:00", "2")), HasSubstr("submission s2"));
}

TEST(ClicsImport, ALineThatIsTooLongDeepOrFullIsRefusedUnparsed) {
  const auto refusal = [](const std::string& data) {
    return refusal_of([&] { read_feed_text("\n{\"type\": \"teams\", \"data\": " + data); });
  };
  EXPECT_EQ(refusal(std::string(16 * mib, '[')), "feed:2: an event may have at most 16 MiB");
  EXPECT_THAT(refusal(std::string(32, '[')), HasSubstr("more than 32 levels deep"));
  EXPECT_THAT(refusal("[" + std::string(1'000'000, ',')), HasSubstr("more than 1000000 values"));
}

}  // namespace
}  // namespace grader::testing
