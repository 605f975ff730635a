#include <algorithm>
#include <map>
#include <sstream>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/yaml.hpp"

namespace grader {
namespace {

constexpr Bytes largest_yaml = 4 * mib;
constexpr int most_yaml_values = 500'000;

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

/// Makes a Yaml from the parser's events. It refuses too many values, and a second document: after
/// a stray comma, yaml-cpp would find empty ones for ever.
class Yaml::Reader : public YAML::EventHandler {
 public:
  explicit Reader(const fs::path& file) : file_(std::make_shared<fs::path>(file)) {}

  Yaml read(const std::string& text) {
    if (std::ssize(text) > largest_yaml) {
      throw TooLarge("{} is larger than the limit of {}", file_->string(),
                     format_bytes(largest_yaml));
    }
    // The parser reads all that stands in brackets before it reports any of it.
    const auto begins_value = [](char c) { return c == '[' || c == '{' || c == ','; };
    if (std::ranges::count_if(text, begins_value) > most_yaml_values) refuse_values();
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(*this)) ++documents_;
    return value_of(nodes_.empty() ? Node() : nodes_.front(), "", 1, 0);
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (documents_ > 0 && mark.pos == start_)
      throw YAML::ParserException(mark, "a stray comma or other sign");
    start_ = mark.pos;
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(mark, anchor, Kind::null);
  }
  void OnAlias(const YAML::Mark&, YAML::anchor_t anchor) override { attach(anchors_.at(anchor)); }
  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                const std::string& text) override {
    nodes_[add(mark, anchor, Kind::text)].text = text;
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open_.push_back(add(mark, anchor, Kind::list));
  }
  void OnSequenceEnd() override { open_.pop_back(); }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open_.push_back(add(mark, anchor, Kind::map));
  }
  void OnMapEnd() override { open_.pop_back(); }

 private:
  /// A value as it is written, which aliases may share.
  struct Node {
    Kind kind = Kind::null;
    int line = 1;
    std::string text;
    std::vector<std::size_t> parts;  ///< Indexes into `nodes_`. In a map, a key before each value.
  };

  [[noreturn]] void refuse_values() const {
    throw TooLarge("{} has more than {} keys and values", file_->string(), most_yaml_values);
  }

  /// Makes the node a part of the list or map that is being read.
  void attach(std::size_t index) {
    if (++values_ > most_yaml_values) refuse_values();
    if (!open_.empty()) nodes_[open_.back()].parts.push_back(index);
  }

  std::size_t add(const YAML::Mark& mark, YAML::anchor_t anchor, Kind kind) {
    if (documents_ > 0 && kind != Kind::null) {
      throw InputError("{}:{}: a second YAML document starts here; remove the \"---\" before it",
                       file_->string(), mark.line + 1);
    }
    const std::size_t index = nodes_.size();
    attach(index);
    nodes_.push_back({kind, mark.line + 1});
    if (anchor != YAML::NullAnchor) anchors_[anchor] = index;
    return index;
  }

  Yaml value_of(const Node& node, const std::string& key, int line, int depth) {
    Yaml value;
    value.kind_ = node.kind;
    value.file_ = file_;
    value.line_ = line;
    value.key_ = key;
    value.text_ = node.text;
    // Aliases can make a small file endless.
    size_ += 64 + std::ssize(key) + std::ssize(node.text);
    if (depth > 32 || size_ > 64 * mib) value.fail("too many or too deeply nested values");
    if (node.kind == Kind::map) {
      read_entries(node, value, depth);
      return value;
    }
    value.children_.reserve(node.parts.size());
    for (const std::size_t item : node.parts)
      value.children_.push_back(value_of(nodes_[item], key, nodes_[item].line, depth + 1));
    return value;
  }

  void read_entries(const Node& node, Yaml& map, int depth) {
    std::map<std::string, int> first_lines;
    for (std::size_t i = 0; i + 1 < node.parts.size(); i += 2) {
      const Node& key = nodes_[node.parts[i]];
      Yaml entry = value_of(nodes_[node.parts[i + 1]], key.text, key.line, depth + 1);
      const auto [first, is_new] = first_lines.emplace(entry.key_, entry.line_);
      if (!is_new) {
        entry.fail_here(
            fmt::format("duplicate key \"{}\" (also on line {})", entry.key_, first->second));
      }
      map.children_.push_back(std::move(entry));
    }
  }

  std::shared_ptr<const fs::path> file_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> open_;  ///< The lists and maps that have begun and not ended.
  std::map<YAML::anchor_t, std::size_t> anchors_;
  int documents_ = 0;
  int start_ = 0;
  int values_ = 0;
  Bytes size_ = 0;
};

Yaml Yaml::load(const fs::path& file) {
  const auto text = decode_text(read_user_file(file, largest_yaml));
  if (!text) throw InputError("{} is not a text file", file.string());
  return parse(*text, file);
}

Yaml Yaml::parse(const std::string& text, const fs::path& file) {
  try {
    return Reader(file).read(text);
  } catch (const YAML::Exception& error) {
    throw InputError("{}:{}: not valid YAML: {}{}", file.string(), error.mark.line + 1, error.msg,
                     hint_for(text, error.mark.line));
  }
}

}  // namespace grader
