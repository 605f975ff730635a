#pragma once

#include <string>
#include <string_view>

namespace grader::app {

/// Checks an IPv4 or IPv6 range in CIDR form, or one address, and returns it as it is stored.
/// Throws InputError.
std::string typed_address_range(std::string_view text);

/// False for a text that is no address. An IPv4 address may be written as IPv6, as a socket does.
bool is_in_range(const std::string& address, const std::string& range);

}  // namespace grader::app
