#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

class Yaml;

/// A value in one of a package's settings files. A key that is missing or null is an unset
/// Setting. Asking for the wrong kind of value throws InputError with the file, line and key.
class Setting {
 public:
  Setting() = default;
  static Setting from_yaml(const std::string& text, const std::string& file);
  /// Lines of `key = value`, as in domjudge-problem.ini.
  static Setting from_ini(std::string_view text, const std::string& file);

  explicit operator bool() const { return kind_ != Kind::unset; }
  bool is_map() const { return kind_ == Kind::map; }
  bool is_text() const { return kind_ == Kind::text; }
  const std::string& key() const { return key_; }

  const Setting& operator[](std::string_view key) const;
  /// The values of a map or the items of a list.
  const std::vector<Setting>& entries() const { return entries_; }

  std::string text(std::string_view otherwise = {}) const;
  double number(double otherwise) const;
  double positive(double otherwise) const;
  bool flag(bool otherwise) const;
  /// A list's items, or a text's words.
  std::vector<std::string> words() const;

  /// Refuses any other key, since it might stand for something that changes verdicts.
  void allow_keys(const std::vector<std::string>& keys) const;
  [[noreturn]] void fail(std::string_view complaint) const;

 private:
  enum class Kind { unset, text, list, map };
  explicit Setting(const Yaml& yaml);

  Kind kind_ = Kind::unset;
  std::string place_;
  std::string key_;
  std::string text_;
  std::vector<Setting> entries_;
};

/// A finite decimal number. Throws InputError that starts with `what` if `text` is anything else.
double parse_decimal(std::string_view text, std::string_view what);

}  // namespace grader
