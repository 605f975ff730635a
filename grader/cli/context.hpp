#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "catalog/catalog.hpp"
#include "report/render.hpp"

namespace grader {

class Database;
struct Judge;
struct Service;

struct GlobalOptions {
  std::string config;
  std::string data;
  bool json = false;
};

/// What a command works with. Each part is made when it is first asked for, so a command pays for,
/// and creates on disk, only what it uses.
class Context {
 public:
  explicit Context(GlobalOptions options);
  ~Context();

  bool json() const { return options_.json; }
  /// For standard output: coloured on a terminal, unless NO_COLOR is set.
  TextStyle style() const;

  /// May be changed until judge() is first called.
  Config& config();
  Catalog& catalog();
  Database& database();
  Judge& judge();
  Service& service();

  /// The named problems or, if none is named, all. Throws before any work is done on one.
  std::vector<std::shared_ptr<const Problem>> problems(const std::vector<std::string>& ids);

  /// A whole stored report, marked if it is stale.
  Report report(SubmissionId id);

 private:
  GlobalOptions options_;
  std::unique_ptr<Config> config_;
  std::unique_ptr<Catalog> catalog_;
  std::unique_ptr<Judge> judge_;
  std::unique_ptr<Database> database_;
  std::unique_ptr<Service> service_;
};

/// Whoever read standard output has gone, as `head` does.
class OutputClosed : public std::exception {};

/// Writes to standard output at once. Throws if that fails.
void print(std::string_view text);
void print_json(const nlohmann::json& object);

/// Writes a line for the person, not the script, to standard error.
void print_note(std::string_view line);

/// A number from 0 to 2^63 - 1. Anything else is an InputError that names `what`.
std::int64_t parse_whole_number(std::string_view text, std::string_view what);

}  // namespace grader
