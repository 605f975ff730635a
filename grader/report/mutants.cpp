#include "report/mutants.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "report/blocks.hpp"
#include "report/style.hpp"

namespace grader {

std::string mutants_summary(const Mutants& mutants) {
  const std::size_t survivors = mutants.survivors.size();
  const auto wrong = static_cast<std::size_t>(std::ranges::count_if(
      mutants.survivors, [](const Mutant& each) { return each.input.has_value(); }));
  std::string text =
      fmt::format("The tests catch {} of {} to {}.", mutants.caught,
                  counted(mutants.caught + survivors, "small change"), mutants.solution);
  if (wrong > 0) text += fmt::format(" A fresh input catches {} more; add it as a test.", wrong);
  if (survivors > wrong) {
    text += fmt::format(" {} may be harmless: {}.", counted(survivors - wrong, "change"),
                        mutants.fresh_inputs > 0 ? "no fresh input showed a fault"
                                                 : "there were no fresh inputs to try");
  }
  if (mutants.unchecked > 0) text += fmt::format(" Time ran out for {} more.", mutants.unchecked);
  return text;
}

nlohmann::json mutants_json(const Mutants& mutants) {
  using nlohmann::json;
  json survivors = json::array();
  for (const Mutant& each : mutants.survivors) {
    survivors.push_back({{"file", each.file},
                         {"line", each.line},
                         {"code", each.code},
                         {"change", each.change},
                         {"mistake", each.mistake},
                         {"input", each.input ? json(*each.input) : json()},
                         {"arguments", each.arguments}});
  }
  return {{"solution", mutants.solution},
          {"caught", mutants.caught},
          {"unchecked", mutants.unchecked},
          {"fresh_inputs", mutants.fresh_inputs},
          {"survivors", survivors}};
}

std::string mutants_text(const Mutants& mutants, const TextStyle& style) {
  std::string doubtful;
  std::string text;
  for (const Mutant& each : mutants.survivors) {
    const std::string place = fmt::format("{}:{}", each.file, each.line);
    const std::string change = each.change.empty() ? "(removed) " + each.code : each.change;
    if (!each.input) {
      doubtful += fmt::format("  {}: {}\n", place, change);
      continue;
    }
    text +=
        fmt::format("{}: {} passes every test\n  - {}\n  + {}\n",
                    painted(place, Colour::bold, style.colour), each.mistake, each.code, change);
    text += fmt::format("  It fails on this input, from the generator's \"{}\":\n",
                        harmless_line(join(each.arguments, " ")));
    text += block_text(excerpt(*each.input, 8, style.width - 4, style.colour), 4);
  }
  if (!doubtful.empty())
    text.insert(0, "These changed lines pass every test, and may be right too:\n" + doubtful);
  return text + block_text(wrapped(mutants_summary(mutants), 8, style.width), 0);
}

}  // namespace grader
