#pragma once

// What the grader and a supervisor say to each other. Both come from one build, so values travel
// as they lie in memory.

#include <array>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "base/error.hpp"
#include "sandbox/runner.hpp"

namespace grader::sandbox {

/// Where a supervisor finds its socket.
inline constexpr int supervisor_socket = 3;

/// Where a program has its input and its output if they are named files, which link to these. They
/// are the last that it may have, so that its own are numbered as usual.
inline constexpr std::array<int, 2> named_file_descriptors{62, 63};

/// Where a tool has the first of RunRequest::descriptors: above all that a launcher holds.
inline constexpr int first_passed = 100;

/// All that a launcher is set up for. Runs with equal set-ups share one.
struct Setup {
  Role role = Role::program;
  Isolation isolation = Isolation::automatic;
  std::string scratch;
  std::string folder;
  std::string large_input;  ///< If not empty, standard input is this file itself.
  std::vector<std::string> readable;
  std::vector<std::string> hidden;
  /// The inodes of the paths above, since a name may come to mean another file.
  std::string inodes;

  void fields(auto& visit) {
    visit(role, isolation, scratch, folder, large_input, readable, hidden, inodes);
  }
};

/// Asks for one run. The message carries standard output and, unless the input is large, standard
/// input. An empty message in its place asks to stop the run under way.
struct RunMessage {
  std::string setup;  ///< Still encoded: it is mostly only compared with the last.
  std::vector<std::string> command;
  std::vector<std::string> environment;
  Limits limits;
  std::array<bool, 2> named{};  ///< Whether the input, and the output, is a named file.
  std::size_t passed = 0;       ///< How many more descriptors follow the streams.

  void fields(auto& visit) { visit(setup, command, environment, limits, named, passed); }
};

struct Reply {
  std::string failure;  ///< Why there is no outcome.
  Isolation isolation = Isolation::automatic;
  RunOutcome outcome;

  void fields(auto& visit) {
    visit(failure, isolation, outcome.end, outcome.stopped_by, outcome.cpu_time, outcome.wall_time,
          outcome.waited_for_cpu, outcome.peak_memory, outcome.output_size, outcome.errors,
          outcome.last_errors, outcome.interrupted);
  }
};

class Encoder {
 public:
  void operator()(const auto&... values) { (put(values), ...); }
  std::string take() { return std::move(bytes_); }

 private:
  template <typename Plain>
  void put(const Plain& value) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void put(const std::string& text) {
    put(text.size());
    bytes_ += text;
  }
  void put(const std::vector<std::string>& texts) {
    put(texts.size());
    for (const std::string& text : texts) put(text);
  }

  std::string bytes_;
};

class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}
  void operator()(auto&... values) { (get(values), ...); }

 private:
  std::string_view next(std::size_t size) {
    if (size > rest_.size()) throw JudgeError("grader-supervisor is from another build");
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
  }
  std::size_t next_size() {
    std::size_t size = 0;
    get(size);
    return size;
  }
  template <typename Plain>
  void get(Plain& value) {
    std::memcpy(static_cast<void*>(&value), next(sizeof value).data(), sizeof value);
  }
  void get(std::string& text) { text = next(next_size()); }
  void get(std::vector<std::string>& texts) {
    texts.resize(next_size());
    for (std::string& text : texts) get(text);
  }

  std::string_view rest_;
};

template <typename Value>
std::string encode(Value value) {
  Encoder encoder;
  value.fields(encoder);
  return encoder.take();
}

template <typename Value>
Value decode(std::string_view bytes) {
  Value value;
  Decoder decoder(bytes);
  value.fields(decoder);
  return value;
}

}  // namespace grader::sandbox
