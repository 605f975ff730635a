#include "clics/collections.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json_size.hpp"
#include "base/text.hpp"
#include "catalog/yaml.hpp"

namespace grader::clics {
namespace {

constexpr Bytes largest_file = 256 * mib;
constexpr Bytes longest_event = 16 * mib;
constexpr std::size_t most_values_in_event = 1'000'000;
constexpr std::size_t most_kept_values = 5'000'000;
constexpr std::array kept_types{"contest", "state", "judgement-types", "problems",
                                "groups",  "teams", "submissions",     "judgements"};
constexpr std::array feed_names{"event-feed.ndjson", "event-feed.json", "event-feed"};

bool is_single(const std::string& type) {
  return type == "contest" || type == "state";
}

std::string text_of_file(const fs::path& file) {
  std::optional<std::string> text = decode_text(read_user_file(file, largest_file));
  if (!text) throw InputError("{} is not text", file.filename().string());
  return std::move(*text);
}

std::size_t values_in(std::string_view json, std::size_t most, const std::string& place) {
  const JsonSize size = json_size(json);
  if (size.depth > deepest_json)
    throw TooLarge("{}: its JSON is nested more than {} levels deep", place, deepest_json);
  if (size.values > most) throw TooLarge("{}: its JSON has more than {} values", place, most);
  return size.values;
}

Json json_of(const Yaml& yaml) {
  if (yaml.is_text()) return yaml.text();
  Json json;
  if (yaml.is_list()) {
    for (const Yaml& item : yaml.items()) json.push_back(json_of(item));
  } else if (yaml.is_map()) {
    for (const Yaml& entry : yaml.entries()) json[replaced(entry.key(), "-", "_")] = json_of(entry);
  }
  return json;
}

}  // namespace

std::string text_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null() || found->is_structured()) return "";
  return found->is_string() ? found->get<std::string>() : found->dump();
}

bool is_package(const fs::path& folder) {
  const auto has = [&](const char* name) { return fs::is_regular_file(folder / name); };
  return has("contest.json") || has("contest.yaml") || std::ranges::any_of(feed_names, has);
}

void Collections::read_feed(const fs::path& file) {
  const std::string text = text_of_file(file);
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    if (trimmed(line).empty()) continue;
    const std::string place = fmt::format("{}:{}", file.filename().string(), number);
    if (std::ssize(line) > longest_event)
      throw TooLarge("{}: an event may have at most {}", place, format_bytes(longest_event));
    const std::size_t values = values_in(line, most_values_in_event, place);
    Json event = Json::parse(line, nullptr, false);
    if (text_at(event, "type").empty() || !event.contains("data")) {
      throw InputError("{}: this is no event of a CLICS feed, which has one on each line{}", place,
                       number > 1 && event.is_discarded() ? "; was the file cut short?" : "");
    }
    read_event(std::move(event), values);
  }
}

void Collections::count_kept(std::size_t values) {
  kept_values_ += values;
  if (kept_values_ <= most_kept_values) return;
  throw TooLarge("its teams, submissions and judgements hold more than {} JSON values",
                 most_kept_values);
}

void Collections::read_event(Json event, std::size_t values) {
  std::string type = text_at(event, "type");
  if (type == "contests") type = "contest";
  if (std::ranges::count(kept_types, type) == 0) return;
  count_kept(values);
  Json& data = event["data"];
  // In the old form, the event's own id is not its object's.
  const std::string id =
      event.contains("op") || data.is_object() ? text_at(data, "id") : text_at(event, "id");
  if (text_at(event, "op") == "delete") data = nullptr;
  if (is_single(type) || id.empty()) return replace(type, std::move(data));
  put(type, id, std::move(data));
}

void Collections::read_package(const fs::path& folder) {
  for (const std::string type : kept_types) {
    if (const fs::path file = folder / (type + ".json"); fs::is_regular_file(file)) {
      const std::string text = text_of_file(file);
      count_kept(values_in(text, most_kept_values, type + ".json"));
      Json data = Json::parse(text, nullptr, false);
      if (data.is_discarded()) throw InputError("{}.json is not valid JSON", type);
      replace(type, std::move(data));
    } else if (const fs::path yaml = folder / (type + ".yaml"); fs::is_regular_file(yaml)) {
      replace(type, json_of(Yaml::parse(text_of_file(yaml), yaml.filename())));
    }
  }
  for (const char* name : feed_names) {
    if (fs::is_regular_file(folder / name)) return read_feed(folder / name);
  }
}

void Collections::replace(const std::string& type, Json data) {
  by_type_.erase(type);
  if (is_single(type)) return put(type, "", std::move(data));
  if (data.is_null()) return;
  if (!data.is_array()) throw InputError("the {} must be a list of objects with ids", type);
  for (Json& object : data) {
    const std::string id = text_at(object, "id");
    if (id.empty()) throw InputError("one of the {} has no id", type);
    put(type, id, std::move(object));
  }
}

void Collections::put(const std::string& type, const std::string& id, Json object) {
  Collection& collection = by_type_[type];
  const auto [place, is_new] = collection.places.try_emplace(id, collection.objects.size());
  if (is_new) collection.objects.emplace_back();
  collection.objects[place->second] = std::move(object);
}

std::vector<const Json*> Collections::all(const std::string& type) const {
  std::vector<const Json*> objects;
  const auto found = by_type_.find(type);
  if (found == by_type_.end()) return objects;
  for (const Json& object : found->second.objects) {
    if (object.is_object()) objects.push_back(&object);
  }
  return objects;
}

}  // namespace grader::clics
