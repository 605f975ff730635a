#include "operations.hpp"

#include <csignal>
#include <map>

#include <sys/prctl.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::testing {
namespace {

/// Empty if the process is gone.
std::string process_file(pid_t process, const char* name) {
  try {
    return read_file(fmt::format("/proc/{}/{}", process, name));
  } catch (const std::system_error&) {
    return "";
  }
}

std::string status_field(pid_t process, const std::string& key) {
  const std::string status = process_file(process, "status");
  const std::size_t start = status.find("\n" + key + ":");
  return start == std::string::npos ? "0" : words_of(status.substr(start)).at(1);
}

bool is_held(pid_t process) {
  const auto caught = std::stoull(status_field(process, "SigCgt"), nullptr, 16);
  return (caught >> (SIGUSR1 - 1) & 1) != 0 &&
         process_file(process, "cmdline").find("solution.py") != std::string::npos;
}

}  // namespace

std::vector<std::string> column(const std::vector<nlohmann::json>& objects,
                                const std::string& key) {
  std::vector<std::string> values;
  for (const nlohmann::json& object : objects) {
    const nlohmann::json& value = object.at(key);
    values.push_back(value.is_string() ? value.get<std::string>() : value.dump());
  }
  return values;
}

pid_t parent_of(pid_t process) {
  return std::stoi(status_field(process, "PPid"));
}

std::vector<pid_t> descendants() {
  std::multimap<pid_t, pid_t> children;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    const pid_t process = std::atoi(entry.path().filename().c_str());
    if (process > 0) children.emplace(parent_of(process), process);
  }
  std::vector<pid_t> found{::getpid()};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (auto [child, end] = children.equal_range(found[i]); child != end; ++child) {
      found.push_back(child->second);
    }
  }
  std::erase_if(found,
                [](pid_t id) { return id == ::getpid() || status_field(id, "State") == "Z"; });
  return found;
}

pid_t await_held(pid_t except) {
  pid_t held = 0;
  eventually([&] {
    for (const pid_t process : descendants()) {
      if (process != except && is_held(process)) held = process;
    }
    return held != 0;
  });
  if (held == 0) throw JudgeError("the held solution never ran");
  return held;
}

void release(pid_t held) {
  ASSERT_EQ(::kill(held, SIGUSR1), 0);
}

void expect_refusal(const Finished& finished, const std::string& words, int status) {
  EXPECT_EQ(finished.status, status) << finished.err;
  EXPECT_THAT(finished.err, HasSubstr(words));
}

Operations::Operations() {
  // What a killed daemon leaves behind must stay where descendants() can see it.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  install_problem();
}

void Operations::install_problem(const std::string& id) const {
  fs::create_directories(grader.data() / "problems");
  fs::copy(source_path("tests/operations/fixtures/double"), grader.data() / "problems" / id,
           fs::copy_options::recursive);
}

int Operations::queue(const fs::path& file, const std::string& user,
                      const std::string& problem) const {
  return grader.submit(problem, file, {"--no-wait", "--user", user}).at("id");
}

nlohmann::json Operations::report(int id) const {
  return grader.run({"report", std::to_string(id), "--json"}).json();
}

std::vector<nlohmann::json> Operations::listed(const Arguments& filters) const {
  Arguments command{"list", "--json"};
  command.insert(command.end(), filters.begin(), filters.end());
  const Finished finished = grader.run(command);
  EXPECT_EQ(finished.status, 0) << finished.err;
  return finished.lines();
}

std::vector<std::string> Operations::await_verdicts() const {
  std::vector<std::string> verdicts;
  EXPECT_TRUE(eventually([&] {
    ::usleep(100'000);
    verdicts = column(listed(), "verdict");
    return std::ranges::count(verdicts, "null") == 0;
  }));
  return verdicts;
}

void Operations::expect_each_graded_once() const {
  for (const nlohmann::json& summary : listed()) {
    EXPECT_THAT(report(summary.at("id")).at("history"), IsEmpty()) << summary;
  }
}

}  // namespace grader::testing
