#include <yaml-cpp/yaml.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/yaml.hpp"

namespace grader {
namespace {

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
  const auto text = decode_text(read_user_file(file, 4 * mib));
  if (!text) throw InputError("{} is not a text file", file.string());
  return parse(*text, file);
}

Yaml Yaml::parse(const std::string& text, const fs::path& file) {
  try {
    const std::vector<YAML::Node> documents = YAML::LoadAll(text);
    for (std::size_t i = 1; i < documents.size(); ++i) {
      if (documents[i].IsNull()) continue;
      throw InputError("{}:{}: a second YAML document starts here; remove the \"---\" before it",
                       file.string(), documents[i].Mark().line + 1);
    }
    return Reader(file).read(documents.empty() ? YAML::Node() : documents[0], "", 1, 0);
  } catch (const YAML::Exception& error) {
    throw InputError("{}:{}: not valid YAML: {}{}", file.string(), error.mark.line + 1, error.msg,
                     hint_for(text, error.mark.line));
  }
}

}  // namespace grader
