#include "model/json.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <nlohmann/json.hpp>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "model/fields.hpp"
#include "model/points.hpp"

namespace grader {
namespace {

using Json = nlohmann::json;
using EnumNames = std::array<std::string_view, 3>;

constexpr EnumNames status_names{"queued", "running", "done"};
constexpr EnumNames basis_names{"source", "sample", "hidden"};
constexpr EnumNames stage_names{"generating", "compiling", "testing"};

// Each type's keys stand once, below. A KeyWriter or a KeyReader goes through them.

struct KeyWriter {
  Json& json;

  void operator()(const char* key, const auto& value) { json[key] = value; }
  void operator()(const char* key, double value) { json[key] = json_number(value); }
  void operator()(const char* key, Duration span) { json[key] = json_ms(span); }
  void operator()(const char* key, Timestamp time) { json[key] = format_instant(time); }
  void operator()(const char* key, const EventRef& event) { json[key] = event.name; }
  template <typename Value>
  void operator()(const char* key, const std::optional<Value>& value) {
    json[key] = nullptr;
    if (value) (*this)(key, *value);
  }
  void if_set(const char* key, const auto& value) {
    if (value) json[key] = *value;
  }
  void score(const char* key, double value, double most) { json[key] = json_points(value, most); }
  void in_kib(const char* key, Bytes size) { (*this)(key, static_cast<double>(size) / kib); }
  void named(const char* key, auto value, const EnumNames& names) {
    json[key] = names.at(static_cast<std::size_t>(value));
  }
  KeyWriter inside(const char* key) { return {json[key]}; }
};

struct KeyReader {
  const Json& json;

  template <typename Value>
  void operator()(const char* key, Value& value) {
    json.at(key).get_to(value);
  }
  void operator()(const char* key, Duration& span) {
    span = Duration(std::llround(json.at(key).get<double>() * 1000));
  }
  void operator()(const char* key, Timestamp& time) {
    const auto parsed = parse_time(json.at(key).get<std::string>());
    if (!parsed) throw InputError("\"{}\" is not a time", key);
    time = *parsed;
  }
  template <typename Value>
  void operator()(const char* key, std::optional<Value>& value) {
    value.reset();
    if (json.contains(key) && !json[key].is_null()) json[key].get_to(value.emplace());
  }
  /// The ids are another judge's, so only the name and the kind of event come along.
  void operator()(const char* key, std::optional<EventRef>& event) {
    std::optional<std::string> name;
    (*this)(key, name);
    if (name) event = {{}, names_assignment(*name) ? CourseId{-1} : no_course, *name};
  }
  void if_set(const char* key, auto& value) { (*this)(key, value); }
  void score(const char* key, double& value, double /*most*/) { (*this)(key, value); }
  void in_kib(const char* key, Bytes& size) {
    size = std::llround(json.at(key).get<double>() * kib);
  }
  template <typename Enum>
  void named(const char* key, Enum& value, const EnumNames& names) {
    const auto name = json.at(key).get<std::string>();
    const auto* found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) throw InputError("unknown state \"{}\" in a report", name);
    value = static_cast<Enum>(found - names.begin());
  }
  KeyReader inside(const char* key) { return {json.at(key)}; }
};

void keys(auto key, IsOrIsConst<Excerpt> auto& excerpt) {
  key("first_line", excerpt.first_line);
  key("before", excerpt.before);
  key("marked", excerpt.marked);
  key("after", excerpt.after);
}

void keys(auto key, IsOrIsConst<Difference> auto& difference) {
  key("summary", difference.summary);
  key("expected", difference.expected);
  key("printed", difference.printed);
}

void keys(auto key, IsOrIsConst<Evidence> auto& evidence) {
  key("input", evidence.input);
  key("output", evidence.output);
  key("errors", evidence.errors);
  key("marks", evidence.marks);
  key.if_set("expected", evidence.expected);
  key.if_set("difference", evidence.difference);
}

void keys(auto key, IsOrIsConst<TestResult> auto& test) {
  key("name", test.name);
  key("group", test.subtask);
  key("sample", test.sample);
  key("verdict", test.verdict);
  key("credit", test.credit);
  key("cpu_ms", test.cpu_time);
  key("wall_ms", test.wall_time);
  key.in_kib("memory_kib", test.peak_memory);
  key("message", test.message);
  key.if_set("evidence", test.evidence);
  key.if_set("points", test.points);
}

void keys(auto key, IsOrIsConst<SubtaskScore> auto& subtask) {
  key("name", subtask.name);
  key.score("score", subtask.score, subtask.max_score);
  key.score("max_score", subtask.max_score, 0);
}

void keys(auto key, IsOrIsConst<PastResult> auto& result) {
  key("verdict", result.verdict);
  key.score("score", result.score, 100);
  key("graded_at", result.graded_at);
}

void keys(auto key, IsOrIsConst<Grading> auto& grading) {
  key("verdict", grading.verdict);
  key.score("score", grading.score, 100);
  key("message", grading.message);
  key.inside("compile")("log", grading.compile_log);
  key("groups", grading.subtasks);
  key("tests", grading.tests);
  key("time_limit_ms", grading.time_limit);
  key.in_kib("memory_limit_kib", grading.memory_limit);
  key("test_set", grading.test_set);
  key("fingerprint", grading.fingerprint);
  key("toolchain", grading.toolchain);
  key.if_set("main_file", grading.main_file);
  key("graded_at", grading.graded_at);
}

void keys(auto key, IsOrIsConst<Counterexample> auto& counterexample) {
  keys(key, counterexample.evidence);
  key("verdict", counterexample.verdict);
  key("message", counterexample.message);
}

void keys(auto key, IsOrIsConst<Cause> auto& cause) {
  key("kind", cause.kind);
  key("message", cause.message);
  key("file", cause.file);
  key("line", cause.line);
  key("code", cause.code);
  key.named("basis", cause.basis, basis_names);
  key("input", cause.input);
  key.if_set("mistake", cause.mistake);
  key.if_set("change", cause.change);
}

void keys(auto key, IsOrIsConst<Progress> auto& progress) {
  key.named("stage", progress.stage, stage_names);
  key("done", progress.done);
  key("total", progress.total);
  key("test", progress.test);
}

void keys(auto key, IsOrIsConst<Comment> auto& comment) {
  key("id", comment.id);
  key("author", comment.author);
  key("text", comment.text);
  key("line", comment.line);
  key("file", comment.file);
  key("quote", comment.quote);
}

void keys(auto key, IsOrIsConst<Marking> auto& marking) {
  key("released", marking.released);
  key("comments", marking.comments);
  key("points", marking.points);
  key("reason", marking.reason);
}

void summary_keys(auto key, IsOrIsConst<Report> auto& report) {
  key("id", report.id);
  key("problem", report.problem);
  key("user", report.user);
  key("language", report.language);
  key("filename", report.filename);
  key("submitted_at", report.submitted_at);
  key.named("status", report.status, status_names);
  key("stale", report.stale);
  key("late", report.late);
  key("struck", report.struck);
  key("to", report.to);
  key("penalty", report.penalty);
}

void detail_keys(auto key, IsOrIsConst<Report> auto& report) {
  key("searching", report.searching);
  key("restricted", report.restricted);
  key("counterexample", report.counterexample);
  key("diagnosis", report.diagnosis);
  key("history", report.history);
  key("marking", report.marking);
}

/// A file's name is bytes too, though nearly always UTF-8.
Json with_file_name(Json json, const std::string& name) {
  json["name"] = name;
  if (!is_utf8(name)) json["name_base64"] = to_base64(name);
  return json;
}

}  // namespace

Json json_number(double value) {
  constexpr double exact_up_to = 9e15;
  if (std::abs(value) < exact_up_to && value == std::floor(value)) {
    return static_cast<std::int64_t>(value);
  }
  return value;
}

Json json_score(double score) {
  return json_points(score, 100);
}

Json json_points(double points, double most) {
  return json_number(rounded_points(points, most, json_decimals));
}

Json json_ms(Duration duration) {
  return json_number(static_cast<double>(duration.count()) / 1000);
}

std::string_view name_of(Status status) {
  return status_names.at(static_cast<std::size_t>(status));
}

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void to_json(Json& json, Verdict verdict) {
  json = code_of(verdict);
}

void from_json(const Json& json, Verdict& verdict) {
  verdict = parse_verdict(json.get<std::string>());
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a parameter's name.
#define GRADER_JSON_BY_KEYS(Type, value)          \
  void to_json(Json& json, const Type& value) {   \
    keys(KeyWriter{json}, value);                 \
  }                                               \
  void from_json(const Json& json, Type& value) { \
    keys(KeyReader{json}, value);                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

GRADER_JSON_BY_KEYS(Excerpt, excerpt)
GRADER_JSON_BY_KEYS(Difference, difference)
GRADER_JSON_BY_KEYS(Evidence, evidence)
GRADER_JSON_BY_KEYS(TestResult, test)
GRADER_JSON_BY_KEYS(SubtaskScore, subtask)
GRADER_JSON_BY_KEYS(PastResult, result)
GRADER_JSON_BY_KEYS(Grading, grading)
GRADER_JSON_BY_KEYS(Counterexample, counterexample)
GRADER_JSON_BY_KEYS(Cause, cause)
GRADER_JSON_BY_KEYS(Progress, progress)
GRADER_JSON_BY_KEYS(Comment, comment)
GRADER_JSON_BY_KEYS(Marking, marking)

Json summary_json(const Report& report) {
  Json json;
  summary_keys(KeyWriter{json}, report);
  json["verdict"] = report.grading ? Json(report.grading->verdict) : Json();
  json["score"] = json_score(report.grading ? report.grading->score : 0);
  return json;
}

void to_json(Json& json, const Report& report) {
  json = report.grading.value_or(Grading{});
  if (!report.grading) json["graded_at"] = nullptr;
  json.update(summary_json(report));
  detail_keys(KeyWriter{json}, report);
}

void from_json(const Json& json, Report& report) {
  summary_keys(KeyReader{json}, report);
  detail_keys(KeyReader{json}, report);
  report.grading.reset();
  if (!json.at("verdict").is_null()) report.grading = json.get<Grading>();
}

void to_json(Json& json, const SourceFile& file) {
  json = with_file_name({{"source_base64", to_base64(file.bytes)}}, file.name);
}

void to_json(Json& json, const Program& program) {
  json = with_file_name({{"language", program.language}, {"files", program.files}}, program.name);
}

}  // namespace grader
