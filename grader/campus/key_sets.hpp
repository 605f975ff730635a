#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "campus/jwt.hpp"

namespace grader::campus {

/// Other sites' keys, fetched when they are first needed, each hour, and when a token fits none of
/// them. Safe for several threads.
class KeySets {
 public:
  /// The claims of an ID token that passes every check. `keys_url` must be one that an admin
  /// registered. Throws Refused, or Unreachable if there are no keys to be had.
  Json verified(std::string_view token, const std::string& keys_url, const Expected& expected,
                Timestamp now);

 private:
  struct Entry;
  std::shared_ptr<Entry> entry_for(const std::string& url);

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Entry>> entries_;
};

}  // namespace grader::campus
