#include "app/people/enrolling.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "app/audit.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/sections.hpp"
#include "app/permissions.hpp"
#include "app/previews.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "contest/sections.hpp"
#include "store/class_accounts.hpp"
#include "store/courses.hpp"
#include "store/passwords.hpp"
#include "store/user_name.hpp"

namespace grader::app {
namespace {

class Registrar {
 public:
  /// With no course, `course.id` is no_course.
  Registrar(const Caller& caller, Course course, lms::ClassList list, lms::SameName same_name)
      : caller_(caller),
        course_(std::move(course)),
        list_(std::move(list)),
        same_name_(same_name) {}

  lms::EnrolmentPlan plan() const {
    const lms::Roster roster(load_accounts(caller_.database(), course_.id));
    lms::EnrolmentPlan made = in_course() ? lms::plan_enrolment(list_, roster, same_name_)
                                          : lms::plan_accounts(list_, roster, same_name_);
    for (lms::Enrollee& person : made.people) {
      try {
        person.user = checked_user_name(person.user);
      } catch (const InputError& error) {
        throw InputError("row {}: {}", person.listed.row, error.what());
      }
      person.gets_password = caller_.config().login.passwords && may_change(person) &&
                             !(person.account && person.account->has_password);
    }
    if (in_course()) plan_sections(made);
    return made;
  }

  lms::EnrolmentPlan carry_out(const std::string& source, bool with_passwords) const {
    // Hashing a class's passwords takes too long for a transaction.
    std::vector<GeneratedPassword> passwords(
        with_passwords && caller_.config().login.passwords ? list_.people.size() : 0);
    std::ranges::generate(passwords, generate_password);
    lms::EnrolmentPlan done;
    atomically(caller_, [&] {
      done = plan();
      std::vector<std::string> changed;
      for (lms::Enrollee& person : done.people) {
        const bool joins = in_course() && !(person.account && person.account->is_member);
        const PersonId id = store(person);
        if (in_course() && person.listed.sections)
          move_to_sections(caller_, course_, id, *person.listed.sections);
        person.gets_password = person.gets_password && with_passwords;
        if (person.gets_password) give_password(id, person, passwords);
        if (joins || person.gets_password || person.listed.sections) changed.push_back(person.user);
      }
      if (!changed.empty()) record(source, changed);
    });
    done.carried_out = true;
    return done;
  }

 private:
  bool in_course() const { return course_.id != no_course; }

  /// Leaves `sections` set only where they change, and notes whose points fall by that.
  void plan_sections(lms::EnrolmentPlan& made) const {
    Database& database = caller_.database();
    Sections present = load_sections(database, course_.id);
    std::vector<std::string> known = section_names(list_members(database, course_.id));
    Sections moved;
    for (lms::Enrollee& person : made.people) {
      auto& listed = person.listed.sections;
      if (!listed) continue;
      std::vector<std::string> names = spelled_sections(*listed, known);
      const bool is_member = person.account && person.account->is_member;
      const auto& before = present[person.account ? person.account->key : PersonId{}];
      listed.reset();
      // A platform seldom knows which sections an assistant has.
      if (names == before || (names.empty() && is_member && !person.account->is_student)) continue;
      if (is_member) moved[person.account->key] = names;
      listed = std::move(names);
    }
    if (moved.empty()) return;
    made.notes.push_back(
        fmt::format("It changes the section of {}.", counted(moved.size(), "member")));
    const Preview tried = tried_out(
        caller_, {.events = assignments_in(caller_, course_), .keeps_submissions = true}, [&] {
          for (const auto& [id, names] : moved) move_to_sections(caller_, course_, id, names);
        });
    for (const Fall& fall : tried.falls) {
      made.notes.push_back(fmt::format("That lowers {} in {} from {:g} {} to {:g}.", fall.who,
                                       fall.place, fall.before.points, fall.unit,
                                       fall.after.points));
    }
  }

  bool may_change(const lms::Enrollee& person) const {
    if (!person.account || is_admin(caller_.actor)) return true;
    const lms::Account& account = *person.account;
    return account.made_here && !account.has_password && !account.belongs_elsewhere;
  }

  PersonId store(const lms::Enrollee& person) const {
    Database& database = caller_.database();
    const lms::ListedPerson& listed = person.listed;
    const lms::Account known = person.account.value_or(lms::Account{});
    const PersonId id =
        person.account ? known.key : add_listed_user(database, person.user, course_.id);
    if (may_change(person)) {
      // A list spells a name better than a download does.
      const bool renamed = known.full_name.empty() || (!known.has_password && !listed.name.empty());
      save_identity(database, id, renamed ? listed.name : known.full_name,
                    known.email.empty() ? listed.email : known.email);
    }
    if (!in_course()) {
      if (known.lms_id.empty()) remember_lms_id(database, no_course, listed.id, id);
      return id;
    }
    if (known.is_member && !known.is_student) return id;
    save_member(database, course_.id, id, CourseRole::student,
                known.lms_id.empty() ? listed.id : known.lms_id);
    if (!known.lms_id.empty() && known.lms_id != listed.id) {
      remember_lms_id(database, course_.id, listed.id, id);
    }
    remember_lms_id(database, course_.id, lms::login_id(listed.login), id);
    supply_details(id, person);
    return id;
  }

  /// A teacher learns no more about an account from elsewhere than their own list says.
  void supply_details(PersonId id, const lms::Enrollee& person) const {
    Database& database = caller_.database();
    if (is_admin(caller_.actor) || !person.account) return share_details(database, course_.id, id);
    const Member member = load_member(database, course_.id, id).value_or(Member{});
    if (person.account->is_member && !member.details_withheld) return;
    const auto either = [&](const std::string& listed, const std::string& known) {
      return listed.empty() && person.account->is_member ? known : listed;
    };
    limit_details(database, course_.id, id, either(person.listed.name, member.full_name),
                  either(person.listed.email, member.email));
  }

  void give_password(PersonId id, lms::Enrollee& person,
                     std::vector<GeneratedPassword>& unused) const {
    GeneratedPassword password = std::move(unused.at(unused.size() - 1));
    unused.pop_back();
    set_password(caller_.database(), id, password.hash);
    person.password = std::move(password.text);
  }

  void record(const std::string& source, const std::vector<std::string>& users) const {
    const std::string what =
        in_course()
            ? fmt::format("enrolled {} in {}", counted(users.size(), "student"), course_.name)
            : "added " + counted(users.size(), "account");
    audit(caller_, in_course() ? "course.enroll" : "user.import",
          fmt::format("{} from {}: {}", what, source, join(users, ", ")));
  }

  const Caller& caller_;
  Course course_;
  lms::ClassList list_;
  lms::SameName same_name_;
};

lms::EnrolmentPlan take_list(const Caller& caller, Course course, const ListUpload& upload) {
  const Registrar registrar(caller, std::move(course),
                            lms::read_class_list(upload.bytes, upload.file, upload.options),
                            upload.same_name);
  return upload.dry_run ? registrar.plan() : registrar.carry_out(upload.file, true);
}

}  // namespace

lms::SameName typed_same_name(std::string_view text) {
  if (text.empty()) return lms::SameName::by_default;
  if (text == "same") return lms::SameName::same_person;
  if (text == "new") return lms::SameName::new_person;
  throw InputError("a namesake is \"same\" or \"new\", not \"{}\"",
                   harmless_line(preview(text, 40)));
}

lms::EnrolmentPlan import_accounts(const Caller& caller, const ListUpload& upload) {
  require_admin(caller.actor);
  return take_list(caller, {.id = no_course}, upload);
}

lms::EnrolmentPlan enroll(const Caller& caller, CourseId course, const ListUpload& upload) {
  return take_list(caller, course_for(caller, course, &EventCapabilities::change), upload);
}

lms::EnrolmentPlan enroll_senders(const Caller& caller, const Course& course,
                                  lms::ClassList people) {
  return Registrar(caller, course_for(caller, course.id, &EventCapabilities::change),
                   std::move(people), lms::SameName::by_default)
      .carry_out("a download", false);
}

std::vector<lms::Account> course_accounts(const Caller& caller, const Course& course,
                                          bool students_only) {
  course_for(caller, course.id, &EventCapabilities::see_work);
  std::vector<lms::Account> accounts = load_accounts(caller.database(), course.id);
  std::erase_if(accounts, [&](const lms::Account& account) {
    return !account.has_left && !(students_only ? account.is_student : account.is_member);
  });
  return accounts;
}

}  // namespace grader::app
