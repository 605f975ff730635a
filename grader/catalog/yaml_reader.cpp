#include <algorithm>
#include <sstream>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/yaml.hpp"

namespace grader {
namespace {

constexpr Bytes largest_yaml = 4 * mib;
/// yaml-cpp takes some 600 bytes for each.
constexpr int most_yaml_values = 500'000;

/// Goes through a text without keeping it. It refuses too many values, and a second document:
/// after a stray comma, yaml-cpp would find empty ones for ever.
class YamlCheck : public YAML::EventHandler {
 public:
  explicit YamlCheck(const fs::path& file) : file_(file) {}

  void run(const std::string& text) {
    if (std::ssize(text) > largest_yaml) {
      throw TooLarge("{} is larger than the limit of {}", file_.string(),
                     format_bytes(largest_yaml));
    }
    // The parser reads all that stands in brackets before it reports any of it.
    const auto begins_value = [](char c) { return c == '[' || c == '{' || c == ','; };
    if (std::ranges::count_if(text, begins_value) > most_yaml_values) refuse_values();
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(*this)) ++documents_;
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (documents_ > 0 && mark.pos == start_)
      throw YAML::ParserException(mark, "a stray comma or other sign");
    start_ = mark.pos;
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override { count(); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t) override { add_value(mark); }
  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                const std::string&) override {
    add_value(mark);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {
    add_value(mark);
  }
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                  YAML::EmitterStyle::value) override {
    add_value(mark);
  }
  void OnMapEnd() override {}

 private:
  [[noreturn]] void refuse_values() const {
    throw TooLarge("{} has more than {} keys and values", file_.string(), most_yaml_values);
  }

  void count() {
    if (++values_ > most_yaml_values) refuse_values();
  }

  void add_value(const YAML::Mark& mark) {
    count();
    if (documents_ == 0) return;
    throw InputError("{}:{}: a second YAML document starts here; remove the \"---\" before it",
                     file_.string(), mark.line + 1);
  }

  const fs::path& file_;
  int documents_ = 0;
  int start_ = 0;
  int values_ = 0;
};

/// The parser's own messages do not name these, and they are hard to see.
std::string_view hint_for(std::string_view text, std::size_t line_index) {
  const auto lines = split(text, '\n');
  const std::string_view line = line_index < lines.size() ? lines[line_index] : "";
  if (line.starts_with("```")) return " (remove the ``` lines)";
  if (line.find('\t') != std::string_view::npos) return " (indent with spaces, not tabs)";
  if (text.find("\u00A0") != std::string_view::npos) {
    return " (the file has no-break spaces, as text copied from a web page does; retype them)";
  }
  if (line.find(": ") != line.rfind(": ") && line.find_first_of("{[") == std::string_view::npos)
    return " (put quotes round a value that has a colon in it)";
  return "";
}

}  // namespace

class Yaml::Reader {
 public:
  explicit Reader(const fs::path& file) : file_(std::make_shared<fs::path>(file)) {}

  Yaml read(const YAML::Node& node, const std::string& key, int line, int depth) {
    Yaml value;
    value.file_ = file_;
    value.key_ = key;
    value.line_ = line;
    // Aliases can make a small file endless.
    size_ += 64 + std::ssize(key) + (node.IsScalar() ? std::ssize(node.Scalar()) : 0);
    if (depth > 32 || size_ > 64 * mib) value.fail("too many or too deeply nested values");
    if (node.IsScalar()) {
      value.kind_ = Kind::text;
      value.text_ = node.Scalar();
    } else if (node.IsSequence()) {
      value.kind_ = Kind::list;
      for (const YAML::Node& item : node) {
        value.children_.push_back(read(item, key, item.Mark().line + 1, depth + 1));
      }
    } else if (node.IsMap()) {
      value.kind_ = Kind::map;
      read_entries(node, value, depth);
    }
    return value;
  }

 private:
  void read_entries(const YAML::Node& node, Yaml& map, int depth) {
    std::map<std::string, int> first_lines;
    for (const auto& pair : node) {
      Yaml entry = read(pair.second, pair.first.Scalar(), pair.first.Mark().line + 1, depth + 1);
      const auto [first, is_new] = first_lines.emplace(entry.key_, entry.line_);
      if (!is_new) {
        entry.fail_here(
            fmt::format("duplicate key \"{}\" (also on line {})", entry.key_, first->second));
      }
      map.children_.push_back(std::move(entry));
    }
  }

  std::shared_ptr<const fs::path> file_;
  Bytes size_ = 0;
};

Yaml Yaml::load(const fs::path& file) {
  const auto text = decode_text(read_user_file(file, largest_yaml));
  if (!text) throw InputError("{} is not a text file", file.string());
  return parse(*text, file);
}

Yaml Yaml::parse(const std::string& text, const fs::path& file) {
  try {
    YamlCheck(file).run(text);
    return Reader(file).read(YAML::Load(text), "", 1, 0);
  } catch (const YAML::Exception& error) {
    throw InputError("{}:{}: not valid YAML: {}{}", file.string(), error.mark.line + 1, error.msg,
                     hint_for(text, error.mark.line));
  }
}

}  // namespace grader
