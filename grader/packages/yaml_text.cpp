#include "packages/yaml_text.hpp"

#include <cctype>

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "base/text.hpp"

namespace grader {

std::string yaml_text(std::string_view text) {
  const bool is_word = is_plain_name(replaced(text, "/", "_")) && std::isalpha(text.front()) != 0;
  const bool is_keyword = is_among(lowercase(text), "null true false yes no on off y n");
  if (is_word && !is_keyword) return std::string(text);
  YAML::Emitter quoted;
  quoted << YAML::DoubleQuoted << std::string(text);
  return quoted.c_str();
}

std::string yaml_list(const std::vector<std::string>& texts) {
  std::vector<std::string> items;
  items.reserve(texts.size());
  for (const std::string& text : texts) items.push_back(yaml_text(text));
  return "[" + join(items, ", ") + "]";
}

std::string yaml_size(Bytes size) {
  return size % mib == 0 ? fmt::format("{} MiB", size / mib) : fmt::format("{} B", size);
}

std::string yaml_numbers(const std::map<std::string, double>& numbers) {
  std::vector<std::string> entries;
  entries.reserve(numbers.size());
  for (const auto& [key, value] : numbers)
    entries.push_back(fmt::format("{}: {}", yaml_text(key), value));
  return "{ " + join(entries, ", ") + " }";
}

std::string yaml_time(Duration time) {
  return fmt::format("{} s", std::chrono::duration<double>(time).count());
}

}  // namespace grader
