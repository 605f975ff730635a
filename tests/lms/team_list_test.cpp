#include "lms/team_list.hpp"

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string teams_read_from(const std::string& text) {
  std::vector<std::string> lines;
  for (const auto& [users, team] : lms::read_team_list(text).teams)
    lines.push_back((team ? *team + ": " : "") + join(users, "+"));
  return join(lines, " / ");
}

TEST(TeamList, EachWayToWriteItGivesTheSameTeams) {
  for (const char* text : {
           "Owls: cy, di\n\nRooks: ada\n",
           "Teams\nOwls: cy; di\nRooks: ada",
           "```csv\nTeam,Members\nOwls,cy,di\nRooks,ada\n```\n",
           "Team\nOwls,cy,di\nRooks,ada",
           "Team,Member 1,Member 2\nOwls,cy,di\nRooks,ada,\n",
           "Team,Members\nOwls,cy,di\nRooks,ada",
           "Team, Members\nOwls,\"cy, di\"\nRooks, ada",
           "Name,Member 1,Member 2\nOwls,cy,di\nRooks,ada",
           "Team\tMembers\t\tSchool\nOwls\tcy\tdi\tNorth\nRooks\tada\t\tSouth",
           "Owls\tcy\tdi\nRooks\tada\t\n",
           ("\xEF\xBB\xBFSpring cup;;\r\n;;\r\nMannschaft;Mitglied 1;Mitglied 2\r\nOwls;cy;di\r\n"
            "Rooks;ada;\r\n;;\r\n2 teams;;\r\n"),
           "Name,Username,Team name\nCy Young,cy,Owls\nAda King,ada,Rooks\nDi Wu,di,owls",
           ("Team,Coach,Member 1 name,Member 1 login,Member 2 name,Member 2 login\n"
            "Owls,june,Cy Young,cy,Di Wu,di\nRooks,june,Ada King,ada,,"),
       }) {
    EXPECT_EQ(teams_read_from(text), "Owls: cy+di / Rooks: ada") << text;
  }
}

TEST(TeamList, PeopleAloneAndNamesThatLookLikeHeadings) {
  EXPECT_EQ(teams_read_from("ada\nRe: Owls: cy\nbob"), "ada / Re: Owls: cy / bob");
  EXPECT_EQ(teams_read_from("Username,School\nada,North\nbob,South"), "ada / bob");
  EXPECT_EQ(teams_read_from("Team,Member 1,Member 2\n,ada,\nOwls,cy,di"), "ada / Owls: cy+di");
  EXPECT_EQ(teams_read_from("Team 1\tuser1\tuser2"), "Team 1: user1+user2");
  EXPECT_EQ(teams_read_from("user1\nuser2"), "user1 / user2");
  EXPECT_EQ(teams_read_from("Team,Name\nOwls,\"Young, Cy\""), "Owls: Young, Cy");
}

TEST(TeamList, SaysWhatItLeftOut) {
  EXPECT_THAT(lms::read_team_list("Spring cup\nTeam,School,Members\nOwls,North,cy").notes,
              ElementsAre("Row 1 is passed over: Spring cup", "Columns not read: School."));
  EXPECT_THAT(lms::read_team_list("Team,Username\nOwls,cy\nOwls.,di").notes,
              ElementsAre(HasSubstr("are taken as two teams")));
}

TEST(TeamList, WhatIsAmbiguousIsRefusedWithItsRow) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"ada\nOwls,cy,di", "row 2 could be a team, or people who compete alone"},
           {"Team,Username\nOwls,cy\n,di", "row 3 names no team"},
           {"Team,Member 1,Member 2\n,cy,di", "row 2 has several people"},
           {"Team,Member 1,Member 2\nOwls,,", "row 2 names no members"},
           {"Team,Member 1\nOwls, Inc.,cy", "row 2 has more cells"},
           {"Team,First name,Last name\nOwls,Cy,Young", "no heading in row 1 says who"},
           {"No.\tTeam\tFirst name\tLast name\n1\tOwls\tCy\tYoung", "no heading in row 1 says who"},
           {"Owls: cy, di\nowls: ada, bob", "rows 1 and 2 both hold a team"},
           {"Owls: cy, di\nRooks: Cy", "rows 1 and 2 both hold \"Cy\""},
           {"Team,Members\nOwls,\"cy\nRooks,ada", "row 2 opens a quote"},
           {"Team,Members\n", "no teams"},
           {"PK\x03\x04", "workbook"},
           {std::string(5'000'000, 'a'), "at most 4 MiB"}}) {
    const std::string& list = text;
    EXPECT_THAT(refusal_of([&] { lms::read_team_list(list); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace grader::testing
