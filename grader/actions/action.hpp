#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <nlohmann/json.hpp>

#include "app/caller.hpp"
#include "app/previews.hpp"
#include "base/unicode.hpp"
#include "report/table.hpp"

namespace grader::actions {

// An action is a change that someone asks for with named values. Its one declaration gives its
// command, its route under /api/v1 with the OpenAPI entry, and the handling of its form.

using Json = nlohmann::json;
using app::Caller;

/// Values as typed, by key. A list has a line for each item. A key in braces, such as "{course}",
/// is a part of the address.
struct Values {
  std::map<std::string, std::string> by_key;

  std::optional<std::string> find(const std::string& key) const;
  /// Returns "" if the key is missing.
  std::string operator[](const std::string& key) const { return find(key).value_or(""); }
  /// Throws InputError if it is missing.
  std::string required(const std::string& key) const;
};

/// A JSON value as it would be typed. Null is "".
std::string as_typed(const Json& value);

/// A `negated_flag` is true by default, and its command-line option makes it false.
enum class Type { text, integer, number, flag, negated_flag, list, time };

/// One named value of an action.
struct Field {
  using Choices = std::vector<std::pair<std::string, std::string>>;  ///< Values and their labels.

  std::string key;
  std::string usage;  ///< "USER", "--due TIME" or "--undo". Empty if no command takes it.
  std::string help;
  Type type = Type::text;
  bool required = false;
  bool in_api = true;
  std::string label;  ///< Labels its control in a form that is made from a table of settings.
  std::function<Choices(const Config&)> choices;

  bool is_in_body() const { return in_api && !key.starts_with('{'); }
};

/// One typed argument of an action, and the fields that it is read from.
template <typename Value>
struct Argument {
  std::vector<Field> fields;
  std::function<Value(const Caller&, const Values&)> read;
  std::string audience;  ///< Tells the API's reader who passes its check: "For its jury."
};

struct Table {
  std::vector<Column> columns;
  std::vector<TableRow> rows;
};

struct Result {
  Json value;        ///< What the API returns. --json prints each of its "items" by itself.
  std::string news;  ///< What was done, for the terminal and for the next page.
  std::string
      /// Where a browser goes next. Empty if `value` holds a secret that the browser must be shown.
      page;
  std::vector<Table> tables;  ///< For the terminal, in place of `news`.
  std::string hint;           ///< For the terminal alone, after the rest.
};

struct Action {
  std::string name;  ///< Its operationId in the OpenAPI description.
  /// Such as "assignment extend". Empty if it has no command, or one under cli/ performs it.
  std::string command;
  std::string route;  ///< Under /api/v1. Empty if it has none of its own.
  std::string summary;
  std::string answer;  ///< The schema in openapi.yaml of Result::value.
  std::string audience = "For admins.";
  bool previews = false;  ///< It calls app::previewed(), so it takes --dry-run and --yes.
  bool is_quick = false;  ///< It must not wait behind slow work, such as a class list.
  /// Returns the values that its form would show now, if it edits any. See clashes.hpp.
  std::function<Values(const Caller&, const Values&)> present;

  std::string subject;
  std::vector<Field> fields;
  std::function<Result(const Caller&, const Values&)> run;

  bool is_for_admins() const { return audience == Action().audience; }
};

using Actions = std::vector<Action>;

/// Completes `action`, whose `run` gets the caller and then the value of each argument.
template <typename Run, typename... Value>
Action declare(Action action, Run run, const Argument<Value>&... arguments) {
  [[maybe_unused]] const auto add = [&](const auto& argument) {
    action.fields.insert(action.fields.end(), argument.fields.begin(), argument.fields.end());
    if (!argument.audience.empty()) action.audience = argument.audience;
  };
  (add(arguments), ...);
  if (action.previews) {
    action.fields.push_back(
        {"dry_run", "--dry-run", "Only list whose points or rank would fall", Type::flag});
  }
  action.run = [run, arguments...](const Caller& caller, const Values& values) -> Result {
    // Braces read them in order, so a refusal for the first comes before a mistake in a later one.
    return std::apply(
        run, std::tuple<const Caller&, Value...>{caller, arguments.read(caller, values)...});
  };
  return action;
}

const Actions& all_actions();

/// Throws JudgeError if there is none.
const Action& action_named(std::string_view name);

/// The action was undone, since it was a dry run or its preview has not been agreed to.
struct Unconfirmed : std::exception {
  explicit Unconfirmed(app::Preview its_preview) : preview(std::move(its_preview)) {}
  app::Preview preview;
};

/// "ada in cs101/week1: from 10 points to 4"
std::string fall_text(const app::Fall& fall);
Json preview_json(const app::Preview& preview);

/// Runs the action. `agreed` is the digest of the preview that the caller has agreed to, or "" if
/// they have seen none. A script leaves it out, and so agrees to any. Throws Unconfirmed, or Clash
/// if the values come from a form that is out of date.
Result perform(const Action& action, Caller caller, Values values,
               const std::optional<std::string>& agreed = {});

}  // namespace grader::actions
