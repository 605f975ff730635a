#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/ids.hpp"
#include "store/database.hpp"

namespace grader {

// Who owns each problem, and whom it is shared with. One with no owner is the admins'.

/// A person, or the teachers of a course.
using Holder = std::variant<PersonId, CourseId>;

/// The numbers are stored.
enum class Tenure { none = 0, shared = 1, owned = 2 };

/// Returns, for each problem, the highest tenure that the person has, in their own name or as the
/// teacher of a course.
std::map<std::string, Tenure> tenures_of(Database& database, PersonId person);

struct Grant {
  Holder holder;
  std::string name;  ///< The user's or the course's.
  Tenure tenure = Tenure::shared;
};

/// Returns who holds the problem, the owner first.
std::vector<Grant> list_grants(Database& database, const std::string& problem);

/// Replaces the problem's owner. With no `owner`, it goes back to the admins.
void save_owner(Database& database, const std::string& problem, const std::optional<Holder>& owner);

/// Shares the problem with the holder, or stops sharing it. Returns false if that changes nothing.
bool save_share(Database& database, const std::string& problem, const Holder& holder, bool shared);

/// Shares with `to` all that `from` owns or shares.
void copy_grants(Database& database, CourseId from, CourseId to);

}  // namespace grader
