#include "lms/problem_files.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <utility>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"
#include "lms/names.hpp"

namespace grader::lms {
namespace {

using FileSet = std::set<std::size_t>;

/// Whether neighbouring words spell it, so that "hw1_two_sum" holds "twosum" but "address" not
/// "add".
bool spell(const std::vector<std::string>& words, std::string_view letters) {
  for (auto first = words.begin(); first != words.end(); ++first) {
    std::string_view rest = letters;
    for (auto word = first; word != words.end() && rest.starts_with(*word); ++word) {
      rest.remove_prefix(word->size());
      if (rest.empty()) return true;
    }
  }
  return false;
}

/// Returns null if the text names no problem, or two equally well.
const ProblemName* problem_named_in(const std::string& text,
                                    const std::vector<ProblemName>& problems) {
  const std::vector<std::string> words = plain_words(text);
  const ProblemName* best = nullptr;
  std::size_t longest = 0;
  for (const ProblemName& problem : problems) {
    std::size_t length = 0;
    for (const std::string& name : {letters_of(problem.id), letters_of(problem.title)}) {
      if (spell(words, name)) length = std::max(length, name.size());
    }
    if (length >= longest) best = length > longest ? &problem : nullptr;
    longest = std::max(longest, length);
  }
  return best;
}

/// The words by which a file may refer to another: those of its imports and, in a language where
/// classes need no import, those with a capital.
std::set<std::string> references_in(const SourceFile& file,
                                    const std::vector<Language>& languages) {
  std::vector<std::string> keywords;
  bool by_class = false;
  for (const Language& language : languages) {
    if (!language.takes(file.name) && !language.is_header(file.name)) continue;
    for (const auto* some : {&language.sources.imports, &language.sources.includes}) {
      keywords.insert(keywords.end(), some->begin(), some->end());
    }
    by_class = by_class || !language.sources.public_types.empty();
  }
  const std::string text = text_or_bytes(file.bytes);
  std::set<std::string> references;
  for (const std::string_view line : split(text, '\n')) {
    const bool imports = std::ranges::any_of(
        keywords, [&](const std::string& word) { return trimmed(line).starts_with(word); });
    if (!imports && !by_class) continue;
    std::string plain(line);
    std::ranges::replace_if(
        plain, [](unsigned char c) { return c < 0x80 && c != '_' && std::isalnum(c) == 0; }, ' ');
    for (std::string& word : words_of(plain)) {
      const bool is_class = word.size() > 1 && word != "Main" && word[0] >= 'A' && word[0] <= 'Z';
      if (imports || is_class) references.insert(std::move(word));
    }
  }
  return references;
}

class FileSorter {
 public:
  FileSorter(const std::vector<SourceFile>& files, const std::vector<Language>& languages)
      : files_(files), uses_(files.size()) {
    std::multimap<std::string, std::size_t> by_stem;
    for (std::size_t i = 0; i < files.size(); ++i) {
      by_stem.emplace(fs::path(files[i].name).stem().string(), i);
      ++namesakes_[fs::path(files[i].name).filename()];
    }
    for (std::size_t i = 0; i < files.size() && files.size() > 1; ++i) {
      for (const std::string& word : references_in(files[i], languages)) {
        const auto [first, last] = by_stem.equal_range(word);
        for (auto used = first; used != last; ++used) {
          const bool is_meant = lies_beside(used->second, i) || has_own_name(used->second);
          if (is_meant && used->second != i) uses_[i].insert(used->second);
        }
      }
    }
  }

  FileSet with_helpers(FileSet set) {
    std::vector<std::size_t> open(set.begin(), set.end());
    while (!open.empty()) {
      const std::size_t file = open.back();
      open.pop_back();
      imports_followed_ += uses_[file].size();
      if (imports_followed_ > most_imports_followed) refuse_tangle();
      for (const std::size_t used : uses_[file]) {
        if (set.insert(used).second) open.push_back(used);
      }
    }
    return set;
  }

  ProblemFiles program(const std::string& problem, const FileSet& set) {
    ProblemFiles result{problem};
    result.files.reserve(set.size());
    for (const std::size_t file : set) {
      if (!given_out_.insert(file).second) bytes_shared_ += std::ssize(files_[file].bytes);
      if (bytes_shared_ > most_bytes_shared) refuse_tangle();
      result.files.push_back(files_[file]);
    }
    return result;
  }

 private:
  // Each program gets a copy of its helpers, so the work could grow by the square of the files.
  static constexpr std::size_t most_imports_followed = 1'000'000;
  static constexpr Bytes most_bytes_shared = 4 * mib;

  [[noreturn]] static void refuse_tangle() {
    throw TooLarge("its programs share more than {} of files, or more than {} imports in all",
                   format_bytes(most_bytes_shared), most_imports_followed);
  }

  /// Whether the helper lies in or below the folder of the file that uses it. That matters, since
  /// several problems' folders may have helpers of the same name.
  bool lies_beside(std::size_t helper, std::size_t user) const {
    const std::string& name = files_[user].name;
    return files_[helper].name.starts_with(name.substr(0, name.rfind('/') + 1));
  }

  /// Whether no other file has its name. It may then be used from any folder, as a header in
  /// include/ is.
  bool has_own_name(std::size_t file) const {
    return namesakes_.at(fs::path(files_[file].name).filename()) == 1;
  }

  const std::vector<SourceFile>& files_;
  std::map<fs::path, int> namesakes_;
  std::vector<FileSet> uses_;
  FileSet given_out_;
  std::size_t imports_followed_ = 0;
  Bytes bytes_shared_ = 0;
};

}  // namespace

const ProblemName* problem_of(const fs::path& file, const std::vector<ProblemName>& problems) {
  const ProblemName* found = problem_named_in(file.stem().string(), problems);
  for (fs::path folder = file.parent_path(); found == nullptr && folder.has_filename();
       folder = folder.parent_path()) {
    found = problem_named_in(folder.filename().string(), problems);
  }
  return found;
}

std::vector<ProblemFiles> sort_by_problem(const std::vector<SourceFile>& files,
                                          const std::vector<ProblemName>& problems,
                                          const std::vector<Language>& languages) {
  std::map<const ProblemName*, FileSet> named;
  for (std::size_t i = 0; i < files.size(); ++i) {
    named[problem_of(files[i].name, problems)].insert(i);
  }
  FileSet rest = std::move(named[nullptr]);
  named.erase(nullptr);
  const ProblemName* sole = nullptr;
  if (std::ranges::count(problems, true, &ProblemName::wanted) == 1) {
    sole = &*std::ranges::find(problems, true, &ProblemName::wanted);
    const bool by_chance = named.size() == 1 && rest.empty() && !named.begin()->first->is_assigned;
    if (by_chance || named.size() == named.count(sole)) return {{sole->id, files}};
  }

  FileSorter sorter(files, languages);
  for (auto& [problem, set] : named) {
    set = sorter.with_helpers(set);
    for (const std::size_t file : set) rest.erase(file);
  }
  if (sole != nullptr && !rest.empty())
    named[sole].merge(sorter.with_helpers(std::exchange(rest, {})));
  std::vector<ProblemFiles> programs;
  programs.reserve(named.size() + rest.size());
  for (const auto& [problem, set] : named) programs.push_back(sorter.program(problem->id, set));

  // What is left makes one program for each file that no other takes along.
  std::vector<FileSet> groups;
  groups.reserve(rest.size());
  for (const std::size_t file : rest) groups.push_back(sorter.with_helpers({file}));
  std::ranges::stable_sort(groups, std::greater(), &FileSet::size);
  for (const FileSet& group : groups) {
    if (std::erase_if(rest, [&](std::size_t file) { return group.contains(file); }) == 0) continue;
    programs.push_back(sorter.program("", group));
  }
  return programs;
}

}  // namespace grader::lms
