#pragma once

#include <string>

#include "actions/action.hpp"
#include "app/campus/delivery.hpp"

namespace grader::actions {

Actions platform_actions();
Actions course_link_actions();

Json platform_json(const Caller& caller, const Platform& platform);
/// What the form of the platform's settings shows.
Values platform_values(const Platform& platform);

Json delivery_json(const app::Delivery& delivery);

}  // namespace grader::actions
