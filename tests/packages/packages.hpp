#pragma once

#include <map>
#include <string>

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "support/grader.hpp"
#include "support/refusal.hpp"

namespace grader::testing {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A package, as the content of each path.
using Files = std::map<std::string, std::string>;

inline Files operator+(Files files, const Files& changes) {
  for (const auto& [path, content] : changes) files[path] = content;
  return files;
}

inline fs::path write_files(const fs::path& folder, const Files& files) {
  for (const auto& [path, content] : files) {
    fs::create_directories((folder / path).parent_path());
    write_file(folder / path, content);
  }
  return folder;
}

/// A test under data/ whose answer is twice its input.
inline Files doubling_test(const std::string& name, int number) {
  return {{"data/" + name + ".in", std::to_string(number) + "\n"},
          {"data/" + name + ".ans", std::to_string(2 * number) + "\n"}};
}

/// A Python program that prints `expression` of its input `n`.
inline std::string printing(const std::string& expression) {
  return "n = int(input())\nprint(" + expression + ")\n";
}

/// A legacy package: print twice the input.
inline Files doubling() {
  return doubling_test("sample/1", 1) + doubling_test("secret/a", 2) +
         doubling_test("secret/b", 3) +
         Files{{"problem.yaml", "name: Double\n"},
               {".timelimit", "2\n"},
               {"problem_statement/problem.tex", "Print $2n$."},
               {"submissions/accepted/right.py", printing("2 * n")}};
}

/// The real binary, with one package to import as "task".
class Importer : public Grader {
 public:
  Finished try_import(const Files& files, Arguments more = {}) const {
    remove_tree(folder() / "task");
    more.insert(more.begin(), {"import", write_files(folder() / "task", files), "--json"});
    return run(more);
  }

  nlohmann::json import(const Files& files, const Arguments& more = {}) const {
    return try_import(files, more).json();
  }

  nlohmann::json submit_python(const std::string& source) const {
    return submit("task", write("solution.py", source));
  }

  /// "WA 40"
  std::string result_of(const std::string& source) const {
    const nlohmann::json report = submit_python(source);
    return report["verdict"].get<std::string>() + " " + report["score"].dump();
  }

  void expect_verified(std::size_t solutions, const std::string& id = "task") const {
    const nlohmann::json result = run({"verify", id, "--json"}).json();
    EXPECT_EQ(result["passed"], true) << result.dump(1);
    EXPECT_EQ(result["solutions"].size(), solutions);
  }
};

}  // namespace grader::testing
