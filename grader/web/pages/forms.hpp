#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "web/call.hpp"
#include "web/route.hpp"

namespace grader::web {

// What pages with a form share: reading it, previewing its change, and showing it again when it is
// refused.

/// Makes a page, with what `view` holds already.
using ShowPage = std::function<Response(const Call&, Json view)>;

/// Shows a refused form again, with the status of `error`. The view gets the cause as `error`, the
/// form's values as `typed` and, after a clash, the `clashes`.
Response form_again(const Call& call, const std::exception& error, const ShowPage& show,
                    Values typed = {});

/// For falls.mustache, with the `digest` that a form posts as `agreed`.
Json preview_view(const app::Preview& preview);

/// The fields in the body of a POST, or else those in the query.
Form sent_form(const Call& call);

/// Those of the named fields that the posted form has.
Values form_values(const Call& call, const std::vector<std::string>& names);

/// The values of the ticked boxes named GROUP:VALUE. Those that the field GROUP_order lists come
/// first, so that a list which nobody touched is sent as it was shown.
std::vector<std::string> ticked_in(const Form& form, const std::string& group);

/// Returns the values for a form that edits something: what was typed if it `was_sent`, and
/// otherwise the `present` values. Either way they include the `version`, which the form must send
/// back.
Json form_view(const Json& view, bool was_sent, const Values& present);

/// For settings.mustache: a control for each field that has a label.
Json settings_view(const Call& call, const std::vector<actions::Field>& fields, const Json& typed);

/// Reads those controls of a form that do not map to one named value each.
using ReadMore = std::function<void(const Call&, const Form&, Values&)>;

/// Makes a route that performs the action `name`. `pattern` is as for route_for(). `show` renders a
/// refused form, and also a result that holds a secret, which its view has as `result`.
Route form_route(std::string_view pattern, std::string_view name, const ShowPage& show,
                 const ReadMore& read_more = {});

template <Response (*Show)(const Call&, Json)>
Response get_page(Call& call) {
  return Show(call, Json::object());
}

}  // namespace grader::web
