#include "report/templates.hpp"

#include <map>

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

namespace mustache = kainjow::mustache;

mustache::data as_data(const nlohmann::json& value) {
  if (value.is_object()) {
    mustache::data object;
    for (const auto& [key, member] : value.items()) object.set(key, as_data(member));
    return object;
  }
  if (value.is_array()) {
    mustache::data list(mustache::data::type::list);
    for (const nlohmann::json& item : value) list.push_back(as_data(item));
    return list;
  }
  if (value.is_number()) return {value.dump()};
  if (!value.is_string()) return {value.is_boolean() && value.get<bool>()};
  const auto& text = value.get_ref<const std::string&>();
  return text.empty() ? mustache::data(false) : mustache::data(text);
}

/// The library would parse a partial at every use, and write to the template as it does so.
std::string with_partials(std::string text, const std::map<std::string, std::string>& sources) {
  for (std::size_t at = text.find("{{>"); at != std::string::npos; at = text.find("{{>", at)) {
    const std::size_t end = text.find("}}", at);
    const std::string name(trimmed(std::string_view(text).substr(at + 3, end - at - 3)));
    if (!sources.contains(name)) throw JudgeError("there is no template \"{}\"", name);
    text.replace(at, end + 2 - at, trimmed(sources.at(name)));
  }
  return text;
}

}  // namespace

std::string escape_html(std::string_view text) {
  return mustache::html_escape(harmless(text));
}

struct Templates::Parsed {
  std::map<std::string, mustache::mustache> by_name;
};

Templates::Templates(const std::vector<fs::path>& folders) : parsed_(std::make_unique<Parsed>()) {
  std::map<std::string, std::string> sources;
  for (const fs::path& folder : folders) {
    for (const fs::path& file : files_under(folder)) {
      if (file.extension() == ".mustache") sources[file.stem()] = read_file(folder / file);
    }
  }
  for (const auto& [name, source] : sources) {
    mustache::mustache parsed(with_partials(source, sources));
    if (!parsed.is_valid()) throw JudgeError("{}.mustache: {}", name, parsed.error_message());
    parsed.set_custom_escape(escape_html);
    parsed_->by_name.emplace(name, std::move(parsed));
  }
}

Templates::~Templates() = default;

std::string Templates::render(const std::string& name, const nlohmann::json& view) const {
  return parsed_->by_name.at(name).render(as_data(view));
}

}  // namespace grader
