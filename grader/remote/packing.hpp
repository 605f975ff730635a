#pragma once

#include <concepts>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/fd.hpp"
#include "model/json.hpp"
#include "remote/messages.hpp"

// A struct travels as a JSON array of its fields. For messages.cpp and terms.cpp alone.

/// Names every field of a struct, in order. It stops compiling when the struct gains or loses one,
/// so none is ever dropped unnoticed. After a release, a change here needs a new wire_version().
#define GRADER_FIELDS(Type, ...)    \
  template <>                       \
  struct Fields<Type> {             \
    static auto of(auto& whole) {   \
      auto& [__VA_ARGS__] = whole;  \
      return std::tie(__VA_ARGS__); \
    }                               \
  }

namespace grader::remote {

using Json = nlohmann::json;

template <typename Type>
struct Fields;

template <typename Type>
concept HasFields = requires {
  sizeof(Fields<Type>);
};

template <typename Type>
concept IsList = std::same_as<Type, std::vector<typename Type::value_type>>;

template <typename Type>
concept IsMap = std::same_as<Type, std::map<std::string, typename Type::mapped_type>>;

template <typename Type>
concept IsOptional = std::same_as<Type, std::optional<typename Type::value_type>>;

template <typename Type>
concept IsResult = std::same_as<Type, Grading> || std::same_as<Type, Counterexample> ||
    std::same_as<Type, Progress>;

/// Any bytes: as they are if they are UTF-8, else as base64.
Json pack_bytes(const std::string& bytes);
std::string unpack_bytes(const Json& json);
void make_harmless(Json& json);

std::string frame(const Json& json, std::string_view bytes);
/// Throws BadMessage or Refused.
Json unframe(std::string_view encoded);

template <typename Type>
Json pack(const Type& value) {
  if constexpr (HasFields<Type>) {
    Json::array_t packed;
    std::apply(
        [&](const auto&... fields) {
          packed.reserve(sizeof...(fields));
          (packed.push_back(pack(fields)), ...);
        },
        Fields<Type>::of(value));
    return packed;
  } else if constexpr (IsList<Type>) {
    Json items = Json::array();
    for (const auto& item : value) items.push_back(pack(item));
    return items;
  } else if constexpr (IsMap<Type>) {
    Json entries = Json::object();
    for (const auto& [key, item] : value) entries[key] = pack(item);
    return entries;
  } else if constexpr (IsOptional<Type>) {
    return value ? pack(*value) : Json();
  } else if constexpr (std::same_as<Type, std::string>) {
    return pack_bytes(value);
  } else if constexpr (std::same_as<Type, Duration>) {
    return value.count();
  } else if constexpr (std::same_as<Type, Timestamp>) {
    return value.time_since_epoch().count();
  } else if constexpr (std::same_as<Type, fs::path>) {
    // A path means nothing on another machine, and a message must never name a file there.
    return "";
  } else {
    return value;
  }
}

template <typename Integer>
Integer unpack_integer(const Json& json) {
  if (!json.is_number_integer() || !std::in_range<Integer>(json.get<std::int64_t>())) {
    throw BadMessage("a number is not whole, or is too large");
  }
  return json.get<Integer>();
}

template <typename Type>
void unpack(Json& json, Type& value) {
  if constexpr (IsResult<Type>) make_harmless(json);
  if constexpr (HasFields<Type>) {
    const auto fields = Fields<Type>::of(value);
    if (!json.is_array() || json.size() != std::tuple_size_v<decltype(fields)>) {
      throw BadMessage("a message has the wrong number of fields");
    }
    std::size_t next = 0;
    std::apply([&](auto&... field) { (unpack(json[next++], field), ...); }, fields);
  } else if constexpr (IsList<Type>) {
    for (Json& item : json.get_ref<Json::array_t&>()) unpack(item, value.emplace_back());
  } else if constexpr (IsMap<Type>) {
    for (auto& [key, item] : json.get_ref<Json::object_t&>()) unpack(item, value[key]);
  } else if constexpr (IsOptional<Type>) {
    if (!json.is_null()) unpack(json, value.emplace());
  } else if constexpr (std::same_as<Type, std::string>) {
    value = unpack_bytes(json);
  } else if constexpr (std::same_as<Type, Duration>) {
    value = Duration(unpack_integer<Duration::rep>(json));
  } else if constexpr (std::same_as<Type, Timestamp>) {
    value = Timestamp(Timestamp::duration(unpack_integer<Timestamp::rep>(json)));
  } else if constexpr (std::same_as<Type, int> || std::same_as<Type, std::int64_t>) {
    value = unpack_integer<Type>(json);
  } else if constexpr (!std::same_as<Type, fs::path>) {
    json.get_to(value);
  }
}

template <typename Message>
std::string encode(const Message& message, std::string_view bytes) {
  return frame(pack(message), bytes);
}

template <typename Message>
Message decode(std::string_view encoded) {
  Json json = unframe(encoded);
  Message message;
  try {
    unpack(json, message);
  } catch (const std::exception& error) {
    throw BadMessage("a message cannot be read: {}", error.what());
  }
  return message;
}

}  // namespace grader::remote

/// Makes encode() and decode() of a message available to other files.
#define GRADER_MESSAGE(Type, ...)                             \
  GRADER_FIELDS(Type, __VA_ARGS__);                           \
  template std::string encode(const Type&, std::string_view); \
  template Type decode(std::string_view)
