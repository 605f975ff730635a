#pragma once

// The learning platforms that are registered.

#include <string>
#include <vector>

#include "app/caller.hpp"
#include "store/full/platforms.hpp"

namespace grader::app {

/// For anyone: the one that a launch claims to come from. `client_id` may be empty if the issuer
/// has just one. Throws campus::Refused.
Platform launching_platform(const Caller& caller, const std::string& issuer,
                            const std::string& client_id);
Platform launching_platform(const Caller& caller, PlatformId id);

/// For admins, like the next five.
std::vector<Platform> registered_platforms(const Caller& caller);
Platform find_platform(const Caller& caller, const std::string& name);

std::vector<CourseLink> links_of_platform(const Caller& caller, const Platform& platform);

/// Adds it if its id is 0. Otherwise its name, issuer and client id stay.
Platform register_platform(const Caller& caller, Platform platform);

/// Its courses here, their people and their work stay.
void remove_platform(const Caller& caller, const Platform& platform);

/// The secret with which one platform may register within a week. It is named after its host if
/// `name` is empty.
std::string invite_platform(const Caller& caller, const std::string& name);

struct RegistrationRequest {
  std::string invite;
  std::string configuration_url;
  std::string token;
  std::string origin;  ///< The judge's.
};

/// LTI's dynamic registration. The invite is used up only if it succeeds, so do not make two at
/// once.
Platform accept_registration(const Caller& caller, const RegistrationRequest& request);

}  // namespace grader::app
