#include "base/unicode.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include <fmt/core.h>
#include <utf8proc.h>

namespace grader {
namespace {

bool continues(char byte) {
  return (byte & 0xC0) == 0x80;
}

bool steers_display(char32_t code) {
  const bool control =
      (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0);
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return control || reorders;
}

}  // namespace

Character first_character(std::string_view bytes) {
  const auto* start = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
  if (*start < 0x80) return {*start, 1};
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(start, std::ssize(bytes), &code);
  if (size < 0) return {};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

bool is_utf8(std::string_view bytes) {
  // Most text is ASCII, which needs no decoding.
  while (!bytes.empty() && (bytes.front() & 0x80) == 0) bytes.remove_prefix(1);
  while (!bytes.empty()) {
    const std::size_t size = first_character(bytes).size;
    if (size == 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

std::string composed(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                   &result, static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, std::free);
  return size > 0 ? std::string(reinterpret_cast<const char*>(result), size) : "";
}

std::string harmless(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    if (bytes.starts_with("\r\n")) bytes.remove_prefix(1);
    const auto [code, size] = first_character(bytes);
    if (size > 0 && !steers_display(code)) {
      text += bytes.substr(0, size);
    } else if (size > 1) {
      text += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
    } else {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    }
    bytes.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text;
}

std::string harmless_line(std::string_view bytes) {
  std::string text = harmless(bytes);
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return text;
}

std::string preview(std::string_view bytes, std::size_t limit) {
  if (bytes.size() <= limit) return harmless(bytes);
  std::size_t cut = limit;
  while (cut > 0 && limit - cut < 3 && continues(bytes[cut])) --cut;
  return harmless(bytes.substr(0, cut)) + "…";
}

}  // namespace grader
