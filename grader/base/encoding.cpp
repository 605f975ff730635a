#include "base/encoding.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include <dlfcn.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

/// ICU is loaded by the first text that is not UTF-8. Linked as a shared library it would delay
/// every command by over a millisecond, and as an archive add 30 MB to each program.
void* icu_symbol(const char* name) {
  constexpr const char* file = "libicui18n.so." U_ICU_VERSION_SHORT;
  static void* const library = ::dlopen(file, RTLD_LAZY);
  void* symbol = library != nullptr ? ::dlsym(library, name) : nullptr;
  if (symbol == nullptr) {
    throw JudgeError("cannot load {}; run: sudo apt-get install libicu" U_ICU_VERSION_SHORT, file);
  }
  return symbol;
}

// In two steps, since ICU's names are macros that add its version.
#define GRADER_QUOTED(name) #name
#define GRADER_ICU(function) \
  reinterpret_cast<decltype(&(function))>(icu_symbol(GRADER_QUOTED(function)))

bool has_nul(std::string_view bytes) {
  return bytes.find('\0') != std::string_view::npos;
}

std::int32_t icu_length(std::string_view bytes) {
  if (!std::in_range<std::int32_t>(bytes.size()))
    throw TooLarge("a text this large must be in UTF-8");
  return static_cast<std::int32_t>(bytes.size());
}

/// Nothing if ICU has no such converter, as for a few of its detector's own answers.
std::optional<std::string> converted(std::string_view bytes, const std::string& encoding,
                                     const std::string& to = "UTF-8") {
  if (bytes.empty() || (encoding == "UTF-8" && to == encoding && is_utf8(bytes)))
    return std::string(bytes);
  // Room for four bytes from each, which is the most that a character takes, and an order mark.
  std::string text(4 * bytes.size() + 4, '\0');
  UErrorCode status = U_ZERO_ERROR;
  const std::int32_t size =
      GRADER_ICU(ucnv_convert)(to.c_str(), encoding.c_str(), text.data(), icu_length(text),
                               bytes.data(), icu_length(bytes), &status);
  if (U_FAILURE(status)) return std::nullopt;
  text.resize(size);
  return text;
}

}  // namespace

std::string encoding_of(std::string_view bytes) {
  // The detector takes English text with one UTF-8 "é" for Latin-1, which would change a program.
  if (!has_nul(bytes) && is_utf8(bytes)) return "UTF-8";
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UCharsetDetector, void (*)(UCharsetDetector*)> detector(
      GRADER_ICU(ucsdet_open)(&status), GRADER_ICU(ucsdet_close));
  GRADER_ICU(ucsdet_setText)(detector.get(), bytes.data(), icu_length(bytes), &status);
  const UCharsetMatch* match = GRADER_ICU(ucsdet_detect)(detector.get(), &status);
  return match != nullptr ? GRADER_ICU(ucsdet_getName)(match, &status) : "UTF-8";
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  std::optional<std::string> text = converted(bytes, encoding);
  if (!text) {
    throw InputError("unknown encoding \"{}\"; name one such as utf-8, windows-1250 or macintosh",
                     harmless_line(preview(encoding, 40)));
  }
  return std::move(*text);
}

std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding) {
  return converted(text, "UTF-8", encoding);
}

std::optional<std::string> decode_text(std::string_view bytes, const std::string& encoding) {
  std::optional<std::string> text =
      encoding.empty() ? converted(bytes, encoding_of(bytes)) : to_utf8(bytes, encoding);
  if (!text || has_nul(*text)) return std::nullopt;
  // Zero bytes are text only as part of sound UTF-16 or UTF-32.
  if (has_nul(bytes) && text->find("\uFFFD") != std::string::npos) return std::nullopt;
  constexpr std::string_view order_mark = "\uFEFF";
  std::string_view rest = *text;
  while (rest.starts_with(order_mark)) rest.remove_prefix(order_mark.size());
  // DOS editors end a file with Ctrl-Z.
  if (rest.ends_with('\x1A')) rest.remove_suffix(1);
  const bool has_returns = rest.find('\r') != std::string_view::npos;
  if (!has_returns && rest.size() == text->size()) return text;
  *text = replaced(rest, "\r\n", "\n");
  std::ranges::replace(*text, '\r', '\n');
  return text;
}

std::string text_or_bytes(std::string_view bytes) {
  std::optional<std::string> text = decode_text(bytes);
  return text ? std::move(*text) : std::string(bytes);
}

}  // namespace grader
