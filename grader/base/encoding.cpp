#include "base/encoding.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>

#include <iconv.h>
#include <uchardet/uchardet.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

using namespace std::string_view_literals;

/// UTF-16 or UTF-32, known by its mark or by the zero that accompanies each ASCII character.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
  if (std::max(zeros[0], zeros[1]) * 4 <= bytes.size()) return nullptr;
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

/// A few kinds of lone accented letter are too little for a detector, and most likely Western.
bool looks_western(std::string_view bytes) {
  std::bitset<256> accented;
  int run = 0;
  for (const unsigned char byte : bytes) {
    run = byte < 0x80 ? 0 : run + 1;
    if (run > 1 || (run > 0 && (byte < 0xC0 || accented.set(byte).count() > 8))) return false;
  }
  return true;
}

std::optional<std::string> from_legacy_encoding(std::string_view bytes) {
  if (looks_western(bytes)) return to_utf8(bytes, "CP1252");
  uchardet_t detector = uchardet_new();
  uchardet_handle_data(detector, bytes.data(), bytes.size());
  uchardet_data_end(detector);
  const std::string guess = uchardet_get_charset(detector);
  uchardet_delete(detector);
  // In glibc's SHIFT_JIS the backslash is a yen sign; the Windows form keeps ASCII whole.
  for (const char* encoding : {guess == "SHIFT_JIS" ? "CP932" : guess.c_str(), "CP1252"}) {
    if (*encoding == '\0') continue;
    if (auto text = to_utf8(bytes, encoding)) return text;
  }
  return to_utf8(bytes, "ISO-8859-1");
}

}  // namespace

std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string input(bytes);
  std::string output(bytes.size() * 4, '\0');
  char* from = input.data();
  char* to = output.data();
  std::size_t unread = input.size();
  std::size_t room = output.size();
  const bool converted =
      iconv(converter, &from, &unread, &to, &room) != static_cast<std::size_t>(-1);
  iconv(converter, nullptr, nullptr, &to, &room);
  iconv_close(converter);
  if (!converted) return std::nullopt;
  output.resize(output.size() - room);
  return output;
}

std::optional<std::string> decode_text(std::string_view bytes) {
  constexpr std::string_view order_mark = "\xEF\xBB\xBF";
  if (bytes.starts_with(order_mark)) bytes.remove_prefix(order_mark.size());
  const char* wide = wide_encoding(bytes);
  if (wide == nullptr && bytes.find('\0') != std::string_view::npos) return std::nullopt;
  std::optional<std::string> text = wide != nullptr  ? to_utf8(bytes, wide)
                                    : is_utf8(bytes) ? std::string(bytes)
                                                     : from_legacy_encoding(bytes);
  if (!text || text->find('\0') != std::string::npos) return std::nullopt;
  if (text->starts_with(order_mark)) text->erase(0, order_mark.size());
  // DOS editors end a file with Ctrl-Z.
  if (text->ends_with('\x1A')) text->pop_back();
  return replaced(replaced(*text, "\r\n", "\n"), "\r", "\n");
}

std::string text_or_bytes(std::string_view bytes) {
  std::optional<std::string> text = decode_text(bytes);
  return text ? std::move(*text) : std::string(bytes);
}

}  // namespace grader
