#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "helpers.hpp"

namespace grader::testing {
namespace {

/// The text between each `open` and the next `close`.
std::vector<std::string> between(const std::string& text, const std::string& open,
                                 const std::string& close) {
  std::vector<std::string> pieces;
  for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
    at += open.size();
    pieces.push_back(text.substr(at, text.find(close, at) - at));
  }
  return pieces;
}

/// The first word of each entry under a heading of a command's --help.
std::vector<std::string> listed_under(const std::string& heading, const std::string& help) {
  std::vector<std::string> names;
  for (const std::string& section : between(help, "\n" + heading + ":", "\n\n")) {
    for (const std::string& line : between(section, "\n  ", "\n")) {
      if (!line.starts_with(' ')) names.push_back(words_of(line).at(0));
    }
  }
  return names;
}

/// The commands of `grader --help`, by the titles of their groups.
std::map<std::string, Arguments> command_groups(const Grader& grader) {
  std::map<std::string, Arguments> groups;
  const std::string section = between(grader.run({"--help"}).out, "\nCommands", "\n\n").at(0);
  for (const std::string& line : between(replaced(section, "\n   ", " "), "\n  ", "\n")) {
    const std::size_t colon = line.find(':');
    groups[line.substr(0, colon)] = words_of(line.substr(colon + 1));
  }
  return groups;
}

/// The help of each command and subcommand, by its name.
std::map<std::string, std::string> every_help(const Grader& grader) {
  std::map<std::string, std::string> helps;
  for (const auto& [title, commands] : command_groups(grader)) {
    for (const std::string& command : commands) {
      helps[command] = grader.run({command, "--help"}).out;
      for (const std::string& verb : listed_under("Commands", helps[command]))
        helps[join({command, verb}, " ")] = grader.run({command, verb, "--help"}).out;
    }
  }
  return helps;
}

TEST(Manual, ThePageOnWritingAProblemWorksToTheLetter) {
  const Grader grader;
  const std::string page =
      between(read_file(source_path("docs/problems.md")), "## From nothing to a verdict", "\n## ")
          .at(0);
  std::vector<Arguments> commands;
  for (const std::string& line : between(page, "\ngrader ", "\n"))
    commands.push_back(words_of(line));
  ASSERT_EQ(commands.size(), 3);

  ASSERT_EQ(grader.run(commands[0]).status, 0);
  const fs::path folder = grader.data() / "problems/split";
  int written = 0;
  for (const std::string& listing : between(page, "\n\n`", "\n```\n")) {
    const std::size_t name_end = listing.find("`\n\n```");
    if (name_end > listing.find('\n')) continue;
    write_file(folder / listing.substr(0, name_end),
               listing.substr(listing.find('\n', name_end + 4) + 1) + "\n");
    ++written;
  }
  ASSERT_EQ(written, 7);
  for (const std::string& name : between(between(page, "Remove the", "Then").at(0), "`s", "`")) {
    ASSERT_TRUE(fs::remove(folder / ("s" + name)));
  }
  write_file(folder / "config.yaml", "search_time: 60 s\n");

  const Finished verified = grader.run(commands[1], {.folder = folder});
  EXPECT_EQ(verified.status, 0) << verified.out << verified.err;
  EXPECT_EQ(grader.run(commands[2], {.folder = folder}).status, 1);
  const json found = grader.run({"report", "--json"}).json()["counterexample"];
  EXPECT_EQ(found["input"], "3\n");
  EXPECT_EQ(found["message"], "expected two positive integers that add up to 3");
}

TEST(Manual, EveryCommandAndOptionIsInTheReferenceAndTheManualPage) {
  const Grader grader;
  const std::string reference_page = read_file(source_path("docs/cli.md"));
  const std::string manual_page =
      replaced(read_file(source_path("packaging/grader.1")), "\\-", "-");
  const auto helps = every_help(grader);
  EXPECT_GE(helps.size(), 100);
  for (const auto& [command, help] : helps) {
    const Arguments words = words_of(command);
    std::vector<std::string> names =
        words.size() == 1 ? listed_under("Options", help) : Arguments();
    names.push_back(words.back());
    for (const std::string& name : names) {
      EXPECT_NE(reference_page.find(name), std::string::npos) << command << ": " << name;
      EXPECT_NE(manual_page.find(name), std::string::npos) << command << ": " << name;
    }
  }
}

TEST(Manual, HelpGroupsAllTheCommandsAsTheReferenceAndTheManualPageDo) {
  const std::string reference_page = read_file(source_path("docs/cli.md"));
  const std::string manual_page = lowercase(read_file(source_path("packaging/grader.1")));
  std::multiset<std::string> grouped;
  for (const auto& [title, commands] : command_groups(Grader())) {
    const std::string reference = between(reference_page, "\n## " + title + "\n", "\n## ").at(0);
    const std::string manual = between(manual_page, ".sh " + lowercase(title), "\n.sh ").at(0);
    for (const std::string& command : commands) {
      EXPECT_THAT(reference, ::testing::ContainsRegex("`" + command + "[ `]")) << title;
      EXPECT_THAT(manual, ::testing::ContainsRegex(R"((\\fb|\.b ))" + command + "[^a-z]")) << title;
      grouped.insert(command);
    }
  }
  std::set<std::string> defined;
  for (const auto& file : fs::recursive_directory_iterator(source_path("grader/cli"))) {
    if (file.path().parent_path().filename() == "commands") defined.insert(file.path().stem());
  }
  EXPECT_THAT(grouped, ::testing::ElementsAreArray(defined));
}

TEST(Manual, EachHelpLeadsWithExamplesThatItsCommandTakes) {
  const Grader grader;
  for (const auto& [command, help] : every_help(grader)) {
    const std::string examples = between(help, "\n\n", "\n\n").at(0);
    EXPECT_THAT(examples, HasSubstr("grader " + command));
    for (const std::string& example : between(examples, "grader ", "\n")) {
      // With --help, an unknown option or a word too many is still refused.
      const std::string script =
          fmt::format("\"$0\" {} --help", example.substr(0, example.find_first_of("|>")));
      const Finished parsed = run({"bash", "-c", script, bundled_path("bin/grader")});
      EXPECT_EQ(parsed.status, 0) << example << "\n" << parsed.err;
    }
  }
}

TEST(Manual, TheProgramAloneShowsTheCommonUsesFirstOnOneScreen) {
  const Finished alone = Grader().run({});
  EXPECT_EQ(alone.status, 2);
  EXPECT_LT(alone.err.find("grader submit PROBLEM my.cpp"), alone.err.find("Commands"));
  EXPECT_LE(std::ranges::count(alone.err, '\n'), 30);
}

TEST(Manual, CompletionOffersCommandsOptionsAndProblems) {
  const Grader grader;
  const auto offered = [&](const std::string& typed) {
    const std::string script = R"(source "$1"; COMP_WORDS=("$2" $3);
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _grader; echo "${COMPREPLY[@]}")";
    return run({"bash", "-c", script, "bash", source_path("packaging/grader.bash"),
                bundled_path("bin/grader"), typed},
               {.folder = grader.folder()})
        .out;
  };
  EXPECT_EQ(offered("sub"), "submit\n");
  EXPECT_EQ(offered("co"), "course comment contest\n");
  EXPECT_EQ(offered("pre"), "precompile\n");
  EXPECT_EQ(offered("regrade an"), "answer\n");
  EXPECT_EQ(offered("user tok"), "token\n");
  EXPECT_EQ(offered("--data data submit po"), "pooks\n");
  EXPECT_EQ(offered("submit pooks --no-w"), "--no-wait\n");
}

}  // namespace
}  // namespace grader::testing
