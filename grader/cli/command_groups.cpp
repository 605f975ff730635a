#include "cli/command_groups.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/text.hpp"

namespace grader {
namespace {

/// The sections of docs/cli.md and of the manual page are the same.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> command_groups{{
    {"students and contestants", "problems run submit report list check"},
    {"problem setters", "new verify generate rejudge import export push problem"},
    {"teachers",
     "course assignment comment regrade strike grades failures similar stress suggestion"},
    {"coaches and juries", "contest"},
    {"admins", "serve demo worker user platform audit scoreboard backup restore doctor precompile"},
}};

}  // namespace

std::vector<Command> grouped_by_user(std::vector<Command> commands) {
  auto next = commands.begin();
  for (const auto& [users, names] : command_groups) {
    for (const std::string_view name : split(names, ' ')) {
      // The everyday program lacks some.
      const auto command = std::ranges::find(next, commands.end(), name, &Command::name);
      if (command == commands.end()) continue;
      command->heading.append(" for ").append(users);
      if (command != next) std::iter_swap(command, next);
      ++next;
    }
  }
  return commands;
}

}  // namespace grader
