#include "packages/package_folder.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "checkers/number_scanner.hpp"

namespace grader {
namespace {

constexpr Bytes largest_settings_file = 1 * mib;
constexpr Bytes largest_source_file = 8 * mib;
constexpr Bytes most_in_memory = 256 * mib;

bool is_compiled(const fs::path& file) {
  const std::string start = open_user_file(file).read(4);
  const std::string extension = file.extension().string();
  return start == "\177ELF" || extension == ".exe" || extension == ".class" || extension == ".pyc";
}

}  // namespace

bool PackageFolder::has_file(const fs::path& path) const {
  std::error_code missing;
  return fs::is_regular_file(root_ / path, missing);
}

bool PackageFolder::has_folder(const fs::path& path) const {
  std::error_code missing;
  return fs::is_directory(root_ / path, missing);
}

bool PackageFolder::holds(const fs::path& path) const {
  if (path.is_absolute() || std::ranges::count(path, "..") > 0 || !has_file(path)) return false;
  // check_folder() has not seen the links in hidden folders.
  return is_within(fs::canonical(root_ / path), fs::canonical(root_));
}

fs::path PackageFolder::named_file(const std::string& path) const {
  if (!holds(path)) throw InputError("{} is not in the package", preview(path, 200));
  return path;
}

std::vector<fs::path> PackageFolder::entries(const fs::path& folder) const {
  std::vector<fs::path> found;
  if (!has_folder(folder)) return found;
  for (const fs::directory_entry& entry : fs::directory_iterator(root_ / folder)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with('.') && !name.ends_with('~')) found.push_back(folder / name);
  }
  std::ranges::sort(found);
  return found;
}

std::vector<fs::path> PackageFolder::files_in(const fs::path& folder) const {
  std::vector<fs::path> files;
  if (!has_folder(folder) || !is_within(fs::canonical(root_ / folder), fs::canonical(root_)))
    return files;
  for (const fs::path& entry : entries(folder)) {
    if (holds(entry)) files.push_back(entry);
    std::ranges::move(files_in(entry), std::back_inserter(files));
  }
  return files;
}

FilesByLanguage PackageFolder::by_language(const fs::path& folder) const {
  FilesByLanguage files;
  for (const fs::path& path : entries(folder)) {
    const std::string language = path.filename().string();
    if (has_folder(path) && is_plain_name(language)) files[language] = program(path).files;
  }
  return files;
}

std::string PackageFolder::latex(const fs::path& path) const {
  std::string source = text(path);
  for (const auto& [name, value] : constants_) {
    source =
        replaced(source, fmt::format("\\constant{{{}}}", name), fmt::format("{{{{{}}}}}", name));
  }
  return with_constants(source);
}

std::string PackageFolder::bytes(const fs::path& path, Bytes limit) const {
  const Fd file = open_user_file(root_ / path);
  if (file.size() > limit) {
    throw TooLarge("{} is larger than the limit of {}", path.string(), format_bytes(limit));
  }
  read_ += file.size();
  if (read_ > most_in_memory) {
    throw TooLarge("its sources and settings add up to more than {}", format_bytes(most_in_memory));
  }
  return file.read(limit);
}

std::string PackageFolder::text(const fs::path& path) const {
  std::optional<std::string> decoded = decode_text(bytes(path, largest_settings_file));
  if (!decoded) throw InputError("{} is not a text file", path.string());
  return std::move(*decoded);
}

Yaml PackageFolder::yaml(const fs::path& path) const {
  return has_file(path) ? Yaml::parse(with_constants(text(path)), path) : Yaml();
}

Program PackageFolder::program(const fs::path& path) const {
  Program program{.name = path.filename().string()};
  add_sources(path, has_folder(path) ? fs::path() : path.filename(), program);
  return program;
}

void PackageFolder::add_sources(const fs::path& path, const fs::path& name,
                                Program& program) const {
  for (const fs::path& entry : entries(path)) add_sources(entry, name / entry.filename(), program);
  if (!has_file(path) || is_compiled(root_ / path)) return;
  program.files.push_back({name.string(), with_constants(bytes(path, largest_source_file))});
}

void PackageFolder::set_constants(std::map<std::string, std::string> constants) {
  constants_ = std::move(constants);
}

std::string PackageFolder::with_constants(std::string text) const {
  if (constants_.empty()) return text;
  std::string result;
  std::string_view rest = text;
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::string_view ahead = rest.substr(open + 2, 256);
    const std::size_t close = ahead.find("}}");
    const auto constant = constants_.find(std::string(ahead.substr(0, close)));
    const bool known = close != std::string_view::npos && constant != constants_.end();
    result += rest.substr(0, known ? open : open + 1);
    rest.remove_prefix(known ? open + close + 4 : open + 1);
    if (!known) continue;
    result += constant->second;
    read_ += std::ssize(constant->second);
    if (read_ > most_in_memory) throw TooLarge("its constants make its sources too large");
  }
  return result += rest;
}

double parse_decimal(std::string_view text, std::string_view what) {
  if (const std::optional<double> value = checkers::number_in(trimmed(text))) return *value;
  throw InputError("{} must be a number, not \"{}\"", what, harmless_line(preview(text, 40)));
}

}  // namespace grader
