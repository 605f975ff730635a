#include "app/courses/rules/section_times.hpp"

#include <algorithm>
#include <vector>

#include "app/audit.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/previews.hpp"
#include "contest/sections.hpp"
#include "store/assignments.hpp"

namespace grader::app {

std::string section_in(const Caller& caller, const Assignment& assignment,
                       const std::string& name) {
  std::vector<std::string> names = section_names(members_of(caller, assignment.course.id));
  for (const auto& [section, times] : assignment.event.section_times) {
    if (std::ranges::count(names, section) == 0) names.push_back(section);
  }
  return section_named(names, name);
}

Window set_section_times(const Caller& caller, EventId id, const std::string& section,
                         const std::function<void(Window&)>& edit) {
  Window times;
  previewed(caller, {{find_assignment(caller, id, &EventCapabilities::change).ref()}}, [&] {
    Assignment assignment = load_assignment(caller.database(), id);
    const Window before = times = assignment.event.section_times[section];
    edit(times);
    const Window usual = window_for(assignment.event, PersonId{});
    if (times.due && times.due != before.due && !usual.is_late(*times.due)) {
      throw InputError(
          "that is no extension: {} is due later, or never; give it the earliest section's time",
          assignment.path());
    }
    if (times.closes && times.closes != before.closes && !usual.has_closed(*times.closes))
      throw InputError("that is no extension: {} closes later, or never", assignment.path());
    assignment.event.section_times[section] = times;
    if (times == Window{}) assignment.event.section_times.erase(section);
    check_assignment(assignment);
    save_assignment(caller.database(), assignment);
    const auto shown = [](std::optional<Timestamp> time) {
      return time ? format_timestamp(*time) : "as usual";
    };
    audit(
        caller, "assignment.extend",
        fmt::format("set the times of section {} in {}: opens {}, due {}, closes {}", section,
                    assignment.path(), shown(times.opens), shown(times.due), shown(times.closes)));
  });
  return times;
}

}  // namespace grader::app
