#pragma once

// The one encoding of the grader's own values, for the database, the queue and remote workers. A
// struct is a JSON array of its GRADER_FIELDS. Fields that are missing at the end keep their
// defaults, so what an earlier version stored still reads.

#include <concepts>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/units.hpp"
#include "model/fields.hpp"
#include "model/json.hpp"

namespace grader {

/// Bytes that are not the encoding of what was expected, or hold what cannot be right.
class Malformed : public JudgeError {
  using JudgeError::JudgeError;
};

/// Whether the strings of a value are passed through harmless() as it is read.
enum class Strings { as_bytes, made_harmless };

namespace codec {

using Tree = nlohmann::json;

template <typename Type, template <typename...> typename Template>
inline constexpr bool is_a = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <typename Type>
concept HasFields = requires(Type value) {
  fields_of(value);
};

Tree parse(std::string_view text, Strings strings);
Tree tree_of_bytes(const std::string& bytes);
std::string bytes_of_tree(Tree& tree);

template <typename Type>
Tree write(const Type& value) {
  if constexpr (HasFields<Type>) {
    Tree::array_t items;
    std::apply(
        [&](const auto&... fields) {
          items.reserve(sizeof...(fields));
          (items.push_back(codec::write(fields)), ...);
        },
        fields_of(value));
    return items;
  } else if constexpr (is_a<Type, std::vector>) {
    Tree items = Tree::array();
    for (const auto& item : value) items.push_back(codec::write(item));
    return items;
  } else if constexpr (is_a<Type, std::map>) {
    Tree entries = Tree::object();
    for (const auto& [key, item] : value) entries[key] = codec::write(item);
    return entries;
  } else if constexpr (is_a<Type, std::optional>) {
    return value ? codec::write(*value) : Tree();
  } else if constexpr (is_a<Type, std::variant>) {
    return Tree::array_t{value.index(),
                         std::visit([](const auto& held) { return codec::write(held); }, value)};
  } else if constexpr (std::same_as<Type, std::string>) {
    return tree_of_bytes(value);
  } else if constexpr (std::same_as<Type, Duration>) {
    return value.count();
  } else if constexpr (std::same_as<Type, Timestamp>) {
    return value.time_since_epoch().count();
  } else if constexpr (std::same_as<Type, std::filesystem::path> || std::is_empty_v<Type>) {
    // A path means nothing on another machine, and a message must never name a file there.
    return 0;
  } else {
    return value;
  }
}

template <typename Integer>
Integer read_integer(const Tree& tree) {
  if (!tree.is_number_integer() || !std::in_range<Integer>(tree.get<std::int64_t>())) {
    throw Malformed("a number is not whole, or is too large");
  }
  return tree.get<Integer>();
}

template <typename Type>
void read(Tree& tree, Type& value);

template <std::size_t Index = 0, typename Variant>
void read_alternative(std::size_t index, Tree& tree, Variant& value) {
  if constexpr (Index < std::variant_size_v<Variant>) {
    if (index != Index) return read_alternative<Index + 1>(index, tree, value);
    codec::read(tree, value.template emplace<Index>());
  } else {
    throw Malformed("a value is of an unknown kind");
  }
}

template <typename Type>
void read(Tree& tree, Type& value) {
  if constexpr (HasFields<Type>) {
    const auto fields = fields_of(value);
    if (!tree.is_array() || tree.empty() || tree.size() > std::tuple_size_v<decltype(fields)>) {
      throw Malformed("a value has the wrong number of fields");
    }
    std::size_t next = 0;
    const auto read_next = [&](auto& field) {
      if (next < tree.size()) codec::read(tree[next++], field);
    };
    std::apply([&](auto&... field) { (read_next(field), ...); }, fields);
  } else if constexpr (is_a<Type, std::vector>) {
    for (Tree& item : tree.get_ref<Tree::array_t&>()) codec::read(item, value.emplace_back());
  } else if constexpr (is_a<Type, std::map>) {
    for (auto& [key, item] : tree.get_ref<Tree::object_t&>()) codec::read(item, value[key]);
  } else if constexpr (is_a<Type, std::optional>) {
    if (!tree.is_null()) codec::read(tree, value.emplace());
  } else if constexpr (is_a<Type, std::variant>) {
    read_alternative(read_integer<std::size_t>(tree.at(0)), tree.at(1), value);
  } else if constexpr (std::same_as<Type, std::string>) {
    value = bytes_of_tree(tree);
  } else if constexpr (std::same_as<Type, Duration>) {
    value = Duration(read_integer<Duration::rep>(tree));
  } else if constexpr (std::same_as<Type, Timestamp>) {
    value = Timestamp(Timestamp::duration(read_integer<Timestamp::rep>(tree)));
  } else if constexpr (std::same_as<Type, int> || std::same_as<Type, std::int64_t>) {
    value = read_integer<Type>(tree);
  } else if constexpr (!std::same_as<Type, std::filesystem::path> && !std::is_empty_v<Type>) {
    tree.get_to(value);
  }
}

}  // namespace codec

/// One line of UTF-8, with no line end.
template <typename Type>
std::string pack(const Type& value) {
  return json_line(codec::write(value));
}

/// Reads what pack() wrote. It is safe for untrusted bytes, and throws Malformed for bad ones.
template <typename Type>
Type unpack(std::string_view packed, Strings strings = Strings::as_bytes) {
  try {
    codec::Tree tree = codec::parse(packed, strings);
    Type value{};
    codec::read(tree, value);
    return value;
  } catch (const std::exception& error) {
    throw Malformed("a value cannot be read: {}", error.what());
  }
}

}  // namespace grader
