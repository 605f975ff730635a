#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace grader {

/// A value in a YAML file that knows where it stands. Whatever is wrong with it is an InputError
/// that gives the file, the line and the key.
class Yaml {
 public:
  /// The file may be in any encoding. A key that stands twice is refused.
  static Yaml load(const fs::path& file);
  /// Like load(), for text that is in memory. Messages name `file` as its source.
  static Yaml parse(const std::string& text, const fs::path& file);
  /// Lines of `key = value`, as a map with its keys in lower case.
  static Yaml parse_ini(std::string_view text, const fs::path& file);

  /// load(), but many times quicker for a file that is still as it was when the grader was built.
  static Yaml load_bundled(const fs::path& file);
  /// A file's values, in a form that is quick to read on a machine like this one.
  static std::string image_of(const fs::path& file);
  /// Nothing unless the image is whole, and was made of the text that `file` has now.
  static std::optional<Yaml> from_image(std::string_view image, const fs::path& file);

  /// Puts `other` over this: maps are merged key by key, and anything else is replaced.
  void overlay(const Yaml& other);

  explicit operator bool() const { return !is_null(); }
  bool is_null() const { return kind_ == Kind::null; }
  bool is_text() const { return kind_ == Kind::text; }
  bool is_list() const { return kind_ == Kind::list; }
  bool is_map() const { return kind_ == Kind::map; }
  bool is(std::string_view word) const { return is_text() && text_ == word; }
  const std::string& key() const { return key_; }
  /// "problem.yaml:4"
  std::string place() const;

  /// Refuses any other key, and suggests the nearest.
  void allow_keys(const std::vector<std::string>& keys) const;
  /// Null if the key is missing or has no value.
  const Yaml* find(std::string_view key) const;
  /// A null value if the key is missing, so that calls can be chained.
  const Yaml& get(std::string_view key) const;
  const Yaml& operator[](std::string_view key) const;
  const std::vector<Yaml>& entries() const;
  /// A list's items. A single value counts as a list of one.
  std::vector<Yaml> items() const;

  const std::string& text() const;
  std::string text_or(std::string_view if_null) const;
  std::vector<std::string> texts() const;
  /// A list, or one string that is split at white space.
  std::vector<std::string> words() const;
  /// Returns the index of this value among `choices`.
  std::size_t choice(const std::vector<std::string>& choices) const;
  bool boolean() const;
  double number(double least, double most) const;
  int integer(int least, int most) const;
  /// "2 s" or "500 ms". A bare number is seconds.
  Duration duration(Duration least, Duration most) const;
  /// "256 MiB". KB, MB and GB are read as KiB, MiB and GiB.
  Bytes size(Bytes least, Bytes most) const;
  /// Returns the value as a path. A relative one starts from the folder of the YAML file.
  fs::path path() const;

  [[noreturn]] void fail(std::string_view what) const;

 private:
  enum class Kind { null, text, list, map };
  class Image;
  class Reader;

  [[noreturn]] void fail_here(std::string_view what) const;
  [[noreturn]] void expected(std::string_view what) const;

  Kind kind_ = Kind::null;
  std::shared_ptr<const fs::path> file_;
  int line_ = 1;
  std::string key_;
  std::string text_;
  std::vector<Yaml> children_;
};

}  // namespace grader
