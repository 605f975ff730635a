#pragma once

#include <exception>
#include <memory>
#include <string>
#include <vector>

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

}  // namespace grader
