#include "model/cause_kinds.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

namespace grader {

std::string phrase_of_kind(const std::string& kind, bool one) {
  static const std::map<std::string, std::pair<const char*, const char*>> phrases{
      {"index", {"indexes outside an array", "index outside an array"}},
      {"overflow", {"overflows a number", "overflow a number"}},
      {"pointer", {"uses a null or wild pointer", "use a null or wild pointer"}},
      {"leak", {"leaks memory", "leak memory"}},
      {"division", {"divides by zero", "divide by zero"}},
      {"missing_return", {"returns no value", "return no value"}},
      {"unset", {"uses a variable before it is set", "use a variable before it is set"}},
      {"format", {"has a format that does not fit", "have a format that does not fit"}},
      {"input", {"misreads the input", "misread the input"}},
      {"assertion", {"fails an assertion", "fail an assertion"}},
      {"exception", {"leaves an exception uncaught", "leave an exception uncaught"}},
      {"recursion", {"recurses too deeply", "recurse too deeply"}},
      {"stack", {"runs out of stack", "run out of stack"}},
      {"heap", {"runs out of memory", "run out of memory"}},
      {"waiting", {"runs out of time while waiting", "run out of time while waiting"}},
      {"io", {"reads or prints too slowly", "read or print too slowly"}},
      {"computing", {"computes for too long", "compute for too long"}},
      {"extra_output", {"prints a prompt or debug text", "print a prompt or debug text"}},
      {"printed_text", {"prints the wrong text", "print the wrong text"}},
      {"repairable", {"has a small mistake on one line", "have a small mistake on one line"}},
      {"file", {"opens a file", "open a file"}},
      {"import", {"imports what is not installed", "import what is not installed"}},
      {"language", {"chose the wrong language", "chose the wrong language"}}};
  const auto phrase = phrases.find(kind);
  if (phrase == phrases.end())
    return fmt::format("{} the diagnosis {}", one ? "has" : "have", kind);
  return one ? phrase->second.first : phrase->second.second;
}

}  // namespace grader
