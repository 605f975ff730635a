#include "packages/unit/sorting.hpp"

#include <cctype>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {

void UnitSorting::choose_framework() {
  found.framework = framework_of(found.tests);
  if (found.framework != nullptr) {
    const auto is_its_own = [&](const SourceFile& file) {
      return is_part_of(*found.framework, file);
    };
    UnitFiles own = take_files(rest, is_its_own);
    for (UnitFiles* files : {&found.solution, &found.starter}) {
      const UnitFiles copy = take_files(*files, is_its_own);
      if (own.empty()) own = copy;
    }
    framework_files = std::move(own);
    return;
  }
  std::vector<std::string> names;
  for (const Framework& framework : frameworks()) names.push_back(framework.name);
  throw InputError("it has no tests for any of these frameworks: {}", join(names, ", "));
}

bool UnitSorting::is_source(const SourceFile& file) const {
  const Language& language = config.language(found.framework->languages.front());
  return language.takes(file.name) || language.is_header(file.name);
}

void add_files(UnitFiles& files, const UnitFiles& more) {
  files.insert(files.end(), more.begin(), more.end());
}

std::string stem_of_file(const SourceFile& file) {
  return fs::path(file.name).stem().string();
}

std::string top_folder_of(const SourceFile& file) {
  const std::size_t slash = file.name.find('/');
  return slash == std::string::npos ? "" : file.name.substr(0, slash);
}

bool any_file_names(const UnitFiles& files, const std::string& word) {
  return std::ranges::any_of(files, [&](const SourceFile& file) {
    const std::string text = text_or_bytes(file.bytes);
    const auto goes_on = [&](std::size_t at) {
      return at < text.size() &&
             (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
      if (!goes_on(at - 1) && !goes_on(at + word.size())) return true;
    }
    return false;
  });
}

UnitFiles take_folder(UnitFiles& files, std::string_view words) {
  UnitFiles taken = take_files(files, [&](const SourceFile& file) {
    return !top_folder_of(file).empty() && is_among(lowercase(top_folder_of(file)), words);
  });
  for (SourceFile& file : taken) file.name.erase(0, file.name.find('/') + 1);
  UnitFiles accepted =
      take_files(taken, [](const SourceFile& file) { return top_folder_of(file) == "accepted"; });
  for (SourceFile& file : accepted) file.name.erase(0, file.name.find('/') + 1);
  return accepted.empty() ? taken : accepted;
}

const Framework* framework_of(const UnitFiles& files) {
  for (const Framework& framework : frameworks()) {
    const auto is_its = [&](const SourceFile& file) { return holds_tests(framework, file); };
    if (std::ranges::any_of(files, is_its)) return &framework;
  }
  return nullptr;
}

}  // namespace grader
