#include "remote/protocol/messages.hpp"

#include "base/base64.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "remote/protocol/framing.hpp"

namespace grader::remote {
namespace {

std::string_view take_whole_line(std::string_view& text) {
  if (text.find('\n') == std::string_view::npos) throw Malformed("a message is cut short");
  return take_line(text);
}

}  // namespace

std::string_view wire_version() {
  return "grader/" GRADER_RELEASE "/4";
}

std::string frame(std::string_view packed, std::string_view bytes) {
  return fmt::format("{}\n{}\n{}", wire_version(), packed, bytes);
}

std::string_view unframe(std::string_view encoded) {
  const std::string_view version = take_whole_line(encoded);
  if (!version.starts_with("grader/")) throw Malformed("a message is not from a grader");
  if (version != wire_version()) {
    throw Refused("this is {} and the other end is {}; daemon and workers need the same version",
                  wire_version(), preview(version, 40));
  }
  const std::string_view packed = take_whole_line(encoded);
  if (packed.starts_with('"')) {
    throw Refused("the daemon refuses: {}", preview(unpack<std::string>(packed), kib));
  }
  return packed;
}

std::string_view bytes_of(std::string_view encoded) {
  take_whole_line(encoded);
  take_whole_line(encoded);
  return encoded;
}

std::string encode_refusal(std::string_view why) {
  return frame(pack(harmless(why)), {});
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

GRADER_MESSAGE(JobOffer, ticket, label, kind, pausable, subject, spec, tests);
GRADER_MESSAGE(Hello, worker, slots, languages, leases, leaving);
GRADER_MESSAGE(Welcome, pool, lease, differing);
GRADER_MESSAGE(Begin, lease, worker);
GRADER_MESSAGE(Acknowledgement, wanted, should_yield);
GRADER_MESSAGE(Fetch, lease, item, offset);
GRADER_MESSAGE(Chunk, wanted, total);
GRADER_MESSAGE(FileList, files);
GRADER_MESSAGE(Steps, lease, steps);
GRADER_MESSAGE(OutcomePiece, lease, offset, total);
GRADER_MESSAGE(OutcomeHead, end, cause);

}  // namespace grader::remote
