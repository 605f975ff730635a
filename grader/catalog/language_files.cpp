#include "catalog/language_files.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalog/language_yaml.hpp"

namespace grader {
namespace {

constexpr int last_in_order = 1'000'000;

/// The files of one folder, each with the keys that it inherits. No config changes these, so an
/// override of one language never reaches those that extend it.
class LanguageFiles {
 public:
  explicit LanguageFiles(fs::path folder) : folder_(std::move(folder)) {
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder_, missing)) {
      const std::string name = entry.path().stem().string();
      if (entry.path().extension() == ".yaml" && is_plain_name(name)) names_.push_back(name);
    }
    if (missing) throw JudgeError("{} is missing; install again", folder_.string());
    std::ranges::sort(names_);
  }

  std::vector<std::string> ids_in_order() {
    std::vector<std::string> ids = names_;
    std::erase_if(ids, [](const std::string& name) { return name.starts_with('_'); });
    // Read by name, so that which of several mistakes is told does not depend on the sort.
    for (const std::string& id : ids) keys_of(id);
    std::ranges::stable_sort(ids, {}, [this](const std::string& id) {
      const Yaml& order = keys_of(id).get("order");
      return order ? order.integer(0, last_in_order) : last_in_order;
    });
    return ids;
  }

  const Yaml& keys_of(const std::string& name) {
    if (const auto found = read_.find(name); found != read_.end()) return found->second;
    started_.insert(name);
    return read_[name] = extended(Yaml::load_bundled(folder_ / (name + ".yaml")), "");
  }

  /// `keys` over those of the file that they extend, or else of `usual_base` if there is one.
  Yaml extended(const Yaml& keys, const std::string& usual_base) {
    const Yaml& extends = keys.get("extends");
    const std::string base = extends.text_or(usual_base);
    if (base.empty()) return keys;
    if (extends && std::ranges::count(names_, base) == 0) {
      extends.fail(
          fmt::format("there is no language file \"{}\"{}", base, suggestion(base, names_)));
    }
    if (started_.contains(base) && !read_.contains(base)) {
      extends.fail(fmt::format("\"{}\" leads back to this file", base));
    }
    Yaml all = keys_of(base);
    all.overlay(keys);
    return all;
  }

 private:
  fs::path folder_;
  std::vector<std::string> names_;
  std::set<std::string> started_;
  std::map<std::string, Yaml> read_;
};

}  // namespace

std::vector<Language> load_languages(const fs::path& folder, const Yaml& overrides) {
  LanguageFiles files(folder);
  const std::vector<std::string> ids = files.ids_in_order();
  std::vector<Language> languages;
  const auto add = [&](const std::string& id, const Yaml& own_keys, const std::string& base) {
    if (own_keys.is("off")) return;
    if (const Yaml& order = own_keys.get("order"))
      order.fail("only a language's file can set this");
    languages.push_back(own_keys ? read_language(id, files.extended(own_keys, base))
                                 : read_language(id, files.keys_of(base)));
    // A mistake in the config is told at once, and not when a diagnosis first needs the profile.
    if (own_keys && languages.back().profiles) languages.back().profiles();
  };
  for (const std::string& id : ids) add(id, overrides.get(id), id);
  for (const Yaml& entry : overrides.entries()) {
    if (std::ranges::count(ids, entry.key()) > 0) continue;
    if (!is_plain_name(entry.key())) entry.fail("an id has only letters, digits, _, - and .");
    if (!entry) entry.fail("\"name\" is missing");
    add(entry.key(), entry, "_custom");
  }
  return languages;
}

}  // namespace grader
