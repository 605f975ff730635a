#include "web/pages/forms.hpp"

#include <algorithm>

#include "actions/clashes.hpp"
#include "base/text.hpp"
#include "report/view.hpp"
#include "web/api/actions.hpp"
#include "web/refusals.hpp"
#include "web/responses.hpp"

namespace grader::web {
namespace {

void read_fields(const Call& call, const Form& form, const actions::Action& action,
                 Values& values) {
  for (const char* key : {actions::version_key, actions::zone_key}) {
    if (form.has(key)) values.by_key[key] = form[key];
  }
  for (const actions::Field& field : action.fields) {
    if (field.key.starts_with('{')) continue;
    for (const std::string& key : {field.key, field.key + "_id"}) {
      if (form.has(key) || call.query.has(key))
        values.by_key[key] = form.has(key) ? form[key] : call.query[key];
    }
    if (field.type == actions::Type::time && !values[field.key].empty() &&
        !form.has(actions::zone_key))
      values.by_key[field.key] += 'Z';
    if (field.type != actions::Type::list || !field.choices) continue;
    values.by_key[field.key].clear();
    for (const std::string& value : ticked_in(form, field.key))
      values.by_key[field.key] += value + '\n';
  }
}

Json typed_view(Values typed) {
  for (auto& [key, value] : typed.by_key) value = actions::in_field(value);
  return typed.by_key;
}

/// It carries the whole form, so that nothing is stored or lost while its sender decides.
Response preview_page(const Call& call, const Form& form, const app::Preview& preview) {
  Json view = preview_view(preview);
  view["target"] = call.request().target;
  view["is_renewed"] = form.has("agreed");
  for (const auto& [name, value] : form.values()) {
    if (name != "form_id" && name != "agreed")
      view["fields"].push_back({{"name", name}, {"value", value}});
  }
  return page(call, "preview", "Before you go on", std::move(view));
}

Response post_form(const Call& call, const actions::Action& action, const Form& form,
                   const Values& values, const ShowPage& show) {
  if (form.has("back")) return show(call, {{"typed", typed_view(values)}});
  try {
    const actions::Result result = actions::perform(action, call.caller(), values, form["agreed"]);
    if (result.page.empty()) return show(call, {{"result", result.value}, {"notice", result.news}});
    // The query of a form's address says which part of a list it stood in.
    const bool keeps_query =
        !call.request().query().empty() && result.page.find_first_of("?#") == std::string::npos;
    const std::string next =
        keeps_query ? fmt::format("{}?{}", result.page, call.request().query()) : result.page;
    return result.news.empty() ? redirect(next) : redirect_with_notice(call, next, result.news);
  } catch (const actions::Unconfirmed& unconfirmed) {
    return preview_page(call, form, unconfirmed.preview);
  } catch (const app::Forbidden&) {
    throw;
  } catch (const InputError& error) {
    return form_again(call, error, show, values);
  }
}

}  // namespace

Json preview_view(const app::Preview& preview) {
  Json view{{"question", preview.question}, {"digest", preview.digest()}};
  for (const app::Fall& fall : preview.falls) view["falls"].push_back(actions::fall_text(fall));
  view["count"] = preview.falls.empty() ? "" : counted(preview.falls.size(), "result");
  return view;
}

Response form_again(const Call& call, const std::exception& error, const ShowPage& show,
                    Values typed) {
  const Refusal refusal = refusal_for(call, error);
  Json view{{"error", as_sentence(refusal.message)}};
  if (const auto* clash = dynamic_cast<const actions::Clash*>(&error)) {
    typed = clash->merged;
    for (const auto& [key, theirs, is_disputed] : clash->changes) {
      const auto time = actions::time_in(theirs);
      view["clashes"].push_back({{"name", replaced(key, "_", " ")},
                                 {"theirs", trimmed(theirs)},
                                 {"time", time ? time_view(*time, clash->zone) : Json()},
                                 {"disputed", is_disputed}});
    }
  }
  view["typed"] = typed_view(std::move(typed));
  Response again = show(call, std::move(view));
  again.status = refusal.status;
  return again;
}

Form sent_form(const Call& call) {
  return call.request().method == "POST" ? Form::of_body(call.request()) : call.query;
}

Values form_values(const Call& call, const std::vector<std::string>& names) {
  const Form form = Form::of_body(call.request());
  Values values;
  for (const std::string& name : names) {
    if (form.has(name)) values.by_key[name] = form[name];
  }
  return values;
}

std::vector<std::string> ticked_in(const Form& form, const std::string& group) {
  const std::string prefix = group + ':';
  std::vector<std::string> ticked = words_of(form[group + "_order"]);
  std::erase_if(ticked, [&](const std::string& value) { return !form.has(prefix + value); });
  for (const auto& [name, on] : form.values()) {
    if (name.starts_with(prefix) && std::ranges::count(ticked, name.substr(prefix.size())) == 0)
      ticked.push_back(name.substr(prefix.size()));
  }
  return ticked;
}

Json form_view(const Json& view, bool was_sent, const Values& present) {
  Json shown = actions::with_version(present).by_key;
  if (was_sent && view.contains("typed")) shown.update(view["typed"]);
  return shown;
}

Json settings_view(const Call& call, const std::vector<actions::Field>& fields, const Json& typed) {
  using actions::Type;
  Json controls = Json::array();
  for (const actions::Field& field : fields) {
    if (field.label.empty()) continue;
    const std::string value = typed.value(field.key, "");
    const bool is_number = field.type == Type::integer || field.type == Type::number;
    Json& control = controls.emplace_back(Json{{"key", field.key},
                                               {"label", field.label},
                                               {"value", value},
                                               {"required", field.required},
                                               {"is_time", field.type == Type::time},
                                               {"is_number", is_number}});
    control[!field.choices ? "is_input" : field.type == Type::list ? "is_ticks" : "is_menu"] = true;
    if (!field.choices) continue;
    const std::vector<std::string> chosen = words_of(value);
    for (const auto& [choice, label] : field.choices(call.config())) {
      control["choices"].push_back(
          {{"choice", choice},
           {"text", label},
           {"chosen",
            field.type == Type::list ? std::ranges::count(chosen, choice) > 0 : value == choice}});
    }
  }
  return controls;
}

Route form_route(std::string_view pattern, std::string_view name, const ShowPage& show,
                 const ReadMore& read_more) {
  const actions::Action& action = actions::action_named(name);
  return route_for(action, pattern, [&action, show, read_more](Call& call, Values values) {
    const Form form = Form::of_body(call.request());
    read_fields(call, form, action, values);
    if (read_more) read_more(call, form, values);
    return post_form(call, action, form, values, show);
  });
}

}  // namespace grader::web
