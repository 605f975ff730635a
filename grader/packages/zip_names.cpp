#include "packages/zip_names.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

/// The letter for a byte in code page 850, in which Western Windows writes zips. Empty if none.
std::string_view dos_letter(char character) {
  static const std::vector<std::string> from_0x80 =
      words_of("Ç ü é â ä à å ç ê ë è ï î ì Ä Å É æ Æ ô ö ò û ù ÿ Ö Ü ø £ Ø × ƒ á í ó ú ñ Ñ");
  constexpr std::array<std::pair<std::size_t, std::string_view>, 7> others{
      {{0xB5, "Á"}, {0xC6, "ã"}, {0xD6, "Í"}, {0xE0, "Ó"}, {0xE1, "ß"}, {0xE4, "õ"}, {0xE9, "Ú"}}};
  const std::size_t byte = static_cast<unsigned char>(character);
  if (byte >= 0x80 && byte - 0x80 < from_0x80.size()) return from_0x80[byte - 0x80];
  for (const auto& [code, letter] : others) {
    if (code == byte) return letter;
  }
  return {};
}

bool is_high(char character) {
  return (character & 0x80) != 0;
}

/// Latin letters with an accent here and there. The general detector does not know code page 850.
bool looks_like_dos_latin(std::string_view names) {
  int run = 0;
  for (const char character : names) {
    run = is_high(character) ? run + 1 : 0;
    if (run > 2 || (run > 0 && dos_letter(character).empty())) return false;
  }
  // In Windows-1252 and Latin-1, no letter of a name lies this low.
  return std::ranges::any_of(
      names, [](char byte) { return is_high(byte) && static_cast<unsigned char>(byte) <= 0xA5; });
}

std::string from_dos_latin(std::string_view names) {
  std::string text;
  for (const char& byte : names)
    text += is_high(byte) ? dos_letter(byte) : std::string_view(&byte, 1);
  return text;
}

}  // namespace

std::vector<std::string> decode_zip_names(std::vector<std::string> names) {
  std::vector<std::string> legacy;
  for (const std::string& name : names) {
    if (!is_utf8(name)) legacy.push_back(name);
  }
  if (legacy.empty()) return names;

  const std::string joined = join(legacy, "\n");
  const std::string text =
      looks_like_dos_latin(joined) ? from_dos_latin(joined) : decode_text(joined).value_or("");
  const std::vector<std::string_view> decoded = split(text, '\n');
  std::size_t next = 0;
  for (std::string& name : names) {
    if (is_utf8(name)) continue;
    const bool usable = decoded.size() == legacy.size() && !decoded[next].empty();
    name = usable ? std::string(decoded[next]) : replaced(harmless_line(name), "\\x", "%");
    ++next;
  }
  return names;
}

}  // namespace grader
