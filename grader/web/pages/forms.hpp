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

/// The form's page, with the status of `error`, and with its cause as `error` and the form's values
/// as `typed` in the view. After a clash, the view has the `clashes` too.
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

/// What a form that edits something shows: what was typed if it `was_sent`, and else the `present`
/// values. Either has the `version`, which the form must send back.
Json form_view(const Json& view, bool was_sent, const Values& present);

/// For settings.mustache: a control for each field that has a label.
Json settings_view(const Call& call, const std::vector<actions::Field>& fields, const Json& typed);

/// Reads the controls of a form that are more than one named value.
using ReadMore = std::function<void(const Call&, const Form&, Values&)>;

/// Performs the action `name`, whose `pattern` is as for route_for(). A refused form goes to
/// `show`, and so does a result that holds a secret, as `result`.
Route form_route(std::string_view pattern, std::string_view name, const ShowPage& show,
                 const ReadMore& read_more = {});

template <Response (*Show)(const Call&, Json)>
Response get_page(Call& call) {
  return Show(call, Json::object());
}

}  // namespace grader::web
