#include "catalog/language_yaml.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "model/pattern.hpp"

namespace grader {
namespace {

/// The folder of what grader/tracers/ builds.
const std::string& tracers_folder() {
  static const std::string folder = bundled_path("libexec/grader/tracers");
  return folder;
}

/// The placeholders that are known before any program is: {prefix}, {tracers} and `variables`.
struct Variables {
  std::string prefix;
  std::map<std::string, std::string> own;

  std::string filled_in(std::string text) const {
    if (text.find('{') == std::string::npos) return text;
    for (const auto& [name, value] : own) text = replaced(text, fmt::format("{{{}}}", name), value);
    return replaced(replaced(text, "{tracers}", tracers_folder()), "{prefix}", prefix);
  }
};

Variables read_variables(const Yaml& entry) {
  const Yaml* prefix = entry.find("prefix");
  Variables variables{.prefix = prefix != nullptr ? prefix->path() : "/usr"};
  for (const Yaml& variable : entry.get("variables").entries()) {
    variables.own[variable.key()] = variable.text();
  }
  return variables;
}

std::vector<std::string> read_command(const Yaml& value, const Variables& variables) {
  std::vector<std::string> words = value.words();
  if (words.empty()) value.fail("the command is empty");
  for (std::string& word : words) word = variables.filled_in(word);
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
std::vector<std::string> read_environment(const Yaml& value, const Variables& variables) {
  const std::string& prefix = variables.prefix;
  std::vector<std::string> environment{
      "ONLINE_JUDGE=1", "PATH=" + (prefix == "/usr" ? "" : prefix + "/bin:") + "/usr/bin:/bin"};
  for (const std::string& setting : value.words()) {
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) {
      value.fail(fmt::format("\"{}\" is not NAME=VALUE", setting));
    }
    const std::string name = setting.substr(0, equals + 1);
    std::erase_if(environment, [&](const std::string& old) { return old.starts_with(name); });
    environment.push_back(variables.filled_in(setting));
  }
  return environment;
}

std::string read_pattern(const Yaml& value) {
  if (!value) return "";
  // Languages inherit most of their patterns, and every command pays for compiling them.
  thread_local std::set<std::string> checked;
  if (checked.contains(value.text())) return value.text();
  try {
    const Pattern pattern(value.text());
    checked.insert(value.text());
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

SourceRules read_source_rules(const Yaml& value) {
  value.allow_keys({"headers", "main", "not_main", "imports", "includes", "public_types",
                    "leftovers", "ambiguous", "ignores_case", "comments", "starts", "tests",
                    "package", "header_flags"});
  SourceRules rules{.not_main = value.get("not_main").words(),
                    .imports = value.get("imports").words(),
                    .includes = value.get("includes").words(),
                    .public_types = value.get("public_types").words(),
                    .leftovers = value.get("leftovers").texts(),
                    .comments = read_pattern(value.get("comments")),
                    .starts = read_pattern(value.get("starts")),
                    .tests = read_pattern(value.get("tests")),
                    .package = read_pattern(value.get("package")),
                    .header_flags = value.get("header_flags").words()};
  if (const Yaml& headers = value.get("headers"); !headers.words().empty()) {
    rules.headers = read_extensions(headers);
  }
  if (const Yaml* ignores = value.find("ignores_case")) rules.ignores_case = ignores->boolean();
  if (const Yaml& main = value.get("main")) rules.main = main.words();
  for (const Yaml& item : value.get("ambiguous").items()) {
    item.allow_keys({"extension", "means", "signs"});
    rules.ambiguous.push_back(
        {item["extension"].text(), read_extensions(item["means"]).front(), item["signs"].texts()});
  }
  return rules;
}

CompileErrors read_compile_errors(const Yaml& value) {
  value.allow_keys({"source", "host", "memory", "files"});
  return {.source = read_pattern(value.get("source")),
          .host = read_pattern(value.get("host")),
          .memory = read_pattern(value.get("memory")),
          .files = read_pattern(value.get("files"))};
}

StandardHeaders read_standard_headers(const Yaml& value) {
  value.allow_keys({"slow", "other", "common"});
  StandardHeaders headers{.slow = value.get("slow").words(), .other = value.get("other").words()};
  if (headers.slow.size() > StandardHeaders::most_slow) {
    value["slow"].fail(fmt::format("list at most {} headers", StandardHeaders::most_slow));
  }
  for (const Yaml& set : value.get("common").items()) headers.common.push_back(set.words());
  return headers;
}

std::vector<fs::path> read_toolchain_paths(const Yaml& value, const Variables& variables) {
  std::vector<fs::path> paths;
  for (const Yaml& item : value.items()) {
    if (!paths.emplace_back(variables.filled_in(item.text())).is_absolute()) {
      item.fail("give the whole path, or start it with {prefix}");
    }
  }
  return paths;
}

CompilerCache read_compiler_cache(const Yaml& value, const Variables& variables) {
  value.allow_keys({"make", "sample", "flags", "environment", "unless", "required"});
  CompilerCache cache;
  cache.make = read_command(value["make"], variables);
  cache.sample = value.get("sample").text_or("");
  cache.flags = value["flags"].words();
  cache.environment = value.get("environment").words();
  cache.unless = read_toolchain_paths(value.get("unless"), variables);
  if (const Yaml* required = value.find("required")) cache.required = required->boolean();
  return cache;
}

void read_building(const Yaml& entry, const Variables& variables, Language& language) {
  if (const Yaml* value = entry.find("compile")) language.compile = read_command(*value, variables);
  if (const Yaml* value = entry.find("entry")) {
    language.entry = static_cast<Language::Entry>(value->choice({"file", "class"}));
  }
  language.main_class = entry.get("main_class").text_or("");
  language.sources = read_source_rules(entry.get("sources"));
  language.compile_errors = read_compile_errors(entry.get("compile_errors"));
  if (const Yaml* value = entry.find("linkers")) language.linkers = read_linkers(*value);
  if (const Yaml* value = entry.find("compiler_cache"); value != nullptr && !value->is("off")) {
    language.compiler_cache = read_compiler_cache(*value, variables);
  }
  if (const Yaml* value = entry.find("precompiled_header"); value != nullptr && !value->is("off")) {
    language.precompiled_header = value->text();
    const fs::path header = language.precompiled_header;
    if (!header.is_relative() || std::count(header.begin(), header.end(), "..") > 0) {
      value->fail("name a header as #include does, such as bits/stdc++.h, or say off");
    }
    if (const Yaml& standard = entry.get("standard_headers"); !standard.is("off")) {
      language.standard_headers = read_standard_headers(standard);
    }
  }
}

Language read_profile(const std::string& id, const Yaml& entry) {
  const Variables variables = read_variables(entry);
  Language language{.id = id,
                    .name = entry["name"].text(),
                    .extensions = read_extensions(entry["extensions"]),
                    .version = read_command(entry["version"], variables),
                    .run = read_command(entry["run"], variables),
                    .environment = read_environment(entry.get("environment"), variables)};
  read_building(entry, variables, language);
  language.needs = read_toolchain_paths(entry.get("needs"), variables);
  if (variables.prefix != "/usr") {
    language.readable.emplace_back(variables.prefix);
  } else if (const Yaml* value = entry.find("package")) {
    language.package = value->text();
  }
  if (const Yaml* value = entry.find("readable")) {
    for (const Yaml& item : value->items()) language.readable.push_back(item.path());
  }
  const auto names_tracer = [](const std::string& word) {
    return word.find(tracers_folder()) != std::string::npos;
  };
  if (std::ranges::any_of(language.compile, names_tracer) ||
      std::ranges::any_of(language.run, names_tracer) ||
      std::ranges::any_of(language.environment, names_tracer)) {
    language.readable.emplace_back(tracers_folder());
  }
  if (const Yaml* value = entry.find("diagnosis"); value != nullptr && !value->is("off")) {
    for (const Yaml& item : value->items()) language.diagnosis.push_back(item.path());
  }
  if (const Yaml* value = entry.find("exception")) language.exception = read_pattern(*value);
  if (const Yaml* value = entry.find("out_of_memory")) language.out_of_memory = value->texts();
  if (const Yaml* value = entry.find("self_test")) language.self_test = value->text();
  if (const Yaml* value = entry.find("startup"))
    language.startup = value->duration({}, std::chrono::seconds(10));
  if (const Yaml* value = entry.find("time_multiplier")) {
    language.time_multiplier = value->number(0.1, 100);
  }
  return language;
}

/// Reading every language's profiles would be a fifth of a short command's time.
class NamedProfiles {
 public:
  NamedProfiles(std::string id, Yaml keys) : id_(std::move(id)), keys_(std::move(keys)) {}

  const std::vector<Language>& all() {
    const std::lock_guard lock(mutex_);
    if (all_) return *all_;
    std::vector<Language> read;
    for (const Yaml& profile : keys_["profiles"].entries()) {
      if (profile.is("off")) continue;
      Yaml changed = keys_;
      changed.overlay(profile);
      // A profile changes a few keys of the cache, which does not bring back one that is off.
      if (keys_.get("compiler_cache").is("off"))
        changed.overlay(Yaml::parse("compiler_cache: off", id_));
      read.emplace_back(read_profile(id_, changed)).profile = profile.key();
    }
    return all_.emplace(std::move(read));
  }

 private:
  std::string id_;
  Yaml keys_;
  std::mutex mutex_;
  std::optional<std::vector<Language>> all_;
};

}  // namespace

Language read_language(const std::string& id, const Yaml& keys) {
  static const std::vector<std::string> profile_keys = words_of(
      "variables compile run environment readable exception out_of_memory linkers "
      "precompiled_header standard_headers compiler_cache compile_errors");
  static const std::vector<std::string> all_keys = words_of(
      "extends order name extensions package prefix version entry main_class sources "
      "time_multiplier startup self_test diagnosis profiles needs " +
      join(profile_keys, " "));
  keys.allow_keys(all_keys);
  Language language = read_profile(id, keys);
  if (!keys.get("profiles")) return language;
  for (const Yaml& profile : keys["profiles"].entries()) {
    if (profile.is("off")) continue;
    if (!is_plain_name(profile.key())) profile.fail("a name has only letters, digits, _, - and .");
    profile.allow_keys(profile_keys);
  }
  language.profiles = [named = std::make_shared<NamedProfiles>(id, keys)]() -> const auto& {
    return named->all();
  };
  return language;
}

}  // namespace grader
