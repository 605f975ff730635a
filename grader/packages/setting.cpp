#include "packages/setting.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/yaml.hpp"
#include "checkers/number_scanner.hpp"

namespace grader {

Setting::Setting(const Yaml& yaml) : place_(yaml.place()), key_(yaml.key()) {
  if (yaml.is_text()) {
    kind_ = Kind::text;
    text_ = yaml.text();
  } else if (yaml.is_list()) {
    kind_ = Kind::list;
    for (const Yaml& item : yaml.items()) entries_.push_back(Setting(item));
  } else if (yaml.is_map()) {
    kind_ = Kind::map;
    for (const Yaml& entry : yaml.entries()) entries_.push_back(Setting(entry));
  }
}

Setting Setting::from_yaml(const std::string& text, const std::string& file) {
  Setting root(Yaml::parse(text, file));
  if (root && !root.is_map()) throw InputError("{} must hold lines of `key: value`", file);
  return root;
}

Setting Setting::from_ini(std::string_view text, const std::string& file) {
  Setting root;
  root.kind_ = Kind::map;
  int number = 0;
  const std::string plain = replaced(text, "\u00A0", " ");
  for (std::string_view line : split(plain, '\n')) {
    ++number;
    line = trimmed(line);
    if (line.empty() || line.starts_with(';') || line.starts_with('#')) continue;
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) {
      throw InputError("{}:{}: expected `key = value`", file, number);
    }
    std::string_view value = trimmed(line.substr(equals + 1));
    if (value.starts_with('"') || value.starts_with('\'')) {
      value = value.substr(1, value.find(value.front(), 1) - 1);
    } else {
      value = trimmed(value.substr(0, std::min(value.find(';'), value.find(" # "))));
    }
    Setting& entry = root.entries_.emplace_back();
    entry.kind_ = value.empty() ? Kind::unset : Kind::text;
    entry.place_ = fmt::format("{}:{}", file, number);
    entry.key_ = lowercase(trimmed(line.substr(0, equals)));
    entry.text_ = value;
  }
  std::ranges::reverse(root.entries_);  // The last line for a key counts.
  return root;
}

const Setting& Setting::operator[](std::string_view key) const {
  static const Setting unset;
  if (*this && !is_map()) fail("must hold keys and values");
  const auto found = std::ranges::find(entries_, key, &Setting::key_);
  return found == entries_.end() ? unset : *found;
}

std::string Setting::text(std::string_view otherwise) const {
  if (*this && !is_text()) fail("must be a single value");
  return *this ? text_ : std::string(otherwise);
}

double Setting::number(double otherwise) const {
  return *this ? parse_decimal(text(), fmt::format("{}: {}", place_, preview(key_, 60)))
               : otherwise;
}

double Setting::positive(double otherwise) const {
  const double value = number(otherwise);
  if (*this && (value <= 0 || value > 1e6)) fail("must be above 0 and at most 1000000");
  return value;
}

bool Setting::flag(bool otherwise) const {
  if (!*this) return otherwise;
  const std::string value = lowercase(text());
  if (value == "true" || value == "yes") return true;
  if (value != "false" && value != "no") fail("must be true or false");
  return false;
}

std::vector<std::string> Setting::words() const {
  if (kind_ != Kind::list) return words_of(text());
  std::vector<std::string> items;
  items.reserve(entries_.size());
  for (const Setting& item : entries_) items.push_back(item.text());
  return items;
}

void Setting::allow_keys(const std::vector<std::string>& keys) const {
  if (*this && !is_map()) fail("must hold keys and values");
  for (const Setting& entry : entries_) {
    if (std::ranges::count(keys, entry.key_) > 0) continue;
    throw InputError("{}: unknown key \"{}\"{}", entry.place_, preview(entry.key_, 60),
                     suggestion(entry.key_.substr(0, 60), keys));
  }
}

void Setting::fail(std::string_view complaint) const {
  throw InputError("{}: {} {}", place_, preview(key_, 60), harmless_line(complaint));
}

double parse_decimal(std::string_view text, std::string_view what) {
  checkers::NumberScanner scanner;
  scanner.feed(trimmed(text));
  if (const std::optional<double> value = scanner.value()) return *value;
  throw InputError("{} must be a number, not \"{}\"", what, harmless_line(preview(text, 40)));
}

}  // namespace grader
