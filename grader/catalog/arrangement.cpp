#include "catalog/arrangement.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <tuple>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "catalog/solution_rules.hpp"
#include "model/pattern.hpp"

namespace grader {
namespace {

using Names = std::set<std::string>;

/// The names by which a source may refer to other files.
Names names_used_in(const std::string& code, const SourceRules& rules) {
  Names names;
  for (const std::string_view line : split(code, '\n')) {
    const std::vector<std::string> words =
        identifiers_in(replaced(rules.ignores_case ? lowercase(line) : line, "-", "_"));
    const bool includes = std::ranges::any_of(rules.includes, [&](const std::string& directive) {
      return replaced(line, " ", "").starts_with(directive);
    });
    if (includes || std::ranges::find_first_of(words, rules.imports) != words.end())
      names.insert(words.begin(), words.end());
  }
  // Classes need no import.
  if (rules.imports.empty() && rules.includes.empty()) {
    for (std::string& word : identifiers_in(code)) names.insert(std::move(word));
  }
  return names;
}

std::string without_matches(const std::string& text, const std::string& expression) {
  if (expression.empty()) return text;
  std::string rest;
  std::size_t from = 0;
  for (const Pattern::Match& match : Pattern(expression).all_in(text)) {
    rest.append(text, from, match.start - from) += ' ';
    from = match.start + match.groups[0].size();
  }
  return rest.append(text, from);
}

/// A `main` under `#ifdef TEST` starts nothing.
std::string unconditional_part(const std::string& code) {
  std::string part;
  int depth = 0;
  for (const std::string_view line : split(code, '\n')) {
    if (trimmed(line).starts_with("#if")) ++depth;
    if (depth == 0) part.append(line) += '\n';
    if (trimmed(line).starts_with("#endif") && depth > 0) --depth;
  }
  return part;
}

bool has_match(const std::string& expression, const std::string& text) {
  return !expression.empty() && Pattern(expression).first_in(text);
}

/// "adder" for test_adder, AdderTest or adder.spec, "" for test, and nothing for any other name.
std::optional<std::string> subject_of_test(const std::string& stem) {
  static const Pattern affix("^([Tt]ests?([_.-]|$)|Test)|([_.-](tests?|spec)|Tests?)$");
  const auto match = affix.first_in(stem);
  if (!match) return std::nullopt;
  return lowercase(std::string(stem).erase(match->start, match->groups[0].size()));
}

struct SourcePart {
  enum class Testing { no, perhaps, surely };

  fs::path name;
  std::string key;  ///< What other files call it.
  Names uses;
  bool is_source = false;
  bool starts = false;
  bool stands_apart = false;  ///< It would spoil the build of a program that does not use it.
  Testing testing = Testing::no;
};

std::string key_of(const fs::path& name, const SourceRules& rules) {
  const fs::path stem = name.stem();
  const bool is_package = std::ranges::count(rules.not_main, stem.string()) > 0;
  const std::string key =
      replaced((is_package ? name.parent_path().stem() : stem).string(), "-", "_");
  return rules.ignores_case ? lowercase(key) : key;
}

SourcePart source_part_of(const SourceFile& file, const Language& language, const Names& stems) {
  const SourceRules& rules = language.sources;
  SourcePart part{.name = file.name, .key = key_of(file.name, rules)};
  part.is_source = language.takes(file.name);
  if (!part.is_source && std::ranges::count(rules.headers, part.name.extension().string()) == 0)
    return part;
  const std::string text = text_or_bytes(file.bytes);
  const std::string code = without_matches(text, rules.comments);
  // An included file's name is in quotes, which `comments` may match.
  part.uses = names_used_in(rules.includes.empty() ? code : text, rules);
  if (!part.is_source) return part;
  part.starts = rules.starts.empty() ||
                has_match(rules.starts, rules.includes.empty() ? code : unconditional_part(code));
  const bool has_framework = has_match(rules.tests, text);
  const bool is_among_tests = std::ranges::any_of(part.name.parent_path(), [](const fs::path& up) {
    return is_among(lowercase(up.string()), "test tests __tests__ spec");
  });
  // A program may itself be called test.py or PrimeTest.java.
  const auto subject = subject_of_test(part.name.stem().string());
  if (subject || has_framework) part.testing = SourcePart::Testing::perhaps;
  if (is_among_tests || (has_framework && (subject || !part.starts)) ||
      (subject && (stems.contains(*subject) || code.find("assert") != std::string::npos))) {
    part.testing = SourcePart::Testing::surely;
  }
  part.stands_apart = part.testing == SourcePart::Testing::surely &&
                      (is_among_tests || has_framework || part.starts);
  return part;
}

class SourceParts {
 public:
  SourceParts(const std::vector<SourceFile>& files, const Language& language) {
    Names stems;
    for (const SourceFile& file : files)
      stems.insert(lowercase(fs::path(file.name).stem().string()));
    for (const SourceFile& file : files) {
      all.push_back(source_part_of(file, language, stems));
      uses_[all.back().key].insert(all.back().uses.begin(), all.back().uses.end());
    }
    for (auto& [key, uses] : uses_)
      std::erase_if(uses, [&](const std::string& name) { return !uses_.contains(name); });
  }

  /// The keys of the files that these names lead to, directly or through others.
  Names reached_by(const Names& names) const {
    Names reached;
    for (std::vector<const Names*> open{&names}; !open.empty();) {
      const Names& next = *open.back();
      open.pop_back();
      for (const std::string& name : next) {
        const auto found = uses_.find(name);
        if (found != uses_.end() && reached.insert(name).second) open.push_back(&found->second);
      }
    }
    return reached;
  }

  std::vector<SourcePart> all;

 private:
  std::map<std::string, Names> uses_;
};

template <typename Rank>
void keep_lowest(std::vector<const SourcePart*>& parts, Rank rank) {
  if (parts.empty()) return;
  const auto lowest = rank(*std::ranges::min(parts, {}, [&](auto* part) { return rank(*part); }));
  std::erase_if(parts, [&](const SourcePart* part) { return rank(*part) != lowest; });
}

/// Drops each candidate that another one uses: a helper may have a self-test that makes it look
/// like a program.
void drop_helpers(std::vector<const SourcePart*>& mains, const SourceParts& parts) {
  constexpr std::size_t most_followed = 50;
  std::map<const SourcePart*, Names> reached;
  for (const SourcePart* part : mains) {
    if (reached.size() < most_followed) reached[part] = parts.reached_by(part->uses);
  }
  std::erase_if(mains, [&](const SourcePart* part) {
    return std::ranges::any_of(reached, [&](const auto& entry) {
      const auto& [user, keys] = entry;
      return user->testing <= part->testing && keys.contains(part->key) &&
             !(reached.contains(part) && reached.at(part).contains(user->key));
    });
  });
}

std::vector<const SourcePart*> likeliest_mains(const SourceParts& parts, const Problem& problem,
                                               const SourceRules& rules) {
  const auto stem = [](const SourcePart& part) { return lowercase(part.name.stem().string()); };
  const auto is_main = [&](const SourcePart& part) {
    return std::ranges::count(rules.main, stem(part)) > 0;
  };
  std::vector<const SourcePart*> mains;
  for (const SourcePart& part : parts.all) {
    if (part.is_source) mains.push_back(&part);
  }
  // A script's `starts` is only a sign, and so is any under an #if.
  const bool trusts_name = !rules.imports.empty() || !rules.includes.empty();
  keep_lowest(mains, [&](const SourcePart& part) {
    return std::tuple(!part.starts && !(trusts_name && is_main(part)),
                      part.testing == SourcePart::Testing::surely, !is_main(part),
                      std::ranges::count(rules.not_main, stem(part)) > 0);
  });
  drop_helpers(mains, parts);
  const auto letters = [](std::string name) {
    std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
    return lowercase(name);
  };
  keep_lowest(mains, [&](const SourcePart& part) {
    const auto is_it = [&](const fs::path& name) {
      return name.filename() == part.name.filename();
    };
    const auto depth = std::ranges::count_if(part.name, [](auto& up) { return up != "src"; });
    return std::tuple(std::ranges::none_of(problem.hand_in, is_it),
                      letters(stem(part)) != letters(problem.id), depth,
                      !stem(part).starts_with("sol"));
  });
  return mains;
}

/// Whether the code finds its files through the folder that holds them all.
bool needs_folder(const std::string& folder, bool is_innermost, const Program& program,
                  const std::vector<SourceFile>& given, const Language& language) {
  const SourceRules& rules = language.sources;
  bool is_named = false;
  bool is_path = false;
  for (const auto* files : {&program.files, &given}) {
    for (const SourceFile& file : *files) {
      const std::string text = text_or_bytes(file.bytes);
      is_path |= replaced(text, "'", "\"").find('"' + folder + '/') != std::string::npos;
      // The problem's Makefile may look in it, by a path or through a variable.
      if (files == &given && file.name == "Makefile")
        is_path |= text.find(folder == "src" ? folder : ' ' + folder + '/') != std::string::npos;
      if (rules.package.empty() || !language.takes(file.name)) continue;
      const std::string code = without_matches(text, rules.comments);
      if (is_innermost && !fs::path(file.name).has_parent_path() && has_match(rules.package, code))
        return true;
      is_named |= names_used_in(code, rules).contains(folder);
    }
  }
  // Then the name is that of something inside, or of a Go module.
  const bool is_inside = std::ranges::any_of(program.files, [&](const SourceFile& file) {
    const fs::path name = file.name;
    return name == "go.mod" || (!name.empty() && name.begin()->stem() == folder);
  });
  return (is_named || is_path) && !is_inside;
}

/// Removes the folders that only wrap a solution, so that it builds alike whether it came as a
/// folder's content, the folder, or a zip of a folder around that.
void unwrap(Program& program, const std::vector<SourceFile>& given, const Language& language) {
  constexpr std::size_t deepest = 20;
  std::vector<std::string> folders;
  const auto put_in = [](Program& inner, const std::string& folder) {
    for (SourceFile& file : inner.files) file.name.insert(0, folder + "/");
  };
  while (folders.size() < deepest) {
    const std::string& first = program.files.front().name;
    const std::string start = first.substr(0, first.find('/') + 1);
    const auto is_in = [&](const SourceFile& file) { return file.name.starts_with(start); };
    if (start.empty() || !std::ranges::all_of(program.files, is_in)) break;
    for (SourceFile& file : program.files) file.name.erase(0, start.size());
    folders.push_back(start.substr(0, start.size() - 1));
  }
  if (folders.empty()) folders.push_back(program.name.substr(0, program.name.rfind(".zip")));
  std::size_t kept = 0;
  for (std::size_t i = folders.size(); i-- > 0;) {
    if (!needs_folder(folders[i], i + 1 == folders.size(), program, given, language)) continue;
    for (; kept < folders.size() - i; ++kept) {
      const std::string& folder = folders[folders.size() - 1 - kept];
      const bool is_a_name = is_plain_name(folder) && folder.find('.') == std::string::npos;
      put_in(program, is_a_name ? folder : "solution");
    }
  }
}

}  // namespace

Arrangement arranged(const Config& config, const Problem& problem, const Program& solution) {
  Arrangement result{solution};
  Program& program = result.program;
  if (program.files.size() < 2 || !problem.task.declared().runs_program) return result;
  const Language& language = config.language(program.language);
  std::vector<SourceFile> given = problem.task.unit.files;
  const std::vector<SourceFile>* drivers = files_for(config, problem.task.drivers, language);
  if (drivers != nullptr) given.insert(given.end(), drivers->begin(), drivers->end());
  unwrap(program, given, language);
  // The Makefile says what is built.
  if (problem.task.made) return result;

  const SourceParts parts(program.files, language);
  const auto index_of = [&](const SourcePart* part) { return part - parts.all.data(); };
  const bool is_driven = problem.task.declared().has_test_code ||
                         (drivers != nullptr && entry_point_among(*drivers, language) != nullptr);
  const auto named = std::ranges::find(solution.files, solution.main, &SourceFile::name);
  std::vector<const SourcePart*> mains;
  if (!is_driven && named != solution.files.end()) {
    mains = {&parts.all[named - solution.files.begin()]};
  } else if (!is_driven && solution.main.empty()) {
    mains = likeliest_mains(parts, problem, language.sources);
    // With nothing that starts, the compiler has more to say than a choice of files.
    if (!mains.empty() && !mains.front()->starts) mains.resize(mains.size() == 1 ? 1 : 0);
  }
  for (const SourcePart* main : mains) result.mains.push_back(solution.files[index_of(main)].name);
  if (!is_driven && mains.empty()) return result;

  Names roots;
  if (!is_driven) {
    program.main = mains.front()->name.string();
    roots = mains.front()->uses;
  }
  for (const SourceFile& file : given) roots.merge(source_part_of(file, language, {}).uses);
  for (const fs::path name : problem.hand_in) {
    if (is_driven) roots.insert(key_of(name, language.sources));
  }
  const Names reached = parts.reached_by(roots);
  // Sources that are linked into one program can have only one start.
  const bool is_linked = !is_driven && !language.sources.starts.empty() &&
                         std::ranges::count(language.run, "{main}") == 0;
  std::vector<SourceFile> built;
  for (const SourcePart& part : parts.all) {
    const bool is_other = part.stands_apart || (is_linked && part.starts);
    const bool is_used = part.name == program.main ||
                         (reached.contains(part.key) && (is_driven || part.key != mains[0]->key));
    if (is_used || !is_other) built.push_back(program.files[index_of(&part)]);
  }
  if (!built.empty()) program.files = std::move(built);
  return result;
}

}  // namespace grader
