#include "judge/unit/events.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/json_size.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

/// The solution shares the driver's process, so it could write any amount.
constexpr std::size_t most_event_values = 1'000'000;

TestEnd test_end_of(const nlohmann::json& event) {
  using enum TestEnd::Status;
  const std::string status = event.at("status");
  TestEnd end;
  if (status == "passed") end.status = passed;
  if (status == "failed") end.status = failed;
  if (status == "skipped") end.status = skipped;
  end.message = event.value("message", "");
  end.credit = std::clamp(event.value("credit", end.status == passed ? 1.0 : 0.0), 0.0, 1.0);
  end.seconds = std::clamp(event.value("seconds", 0.0), 0.0, 1e6);
  end.output = event.value("output", "");
  end.errors = event.value("errors", "");
  end.proof = event.value("proof", "");
  end.needs = event.value("needs", std::vector<std::string>());
  return end;
}

FoundTest found_test_of(const nlohmann::json& event) {
  FoundTest test;
  test.id = event.at("id");
  test.file = event.at("file");
  test.name = event.at("name").get<std::vector<std::string>>();
  test.name.insert(test.name.begin(), test.file.substr(0, test.file.rfind('.')));
  test.source = event.value("source", "");
  test.line = event.value("line", std::size_t{0});
  test.points = event.value("points", 1.0);
  test.hidden = event.value("hidden", false);
  return test;
}

void note_event(const nlohmann::json& event, DriverEvents& events) {
  const std::string kind = event.at("event");
  if (kind == "ready") events.ready = true;
  if (kind == "done") events.done = true;
  if (kind == "test") events.found.push_back(found_test_of(event));
  if (kind == "start") events.started = event.at("id").get<std::string>();
  if (kind == "end") events.ended.emplace(event.at("id").get<std::string>(), test_end_of(event));
  if (kind == "broken") events.broken = event.at("message");
  if (kind == "unusable")
    events.unusable.emplace(event.at("file").get<std::string>(), event.value("message", ""));
}

}  // namespace

DriverEvents read_driver_events(std::string_view text, const std::string& token) {
  DriverEvents events;
  try {
    std::size_t values = 0;
    while (!text.empty()) {
      const std::string_view line = take_line(text);
      if (!line.starts_with(token)) continue;
      const JsonSize size = json_size(line.substr(token.size()));
      values += size.values;
      if (size.depth > deepest_json || values > most_event_values) {
        events.done = false;
        break;
      }
      note_event(nlohmann::json::parse(line.substr(token.size())), events);
    }
  } catch (const nlohmann::json::exception&) {
    // The run was stopped in the middle of a line, and its outcome tells why.
    events.done = false;
  }
  return events;
}

}  // namespace grader
