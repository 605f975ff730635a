#include "app/courses/exams/addresses.hpp"

#include <array>
#include <bitset>
#include <optional>

#include <arpa/inet.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::app {
namespace {

/// IPv4 lies within IPv6, under ::ffff:0:0/96.
struct AddressRange {
  std::bitset<128> first;
  std::size_t free_bits = 0;
};

std::optional<AddressRange> range_in(const std::string& text) {
  const std::string host = text.substr(0, text.find('/'));
  const bool is_v6 = host.find(':') != std::string::npos;
  std::array<unsigned char, 16> bytes{};
  if (::inet_pton(AF_INET6, (is_v6 ? host : "::ffff:" + host).c_str(), bytes.data()) != 1)
    return std::nullopt;
  const std::int64_t width = is_v6 ? 128 : 32;
  const auto prefix = host == text ? width : whole_number(text.substr(host.size() + 1));
  if (!prefix || *prefix > width) return std::nullopt;
  AddressRange range{.free_bits = static_cast<std::size_t>(width - *prefix)};
  for (const unsigned char byte : bytes) range.first = (range.first << 8) | std::bitset<128>(byte);
  return range;
}

}  // namespace

std::string typed_address_range(std::string_view text) {
  std::string typed = lowercase(trimmed(text));
  if (typed.find('\0') == std::string::npos && range_in(typed)) return typed;
  throw InputError("\"{}\" is no range of addresses; write one such as 192.0.2.0/24",
                   harmless_line(preview(text, 60)));
}

bool is_in_range(const std::string& address, const std::string& range) {
  const auto one = range_in(address.substr(0, address.find('%')));
  const auto all = range_in(range);
  return one && all && ((one->first ^ all->first) >> all->free_bits).none();
}

}  // namespace grader::app
