#include "judge/build/layout.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/digest.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/build/java.hpp"

namespace grader {
namespace {

/// A name that could pass for an option, a placeholder or a way out gets a made-up stem.
std::string safe_part(const fs::path& part) {
  std::string name = part.string();
  const bool safe = !name.empty() && name.size() <= 100 && harmless_line(name) == name &&
                    name.find_first_of(".-@") != 0 && name.find('{') == std::string::npos;
  if (safe) return name;
  const std::string stem = "file_" + Digest().add(name).hex().substr(0, 8);
  const std::string renamed = stem + part.extension().string();
  return is_plain_name(renamed) ? renamed : stem;
}

fs::path name_in_build(const SourceFile& text, bool alone, const Language& language) {
  constexpr int deepest = 20;
  fs::path name;
  for (const fs::path& part : fs::path(text.name).lexically_normal().relative_path()) {
    if (std::distance(name.begin(), name.end()) == deepest) name = name.parent_path();
    name /= safe_part(part);
  }
  if (alone || name.empty()) name = "solution" + extension_in_build(text, language);
  if (!language.takes(name)) return name;
  if (language.entry == Language::Entry::java_class) {
    const auto type = public_type_in(text.bytes, language.sources.public_types);
    if (type) name.replace_filename(safe_part(*type + ".x"));
  }
  return name.replace_extension(extension_in_build(text, language));
}

/// Names from an archive may collide with each other, or a file's with a folder's.
void make_names_distinct(std::vector<SourceFile>& files) {
  std::set<fs::path> taken;
  for (const SourceFile& file : files) {
    for (fs::path up = file.name; up.has_parent_path();) taken.insert(up = up.parent_path());
  }
  for (SourceFile& file : files) {
    fs::path name = file.name;
    for (int copy = 2; !taken.insert(name).second; ++copy) {
      name.replace_filename(std::to_string(copy) + "_" + fs::path(file.name).filename().string());
    }
    file.name = name.string();
  }
}

/// What the files of a program say of each other.
struct Mentions {
  std::map<std::string, std::set<std::string>> imported_by;  ///< For each word in an import.
  std::set<std::string> included;  ///< The names of files that are pasted in.

  void note(const SourceFile& file, const SourceRules& rules) {
    for (const std::string_view line : split(file.bytes, '\n')) {
      std::string spaced = rules.ignores_case ? lowercase(line) : std::string(line);
      std::ranges::replace_if(
          spaced, [](unsigned char c) { return std::ispunct(c) != 0 && c != '_' && c != '-'; },
          ' ');
      const std::vector<std::string> words = words_of(spaced);
      if (std::ranges::find_first_of(words, rules.imports) != words.end()) {
        for (const std::string& word : words) imported_by[word].insert(file.name);
      }
      const std::vector<std::string_view> quoted = split(line, '"');
      if (quoted.size() > 2 &&
          std::ranges::count(rules.includes, join(words_of(quoted[0]), "")) > 0) {
        included.insert(fs::path(quoted[1]).filename().string());
      }
    }
  }

  bool is_imported(const fs::path& name, const SourceRules& rules) const {
    const std::string stem = name.stem().string();
    const auto found = imported_by.find(rules.ignores_case ? lowercase(stem) : stem);
    return found != imported_by.end() && found->second.size() > found->second.count(name.string());
  }
};

/// The main file is the one that is called so, or else one that no other imports.
auto unlikeliness_as_main(const fs::path& name, const Mentions& mentions,
                          const SourceRules& rules) {
  const std::string stem = lowercase(name.stem().string());
  return std::tuple(
      std::ranges::count(rules.main, stem) == 0,
      mentions.is_imported(name, rules) || std::ranges::count(rules.not_main, stem) > 0,
      std::distance(name.begin(), name.end()), !stem.starts_with("sol"));
}

std::vector<std::string> sources_among(const std::vector<SourceFile>& files,
                                       const Language& language) {
  if (files.size() == 1) return {files.front().name};
  Mentions mentions;
  std::vector<std::string> sources;
  for (const SourceFile& file : files) {
    mentions.note(file, language.sources);
    if (language.takes(file.name)) sources.push_back(file.name);
  }
  std::ranges::stable_sort(sources, {}, [&](const std::string& name) {
    return unlikeliness_as_main(name, mentions, language.sources);
  });
  // Compiled by itself as well, an included file would define everything twice.
  std::vector<std::string> separate = sources;
  std::erase_if(separate, [&](const std::string& name) {
    return mentions.included.contains(fs::path(name).filename().string());
  });
  return separate.empty() ? sources : separate;
}

/// No name of a program's own starts with a dot.
constexpr const char* forwarding_folder = ".headers";
constexpr const char* forwarding_placeholder = "{forwarded}";

bool asks_for_forwarding(const SourceRules& rules) {
  return std::ranges::any_of(rules.header_flags, [](const std::string& flag) {
    return flag.find(forwarding_placeholder) != std::string::npos;
  });
}

std::vector<std::string> header_flags_for(const std::vector<SourceFile>& files,
                                          const SourceRules& rules) {
  constexpr std::size_t most_folders = 100;
  std::set<fs::path> folders;
  for (const SourceFile& file : files) {
    fs::path up = file.name;
    if (up.has_parent_path()) folders.insert(".");
    if (std::ranges::count(rules.headers, up.extension().string()) == 0) continue;
    while (up.has_parent_path() && folders.size() < most_folders)
      folders.insert(up = up.parent_path());
  }
  std::vector<std::string> flags;
  for (const fs::path& folder : folders) {
    for (const std::string& flag : rules.header_flags) {
      flags.push_back(replaced(replaced(flag, forwarding_placeholder, forwarding_folder),
                               "{headers}", folder.string()));
    }
  }
  return flags;
}

/// For each file, one under `forwarding_folder` that only includes it. GCC searches a folder in one
/// place of its order alone, so it takes two to put a program's headers both before the system's,
/// for "name", and after them, for <name>.
std::vector<SourceFile> forwarding_headers_for(const std::vector<SourceFile>& files) {
  std::vector<SourceFile> headers;
  headers.reserve(files.size());
  for (const SourceFile& file : files) {
    std::string up = "../";
    for (auto depth = std::ranges::count(file.name, '/'); depth > 0; --depth) up += "../";
    headers.push_back({fmt::format("{}/{}", forwarding_folder, file.name),
                       fmt::format("#include \"{}{}\"\n", up, file.name)});
  }
  return headers;
}

/// Scripts may read any of the files, so only their own line ends are changed.
Layout layout_of_scripts(const Program& program) {
  Layout layout{.sources = {program.main}};
  for (const SourceFile& file : program.files) {
    fs::path name;
    for (const fs::path& part : fs::path(file.name).relative_path()) name /= safe_part(part);
    const bool is_script = name == "build" || name == "run";
    layout.files.push_back({name.string(), is_script ? text_or_bytes(file.bytes) : file.bytes});
  }
  return layout;
}

}  // namespace

std::string extension_in_build(const SourceFile& file, const Language& language) {
  return language.takes(file.name) ? lowercase(fs::path(file.name).extension().string())
                                   : language.extensions.front();
}

std::vector<SourceFile> safely_named(std::vector<SourceFile> files, const Language& language) {
  for (SourceFile& file : files) {
    if (language.takes(file.name)) file.bytes = text_or_bytes(file.bytes);
    file.name = name_in_build(file, false, language).string();
  }
  make_names_distinct(files);
  return files;
}

Layout layout_of(const Program& program, const Language& language) {
  if (&language == &script_language()) return layout_of_scripts(program);
  Layout layout;
  for (const SourceFile& file : program.files) {
    SourceFile text{file.name, text_or_bytes(file.bytes)};
    text.name = name_in_build(text, program.files.size() == 1, language).string();
    layout.files.push_back(std::move(text));
  }
  make_names_distinct(layout.files);
  layout.sources = sources_among(layout.files, language);
  layout.header_flags = header_flags_for(layout.files, language.sources);
  if (!layout.header_flags.empty() && asks_for_forwarding(language.sources))
    layout.forwarding_headers = forwarding_headers_for(layout.files);
  const auto main = std::ranges::find(program.files, program.main, &SourceFile::name);
  if (!program.main.empty() && main != program.files.end()) {
    const std::string& name = layout.files[main - program.files.begin()].name;
    std::erase(layout.sources, name);
    layout.sources.insert(layout.sources.begin(), name);
    layout.main_is_given = true;
  } else if (language.entry == Language::Entry::java_class) {
    layout.main_class = program.main;
  }
  return layout;
}

}  // namespace grader
