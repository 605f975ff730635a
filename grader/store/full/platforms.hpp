#pragma once

// Learning platforms that launch the judge by LTI, and the links between their courses and ours.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "contest/course.hpp"
#include "store/database.hpp"

namespace grader {

enum class PlatformId : std::int64_t {};
enum class LinkId : std::int64_t {};
enum class LinkMemberId : std::int64_t {};

struct Platform {
  PlatformId id{};
  std::string name;
  std::string issuer;
  std::string client_id;
  std::string auth_url;
  std::string token_url;
  std::string keys_url;
  std::string token_audience;  ///< Empty if it is `token_url`.
  /// Empty until the first launch, if the platform named none when it registered.
  std::vector<std::string> deployments;
  std::vector<std::string> service_urls;  ///< Further hosts that have its rosters and grades.
  bool trusts_addresses = false;          ///< Its users cannot choose their e-mail addresses.
  bool paused = false;  ///< No roster is read and no grade is sent. Launches still work.
  std::string outage;   ///< Why it takes no grades now.
};

/// Ordered by name.
std::vector<Platform> list_platforms(Database& database);
/// Throws NotFound.
Platform load_platform(Database& database, PlatformId id);
/// Adds it if its id is 0. Throws InputError if another has its name, or its issuer and client id.
Platform save_platform(Database& database, Platform platform);
void save_outage(Database& database, PlatformId id, const std::string& outage);
/// Deletes the platform and its links. Courses, accounts and work stay.
void delete_platform(Database& database, PlatformId id);

/// Returns the secret with which one platform may register, as `name` unless that is empty.
std::string add_invite(Database& database, const std::string& name, Duration lifetime);
/// Returns the `name` that the invite was made with. Returns nothing if it is unknown, used or too
/// old.
std::optional<std::string> find_invite(Database& database, const std::string& secret);
void delete_invite(Database& database, const std::string& secret);

/// What a launch says of the platform's course. An address is empty if it offers no such service.
struct ContextFacts {
  std::string title;
  std::string roster_url;
  std::string groups_url;
  std::string columns_url;

  bool operator==(const ContextFacts&) const = default;
};

struct CourseLink {
  LinkId id{};
  PlatformId platform{};
  std::string context;  ///< The platform's id for its course.
  Course course;
  ContextFacts facts;
  Timestamp read_due{};  ///< When its roster and its grade columns are next read.
  std::optional<Timestamp> read_at;
  std::string read_error;
};

/// Returns the links of one course, or of all.
std::vector<CourseLink> list_links(Database& database, std::optional<CourseId> course = {});
std::optional<CourseLink> find_link(Database& database, PlatformId platform,
                                    const std::string& context);
void add_link(Database& database, PlatformId platform, const std::string& context, CourseId course);
void delete_link(Database& database, LinkId id);
void save_link_facts(Database& database, LinkId id, const ContextFacts& facts);
void set_read_due(Database& database, LinkId id, Timestamp due);
/// Records how reading the roster ended. An empty `error` means that it was read just now.
void save_read_outcome(Database& database, LinkId id, const std::string& error);

/// What the platform last said of a person in its course.
struct LinkMember {
  LinkMemberId id{};
  std::string subject;
  PersonId person{};
  std::optional<CourseRole> role;  ///< None once they have left.
  std::vector<std::string> sections;
  bool listed = false;  ///< A roster has had them.
  Timestamp changed_at{};

  bool operator==(const LinkMember&) const = default;
};

std::vector<LinkMember> list_link_members(Database& database, LinkId link);
std::optional<LinkMember> find_link_member(Database& database, LinkId link,
                                           const std::string& subject);
void save_link_member(Database& database, LinkId link, const LinkMember& member);

/// Someone in a roster, and one account that might be theirs.
struct UnmatchedPerson {
  std::string subject;
  std::string full_name;
  std::string email;
  PersonId alike{};
};

/// Returns the unmatched people, but not those who have become link members since.
std::vector<UnmatchedPerson> list_unmatched(Database& database, LinkId link);
void replace_unmatched(Database& database, LinkId link, const std::vector<UnmatchedPerson>& people);

/// Returns the highest role that any of the course's links gives the person.
std::optional<CourseRole> linked_role(Database& database, CourseId course, PersonId person);

}  // namespace grader
