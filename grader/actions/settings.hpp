#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "actions/action.hpp"
#include "contest/contest.hpp"
#include "contest/course.hpp"

namespace grader::actions {

/// One row of a table of settings. It gives the option, the key in requests and answers, the
/// OpenAPI entry and, if it has a label, the form's control.
template <typename Thing>
struct Setting {
  Field field;
  /// Throws InputError. "" and "none" clear a setting that may be missing.
  std::function<void(const Caller&, Thing&, const std::string&)> set;
  std::function<Json(const Thing&)> get;
};

template <typename Thing>
using Settings = std::vector<Setting<Thing>>;

const Settings<Assignment>& assignment_settings();
const Settings<Contest>& contest_settings();

template <typename Thing>
std::vector<Field> fields_in(const Settings<Thing>& settings) {
  std::vector<Field> fields(settings.size());
  std::ranges::transform(settings, fields.begin(), &Setting<Thing>::field);
  return fields;
}

template <typename Thing>
Values values_of(const Settings<Thing>& settings, const Thing& thing) {
  Values values;
  for (const Setting<Thing>& setting : settings)
    values.by_key[setting.field.key] = as_typed(setting.get(thing));
  return values;
}

/// Gives a function that sets the settings which the request has. A `required` field is required
/// only if the thing `is_new`.
template <typename Thing>
Argument<std::function<void(Thing&)>> edit_of(const Settings<Thing>& settings, bool is_new) {
  std::vector<Field> fields = fields_in(settings);
  for (Field& field : fields) field.required = field.required && is_new;
  return {fields, [&settings, is_new](const Caller& caller, const Values& values) {
            return [&settings, &caller, &values, is_new](Thing& thing) {
              for (const auto& [field, set, get] : settings) {
                if (values.find(field.key) || (is_new && field.required))
                  set(caller, thing, values.required(field.key));
              }
            };
          }};
}

}  // namespace grader::actions
