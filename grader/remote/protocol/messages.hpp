#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "model/codec.hpp"
#include "model/job.hpp"
#include "model/report.hpp"
#include "sandbox/channel.hpp"

// What daemon and workers say to each other. A JobOffer travels through JetStream; the others are
// a worker's requests and the daemon's replies. A message is a line that gives the version, a line
// of JSON, and then, in a Chunk or an OutcomePiece, raw bytes.
namespace grader::remote {

inline constexpr const char* hello_subject = "grader.hello";  ///< Hello, and Welcome
inline constexpr const char* begin_subject = "grader.begin";  ///< Begin, and Acknowledgement
inline constexpr const char* fetch_subject = "grader.fetch";  ///< Fetch, and Chunk
inline constexpr const char* steps_subject =
    "grader.steps";  ///< Steps, and Acknowledgement if asked
inline constexpr const char* outcome_subject =
    "grader.outcome";  ///< OutcomePiece, and Acknowledgement

/// The limit on what is held in memory: a source, a problem, a list of files or an outcome. Tests
/// go to disk, and may be larger.
inline constexpr Bytes largest_item = 256 * mib;

/// The other end is of another version, or will not work with this one.
class Refused : public InputError {
  using InputError::InputError;
};

/// One attempt at a job, and the digests of what it needs.
struct JobOffer {
  std::string ticket;  ///< Names the attempt.
  std::string label;   ///< For the worker's log.
  std::string kind;
  bool pausable = false;
  std::string subject;
  std::string spec;
  std::string tests;  ///< Empty if the job needs none.
};

/// One delivery of an attempt. The daemon listens to only one at a time.
struct Lease {
  std::string ticket;
  std::string holder;
};

struct LanguageOffer {
  std::string id;
  std::string recipe;  ///< recipe_of() the worker's settings for it.
};

/// A worker's heartbeat.
struct Hello {
  std::string worker;
  int slots = 0;
  std::vector<LanguageOffer> languages;
  std::vector<Lease> leases;
  bool leaving = false;  ///< It takes no more jobs, and is gone once it has no lease.
};

struct Welcome {
  std::string pool;
  Duration lease{};
  std::vector<std::string> differing;  ///< Languages that the daemon sets up in another way.
};

struct Begin {
  Lease lease;
  std::string worker;
};

struct Acknowledgement {
  bool wanted = false;  ///< If not, the attempt has ended or is in other hands.
  /// In answer to Steps with no step: another job should have the slot.
  bool should_yield = false;
};

enum class Item { subject, spec, file_list, files };

struct Fetch {
  Lease lease;
  Item item = Item::subject;
  Bytes offset = 0;
};

struct Chunk {
  bool wanted = false;
  Bytes total = 0;
};

struct FileEntry {
  std::string name;
  Bytes size = 0;
};

/// The files of a test set. Item::files is their contents, one after another.
struct FileList {
  std::vector<FileEntry> files;
};

struct Steps {
  Lease lease;
  std::vector<Progress> steps;
};

/// A piece of an encoded Outcome.
struct OutcomePiece {
  Lease lease;
  Bytes offset = 0;
  Bytes total = 0;
};

/// An Outcome, whose result follows as raw bytes.
struct OutcomeHead {
  Outcome::End end = Outcome::End::finished;
  std::string cause;
};

/// Returns "grader/RELEASE/PROTOCOL". Both ends must have the same.
std::string_view wire_version();

template <typename Message>
std::string encode(const Message& message, std::string_view bytes = {});

/// Throws Malformed, or Refused. Every text of a result or a step comes out harmless().
template <typename Message>
Message decode(std::string_view encoded);

/// The raw bytes of a message that decode() has accepted.
std::string_view bytes_of(std::string_view encoded);

/// A reply for which decode() throws Refused.
std::string encode_refusal(std::string_view why);

std::string digest_of_item(std::string_view item);
bool is_digest(std::string_view text);

}  // namespace grader::remote
