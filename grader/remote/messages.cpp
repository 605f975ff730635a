#include "remote/messages.hpp"

#include "base/base64.hpp"
#include "base/digest.hpp"
#include "base/unicode.hpp"
#include "remote/packing.hpp"

namespace grader::remote {
namespace {

/// Copying and printing JSON recurse, so depth must be bounded before either.
void check_depth(const Json& json, int levels_left = 16) {
  if (!json.is_structured()) return;
  if (levels_left == 0) throw BadMessage("a message is nested too deeply");
  for (const Json& part : json) check_depth(part, levels_left - 1);
}

std::string_view take_line(std::string_view& text) {
  const std::size_t end = text.find('\n');
  if (end == std::string_view::npos) throw BadMessage("a message is cut short");
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end + 1);
  return line;
}

}  // namespace

std::string_view wire_version() {
  return "grader/" GRADER_RELEASE "/2";
}

Json pack_bytes(const std::string& bytes) {
  if (is_utf8(bytes)) return bytes;
  return {{"base64", to_base64(bytes)}};
}

std::string unpack_bytes(const Json& json) {
  if (!json.is_object()) return json.get<std::string>();
  auto bytes = from_base64(json.at("base64").get<std::string>());
  if (!bytes) throw BadMessage("a field is not base64");
  return std::move(*bytes);
}

void make_harmless(Json& json) {
  if (json.is_string() || json.contains("base64")) json = harmless(unpack_bytes(json));
  if (!json.is_structured()) return;
  for (Json& part : json) make_harmless(part);
}

std::string frame(const Json& json, std::string_view bytes) {
  return fmt::format("{}\n{}\n{}", wire_version(), json_line(json), bytes);
}

Json unframe(std::string_view encoded) {
  const std::string_view version = take_line(encoded);
  if (!version.starts_with("grader/")) throw BadMessage("a message is not from a grader");
  if (version != wire_version()) {
    throw Refused("this is {} and the other end is {}; daemon and workers need the same version",
                  wire_version(), preview(version, 40));
  }
  Json json = Json::parse(take_line(encoded), nullptr, false);
  if (json.is_discarded()) throw BadMessage("a message is not JSON");
  check_depth(json);
  if (json.is_string()) {
    throw Refused("the daemon refuses: {}", preview(json.get<std::string>(), kib));
  }
  return json;
}

std::string_view bytes_of(std::string_view encoded) {
  take_line(encoded);
  take_line(encoded);
  return encoded;
}

std::string encode_refusal(std::string_view why) {
  return frame(why, {});
}

std::string digest_of_item(std::string_view item) {
  return Digest().add(item).hex();
}

bool is_digest(std::string_view text) {
  return text.size() == 40 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

GRADER_FIELDS(Lease, ticket, holder);
GRADER_FIELDS(LanguageOffer, id, recipe);
GRADER_FIELDS(FileEntry, name, size);
// Not the model's JSON, which spells out the names of the fields for each test.
GRADER_FIELDS(TestResult, name, group, sample, verdict, credit, cpu_time, wall_time, peak_memory,
              message, evidence);
GRADER_FIELDS(GroupScore, name, score, max_score);
GRADER_FIELDS(Grading, verdict, score, message, compile_log, groups, tests, time_limit,
              memory_limit, test_set, fingerprint, toolchain, graded_at);
GRADER_FIELDS(Progress, stage, done, total, test);
GRADER_MESSAGE(Order, ticket, submission, work, all_tests, source, terms, tests);
GRADER_MESSAGE(Hello, worker, slots, languages, leases, leaving);
GRADER_MESSAGE(Welcome, pool, lease, differing);
GRADER_MESSAGE(Begin, lease, worker);
GRADER_MESSAGE(Receipt, wanted);
GRADER_MESSAGE(Fetch, lease, item, offset);
GRADER_MESSAGE(Chunk, wanted, total);
GRADER_MESSAGE(FileList, files);
GRADER_MESSAGE(Source, program);
GRADER_MESSAGE(Steps, lease, steps);
GRADER_MESSAGE(Upload, lease, offset, total);
GRADER_MESSAGE(Outcome, kind, grading, counterexample, cause);

}  // namespace grader::remote
