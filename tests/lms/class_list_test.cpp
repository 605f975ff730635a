#include "lms/class_list.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "lms/sheet.hpp"
#include "support/refusal.hpp"

namespace grader::lms {
namespace {

using namespace std::string_literals;

std::vector<std::string> class_names(const std::string& bytes, const std::string& column = "",
                                     const std::string& encoding = "") {
  const ClassList list = read_class_list(bytes, "3b.csv", {column, encoding});
  std::vector<std::string> names(list.people.size());
  std::ranges::transform(list.people, names.begin(), &ListedPerson::user_name);
  return names;
}

std::string rows_passed_over(const std::string& bytes) {
  std::string rows;
  for (const PassedRow& row : read_class_list(bytes, "3b.csv").passed_over) {
    rows += fmt::format("{} {}; ", row.row, row.reason);
  }
  return rows;
}

Identity first_listed(const std::string& bytes) {
  const ListedPerson person = read_class_list(bytes, "3b.csv").people.at(0);
  return {person.name, person.login, person.id, person.email};
}

std::string class_refusal(const std::string& bytes, const std::string& column = "") {
  return testing::refusal_of([&] { class_names(bytes, column); });
}

TEST(ClassList, ReadsTheSameNamesFromEachWayOfSavingThem) {
  for (const std::string& list : {
           "Ada King\nJosé Ruiz"s,
           "\xEF\xBB\xBFName\r\n Ada  King \r\n\r\nJosé\u00a0Ruiz\r\n"s,
           "id,Full name,mail\n1,Ada King,a@b\n2,\"José Ruiz\",\n"s,
           "sep=;\nNr.;Name;Vorname\r1;King;Ada\r2;Ruiz;Jos\xe9\r"s,
           "Last name\tFirst name\tGrade\nKing\tAda\t1,5\nRuiz\tJosé\t2,0\n"s,
           "Students,\nClass 3b,\n,\nname,year\nAda King,9\nname,year\nJosé Ruiz,9\nTotal,2\n"s,
           ",,\n,Name,Year\n,Ada King,9\n,José Ruiz,9\n,,\nExported: today,,\n"s,
           "Name,First name\nAda King,Ada\nJosé Ruiz,José\n"s,
           "name,note\nAda King,\"two\nlines\"\nJosé Ruiz,\n"s,
           "```csv\nname,year\nAda King,9\nJosé Ruiz,9\n```\n"s,
           ",Ada King,\n,José Ruiz,\n"s,
           "Classe 2nde B;\nNOM;PRÉNOM\nKing;Ada\nRuiz;José\n"s,
           "Class 10F;;\nAda King;;\nJosé Ruiz;;\n"s,
           "No;Last name;First name\n1;King;Ada\n2;Ruiz;José\n;;\n2 students;;\n"s,
           "Name\nAda King\nJosé Ruiz\n2 students\n"s,
       }) {
    EXPECT_THAT(class_names(list), ::testing::ElementsAre("Ada King", "José Ruiz")) << list;
  }
}

TEST(ClassList, PrefersAUserNameAndTakesAChosenColumn) {
  const std::string list = "Name,Username,Pupil no\nAda King,ada,007\n";
  EXPECT_THAT(class_names(list), ::testing::ElementsAre("ada"));
  EXPECT_THAT(class_names(list, "pupil NO"), ::testing::ElementsAre("007"));
  EXPECT_THAT(class_names("1;ada\n2;bob\n", "2"), ::testing::ElementsAre("ada", "bob"));
  EXPECT_THAT(class_names("Name\nKing, Ada\n"), ::testing::ElementsAre("King, Ada"));
}

TEST(ClassList, IsReadInTheEncodingThatIsGiven) {
  const std::string list = "Name\nCl\x8Ement\n";
  EXPECT_THAT(class_names(list, "", "macintosh"), ::testing::ElementsAre("Clément"));
  EXPECT_THAT(testing::refusal_of([&] { class_names(list, "", "utf-8"); }),
              ::testing::HasSubstr("row 2 has a letter that cannot be read"));
}

TEST(ClassList, SaysWhichEncodingItTook) {
  const ClassList list = read_class_list(
      "Class 10B \x96 2026;\nLast name;First name\nRobin;Cl\xE9ment\nSmith;Ada\nJones;Bob\n",
      "3b.csv");
  EXPECT_EQ(list.encoding, "windows-1252");
  EXPECT_EQ(list.people.at(0).name, "Clément Robin");
}

TEST(ClassList, ListsEveryRowThatItPassesOver) {
  EXPECT_EQ(
      rows_passed_over("Class 3b;\nName;Mail\nAda;a@x\nName;Mail\nAda;a@x\nTotal;\n;\nBy: me;\n"),
      "1 a title; 4 the headings again; 5 the same person as row 3; 6 a total; 8 a remark; ");
  EXPECT_EQ(rows_passed_over("Class 10F\nAda King\nBo Li\n2 students\n"),
            "1 a title; 4 a footer; ");
}

TEST(ClassList, KeepsPeopleWhoLookLikeTotalsOrTitles) {
  using ::testing::ElementsAre;
  EXPECT_THAT(class_names("Last name;First name\nSum;Kevin\nMean;Sokha\nMean;4,5\n"),
              ElementsAre("Kevin Sum", "Sokha Mean"));
  EXPECT_THAT(class_names("Team 1\nTeam 2\nTeam 3\n"), ElementsAre("Team 1", "Team 2", "Team 3"));
  EXPECT_THAT(class_names("Wei Zhang\nWei Zhang 2\n"), ElementsAre("Wei Zhang", "Wei Zhang 2"));
}

TEST(ClassList, ReadsEachPlatformsExport) {
  const Identity from_moodle{"Ada King", "", "4711", "ada@x.org"};
  for (const char* list : {
           "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n"
           "Participant 4711,Ada King,ada@x.org,Submitted,,100.00\n",
           "Identifiant,Nom complet,Adresse de courriel,Statut,Note,Note "
           "maximale,Modifiable,Remis,Noté\n"
           "Participant4711,Ada King,ada@x.org,Remis,,\"20,00\",Oui,-,-\n",
           "First name,Last name,ID number,Email address,Groups\nAda,King,4711,ada@x.org,\n",
       }) {
    EXPECT_EQ(first_listed(list), from_moodle) << list;
  }
  const std::string canvas =
      "Student,ID,SIS User ID,SIS Login ID,Section,Loops (9)\n,,,,,Manual Posting\n"
      "    Points Possible,,,,,10\n\"King, Ada\",1,S7,aking,A,\n\"Student, Test\",2,,f00,A,\n";
  EXPECT_EQ(rows_passed_over("Loops (9),Section,ID,Student\n10,,,Points Possible\n,A,1,Ada\n"),
            "2 a total; ");
  EXPECT_EQ(first_listed(canvas), (Identity{"Ada King", "aking", "1", ""}));
  EXPECT_EQ(rows_passed_over(canvas), "2 no student's row; 3 a total; 5 Canvas's test student; ");
  EXPECT_EQ(first_listed("Last Name\tFirst Name\tUsername\tStudent ID\nKing\tAda\taking\t007\n"),
            (Identity{"Ada King", "aking", "007", ""}));
  EXPECT_EQ(first_listed("OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n"
                         "#007,#aking,King,Ada,ada@x.org,#\n"),
            (Identity{"Ada King", "aking", "007", "ada@x.org"}));
}

TEST(ClassList, TakesForAnIdentityOnlyWhatTellsPeopleApart) {
  EXPECT_EQ(class_names("Name,ID\nWei Zhang,1\nWei Zhang,2\n").size(), 2);
  EXPECT_EQ(first_listed("Name,ID\nAda,1\nBob,2\n").id, "");
  EXPECT_EQ(first_listed("Name,Email\nAda Li,mum@x.org\nBob Li,mum@x.org\n").email, "");
}

TEST(ClassList, RefusesWhatItWouldHaveToGuess) {
  using ::testing::HasSubstr;
  EXPECT_THAT(class_refusal("1,ada\n2,bob\n"), HasSubstr("3b.csv: row 1 has several cells"));
  EXPECT_THAT(class_refusal("name\nAda\n\nada\n"), HasSubstr("rows 2 and 4 both hold \"ada\""));
  EXPECT_THAT(class_refusal("id,name\n1,ada\n2,\n"), HasSubstr("row 3 has no name in column 2"));
  EXPECT_THAT(class_refusal("name,year\nKing, Ada,9\n"), HasSubstr("row 2 has more cells"));
  EXPECT_THAT(class_refusal("name\n\"ada\nbob\n"), HasSubstr("row 2 opens a quote"));
  EXPECT_THAT(class_refusal("id,login\n1,a\n", "logn"), HasSubstr("did you mean \"login\""));
}

TEST(ClassList, RefusesWhatIsNoList) {
  using ::testing::HasSubstr;
  EXPECT_THAT(class_refusal(""), HasSubstr("holds no names"));
  EXPECT_THAT(class_refusal("name,year\n"), HasSubstr("holds no names"));
  EXPECT_THAT(class_refusal("PK\x03\x04..."), HasSubstr("Save As and then CSV"));
  EXPECT_THAT(class_refusal("%PDF-1.7\n"), HasSubstr("not text"));
  EXPECT_THAT(class_refusal(std::string(sheet_limit + 1, 'a')), HasSubstr("at most 4"));
  std::string crowd;
  for (int i = 0; i <= 2000; ++i) crowd += fmt::format("s{}\n", i);
  EXPECT_THAT(class_refusal(crowd), HasSubstr("the limit is 2000"));
}

}  // namespace
}  // namespace grader::lms
