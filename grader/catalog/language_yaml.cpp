#include "catalog/language_yaml.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "model/pattern.hpp"

namespace grader {
namespace {

/// The words of a command, with {prefix} filled in.
std::vector<std::string> read_command(const Yaml& value, const std::string& prefix) {
  std::vector<std::string> words = value.words();
  if (words.empty()) value.fail("the command is empty");
  for (std::string& word : words) word = replaced(word, "{prefix}", prefix);
  if (words.front().find('/') == std::string::npos) {
    value.fail(fmt::format("give the whole path of the program, such as /usr/bin/{}", words[0]));
  }
  return words;
}

std::vector<std::string> read_extensions(const Yaml& value) {
  std::vector<std::string> extensions = value.words();
  if (extensions.empty()) value.fail("list at least one, such as .cpp");
  for (std::string& extension : extensions) {
    if (extension.size() < 2 || extension.find_last_of("./") != 0) {
      value.fail(fmt::format("\"{}\" is not an extension such as .cpp", extension));
    }
    extension = lowercase(extension);
  }
  return extensions;
}

/// The kernel keeps both of two variables with one name, so the later must replace the earlier.
std::vector<std::string> read_environment(const Yaml* value, const std::string& prefix) {
  std::vector<std::string> variables{
      "ONLINE_JUDGE=1", "PATH=" + (prefix == "/usr" ? "" : prefix + "/bin:") + "/usr/bin:/bin"};
  if (value == nullptr) return variables;
  for (const std::string& variable : value->words()) {
    const std::size_t equals = variable.find('=');
    if (equals == 0 || equals == std::string::npos) {
      value->fail(fmt::format("\"{}\" is not NAME=VALUE", variable));
    }
    const std::string name = variable.substr(0, equals + 1);
    std::erase_if(variables, [&](const std::string& old) { return old.starts_with(name); });
    variables.push_back(replaced(variable, "{prefix}", prefix));
  }
  return variables;
}

std::string read_pattern(const Yaml& value) {
  try {
    const Pattern checked(value.text());
  } catch (const InputError& error) {
    value.fail(error.what());
  }
  return value.text();
}

std::vector<Linker> read_linkers(const Yaml& value) {
  std::vector<Linker> linkers;
  for (const Yaml& item : value.items()) {
    item.allow_keys({"program", "flags"});
    linkers.push_back({item["program"].path(), item["flags"].words()});
  }
  return linkers;
}

void read_building(const Yaml& entry, const std::string& prefix, Language& language) {
  if (const Yaml* value = entry.find("compile")) language.compile = read_command(*value, prefix);
  if (const Yaml* value = entry.find("entry")) {
    language.entry = static_cast<Language::Entry>(value->choice({"file", "class"}));
  }
  if (const Yaml* value = entry.find("linkers")) language.linkers = read_linkers(*value);
  if (const Yaml* value = entry.find("precompiled_header"); value != nullptr && !value->is("off")) {
    language.precompiled_header = value->text();
    const fs::path header = language.precompiled_header;
    if (!header.is_relative() || std::count(header.begin(), header.end(), "..") > 0) {
      value->fail("name a header as #include does, such as bits/stdc++.h, or say off");
    }
  }
}

}  // namespace

Language read_language(const Yaml& entry) {
  entry.allow_keys({"name", "extensions", "package", "prefix", "version", "compile", "run", "entry",
                    "environment", "readable", "exception", "out_of_memory", "time_multiplier",
                    "linkers", "precompiled_header", "self_test"});
  if (!is_plain_name(entry.key())) entry.fail("an id has only letters, digits, _, - and .");
  const Yaml* own_prefix = entry.find("prefix");
  const std::string prefix = own_prefix != nullptr ? own_prefix->path() : "/usr";
  Language language{.id = entry.key(),
                    .name = entry["name"].text(),
                    .extensions = read_extensions(entry["extensions"]),
                    .version = read_command(entry["version"], prefix),
                    .run = read_command(entry["run"], prefix),
                    .environment = read_environment(entry.find("environment"), prefix)};
  read_building(entry, prefix, language);
  if (prefix != "/usr") {
    language.readable.emplace_back(prefix);
  } else if (const Yaml* value = entry.find("package")) {
    language.package = value->text();
  }
  if (const Yaml* value = entry.find("readable")) {
    for (const Yaml& item : value->items()) language.readable.push_back(item.path());
  }
  if (const Yaml* value = entry.find("exception")) language.exception = read_pattern(*value);
  if (const Yaml* value = entry.find("out_of_memory")) language.out_of_memory = value->texts();
  if (const Yaml* value = entry.find("self_test")) language.self_test = value->text();
  if (const Yaml* value = entry.find("time_multiplier")) {
    language.time_multiplier = value->number(0.1, 100);
  }
  return language;
}

}  // namespace grader
