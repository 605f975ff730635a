#pragma once

// app/ has one function for each thing that a person does, and it alone decides who may. Commands,
// pages and the API parse, call one of these, and render. They turn each name into an id once, with
// a function such as find_course() or member_named(), and all else takes ids.

#include <functional>
#include <optional>
#include <string>

#include "base/units.hpp"
#include "catalog/catalog.hpp"
#include "catalog/config.hpp"
#include "store/accounts.hpp"
#include "store/database.hpp"

namespace grader {

class Judge;
struct Service;

namespace app {

/// The parts of a grader, for one thread. Each may be made only when it is first asked for.
class Backend {
 public:
  enum class Place { in_daemon, beside_daemon, alone };

  virtual ~Backend() = default;

  virtual const Config& config() = 0;
  virtual Catalog& catalog() = 0;
  virtual Database& database() = 0;
  virtual Judge& judge() = 0;
  virtual Service& service() = 0;
  /// Whether this process is the data folder's daemon, or another one is, or none.
  virtual Place place() = 0;
};

/// Who acts. One who is neither a user nor the operator is a stranger.
struct Actor {
  std::optional<User> user;
  /// True at the command line. Whoever can open the data folder may do anything.
  bool is_operator = false;
  std::string address;  ///< Where a request over HTTP comes from.

  /// The name that the log shows.
  std::string name() const { return user ? user->name : "the operator"; }
  /// The name that students read under a comment, a mark or an answer.
  std::string signature() const { return user ? user->name : "Staff"; }
};

struct Preview;
enum class NextPreview;

/// Who asks for something, and when.
struct Caller {
  Backend& backend;
  Actor actor;
  /// When the request had arrived whole. It alone says what is open and what is late.
  Timestamp arrived_at{};
  /// Is called with what a change will do before it is stored, and may stop the change by throwing.
  /// See previews.hpp.
  std::function<void(const Preview&)> on_preview;
  /// with_preview_aside() sets this in the caller that it gives to its work.
  NextPreview* next_preview = nullptr;

  const Config& config() const { return backend.config(); }
  Catalog& catalog() const { return backend.catalog(); }
  Database& database() const { return backend.database(); }
};

}  // namespace app
}  // namespace grader
