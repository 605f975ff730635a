#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lms/class_list.hpp"
#include "model/ids.hpp"

namespace grader::lms {

/// An account, with all that is known of who has it, as seen from one course or from none.
struct Account {
  PersonId key{};
  std::string user;
  std::string full_name;
  std::string email;
  std::string lms_id;                  ///< From this course's class list.
  std::vector<std::string> other_ids;  ///< From later lists. See login_id().
  bool has_password = false;
  bool is_member = false;
  bool is_student = false;
  bool belongs_elsewhere = false;  ///< An admin, a juror, or a member of another course.
  bool has_left = false;           ///< They were a member, and were removed.
  bool made_here = false;          ///< One of this course's lists or downloads made it.
  bool is_stand_in = false;        ///< It holds one anonymous participant's work.
  bool is_self_described = false;  ///< A launch or a campus log-in made it.
  bool email_is_verified = false;  ///< A platform or a provider vouches for the address.
  std::vector<Identity> senders;   ///< The names in downloads whose work they were given.

  const std::string& name() const { return full_name.empty() ? user : full_name; }
};

/// Returns the form in which Account::other_ids keeps a platform's login.
std::string login_id(const std::string& login);

/// Finds accounts. An empty text finds none.
class Roster {
 public:
  using Found = std::vector<const Account*>;

  explicit Roster(std::vector<Account> accounts);
  Roster(const Roster&) = delete;

  const std::vector<Account>& accounts() const { return accounts_; }

  Found with_lms_id(const std::string& id) const;
  Found with_other_id(const std::string& id) const;
  /// with_other_id(), or else with_lms_id().
  Found with_any_id(const std::string& id) const;
  /// Those with this id among their Account::senders.
  Found with_sender_id(const std::string& id) const;
  Found with_email(const std::string& email) const;
  Found with_user_name(const std::string& name) const;
  /// By full name or user name.
  Found named(const std::string& name) const;
  /// named(), whatever the accents, punctuation and the order of first and last name.
  Found spelled_like(const std::string& name) const;

 private:
  enum class Key { lms_id, other_id, sender_id, email, user_name, name, spelling };
  Found find(Key key, const std::string& text) const;

  std::vector<Account> accounts_;
  std::map<std::pair<Key, std::string>, Found> index_;
};

/// "Sam Park or Sam Park 2".
std::string user_names(const Roster::Found& accounts);

bool emails_differ(const Identity& person, const Account& account);

struct Match {
  const Account* account = nullptr;
  std::string doubt;      ///< Why there is none or, if there is one, what the teacher should know.
  bool has_left = false;  ///< There is none since the person has been removed from the course.
};

/// Whether the name alone may stand for someone who is known under another id. Moodle numbers its
/// participants anew for each assignment.
enum class OtherIds { may_be_renumbered, are_other_people };

/// Finds the account of each of `people`. They come from one file, so two ids are two people. A
/// person gets no account if two clues disagree, if either of two accounts could be theirs, or if
/// they have left the course.
std::vector<Match> match_people(const std::vector<Identity>& people, const Roster& roster,
                                OtherIds other_ids);

}  // namespace grader::lms
