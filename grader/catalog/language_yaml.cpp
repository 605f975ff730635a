#include "catalog/language_yaml.hpp"

#include "base/text.hpp"

namespace grader {
namespace {

std::vector<std::string> read_command(const Yaml& value) {
  std::vector<std::string> words = value.words();
  if (words.empty()) value.fail("the command is empty");
  return words;
}

}  // namespace

Language read_language(const Yaml& entry) {
  entry.allow_keys({"name", "extensions", "package", "version", "compile", "run", "environment",
                    "readable", "out_of_memory", "time_multiplier"});
  if (!is_plain_name(entry.key())) entry.fail("an id has only letters, digits, _, - and .");
  Language language{.id = entry.key(),
                    .name = entry["name"].text(),
                    .extensions = entry["extensions"].words(),
                    .version = read_command(entry["version"]),
                    .run = read_command(entry["run"])};
  if (language.extensions.empty()) entry["extensions"].fail("list at least one, such as .cpp");
  if (const Yaml* value = entry.find("package")) language.package = value->text();
  if (const Yaml* value = entry.find("compile")) language.compile = read_command(*value);
  if (const Yaml* value = entry.find("environment")) language.environment = value->words();
  if (const Yaml* value = entry.find("out_of_memory")) language.out_of_memory = value->texts();
  if (const Yaml* value = entry.find("time_multiplier")) {
    language.time_multiplier = value->number(0.1, 100);
  }
  if (const Yaml* value = entry.find("readable")) {
    for (const Yaml& item : value->items()) language.readable.push_back(item.path());
  }
  return language;
}

}  // namespace grader
