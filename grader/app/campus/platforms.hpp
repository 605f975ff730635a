#pragma once

// The learning platforms that are registered.

#include <string>
#include <vector>

#include "app/caller.hpp"
#include "store/full/platforms.hpp"

namespace grader::app {

/// For anyone. Finds the platform that a launch claims to come from. `client_id` may be empty if
/// the issuer has just one. Throws campus::Refused.
Platform launching_platform(const Caller& caller, const std::string& issuer,
                            const std::string& client_id);
Platform launching_platform(const Caller& caller, PlatformId id);

/// The functions from here to invite_platform() are for admins.
std::vector<Platform> registered_platforms(const Caller& caller);
Platform find_platform(const Caller& caller, const std::string& name);

std::vector<CourseLink> links_of_platform(const Caller& caller, const Platform& platform);

/// Adds the platform if its id is 0. Otherwise it changes all but its name, issuer and client id.
Platform register_platform(const Caller& caller, Platform platform);

/// Its courses here, their people and their work stay.
void remove_platform(const Caller& caller, const Platform& platform);

/// Makes a secret with which one platform may register within a week. If `name` is empty, the
/// platform is named after its host.
std::string invite_platform(const Caller& caller, const std::string& name);

struct RegistrationRequest {
  std::string invite;
  std::string configuration_url;
  std::string token;
  std::string origin;  ///< The judge's.
};

/// Carries out LTI's dynamic registration. The invite is used up only on success, so do not call
/// this from two threads at once.
Platform accept_registration(const Caller& caller, const RegistrationRequest& request);

}  // namespace grader::app
