#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/fd.hpp"
#include "clics/values.hpp"

namespace grader::clics {

/// The objects of another judge's contest as its files leave them, by the name of their endpoint.
class Collections {
 public:
  /// Reads an event feed in the old form or the new. Throws InputError, which names the line.
  void read_feed(const fs::path& file);

  /// Reads the files of a contest package. Its event feed is read last, and overrides the others.
  void read_package(const fs::path& folder);

  /// Returns the objects in the order in which they first appeared. There is at most one of the
  /// types "contest" and "state".
  std::vector<const Json*> all(const std::string& type) const;

 private:
  struct Collection {
    std::vector<Json> objects;  ///< Null where one was deleted.
    std::map<std::string, std::size_t> places;
  };

  void count_kept(std::size_t values);
  void read_event(Json event, std::size_t values);
  void replace(const std::string& type, Json data);
  void put(const std::string& type, const std::string& id, Json object);

  std::map<std::string, Collection> by_type_;
  std::size_t kept_values_ = 0;
};

/// Whether the folder has a contest's own file, or an event feed.
bool is_package(const fs::path& folder);

/// A string, number or boolean as text. "" for anything else, or if it is missing.
std::string text_at(const Json& object, const char* key);

}  // namespace grader::clics
