#pragma once

#include <string>

#include "web/call.hpp"
#include "web/route.hpp"

namespace grader::web {

/// "https://judge.example.org" from the configured public URL; "" if there is none.
std::string public_origin(const Config& config);

/// The address that the browser shows for this site.
std::string origin_of(const Call& call);

/// Returns `next` if it is a path of this site, and otherwise "/", so that a link cannot send
/// someone elsewhere.
std::string local_path(const std::string& next);

/// Returns the visitor's address. X-Forwarded-For is believed only from this machine, and only if a
/// public URL is configured.
std::string client_address(const Call& call);

/// What one of our cookies is called on this site.
std::string cookie_name(const Config& config, std::string_view name);

/// The value of a Set-Cookie header. A lifetime of zero removes the cookie.
std::string cookie_header(const Config& config, std::string_view name, const std::string& value,
                          Duration lifetime);

/// Returns the secret in the session cookie, or "".
std::string session_of(const Call& call);

/// The value of a Set-Cookie header. An empty `session` removes the cookie.
std::string session_cookie(const Config& config, const std::string& session, Duration lifetime);

/// Finds out who is calling, and throws unless they may call `route`, now and from there.
void admit(Call& call, const Route& route);

/// Adds the content security policy and the like, except those that `response` has already.
void add_standard_headers(Response& response);

}  // namespace grader::web
