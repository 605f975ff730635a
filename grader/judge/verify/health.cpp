#include "judge/verify/health.hpp"

#include <array>

#include <arpa/inet.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/run/execution.hpp"
#include "judge/verify/system_check.hpp"
#include "model/failure.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

Limits self_test_limits(const Config& config) {
  Limits limits = config.solution_limits;
  limits.cpu_time = 10s;
  limits.wall_time = 60s;
  limits.memory = 256 * mib;
  return limits;
}

/// Tries things from a shell in the sandbox, on files and a listener of its own.
class SandboxSelfTest {
 public:
  explicit SandboxSelfTest(Judge& judge) : judge_(judge) {
    fs::create_directory(root_ / "folder");
    write_file(root_ / "folder/given", "given\n");
    write_file(root_ / "answer", "secret\n");
    fs::permissions(root_ / "answer", fs::perms::all);
  }

  /// Also shows that the shell works, so that its failures below mean something.
  Isolation isolation() {
    const RunResult result = shell("read line < given && echo $line", limits_);
    if (result.output.read() != "given\n") {
      throw JudgeError("/bin/bash does not run in the sandbox: {}",
                       preview(result.outcome.errors, 200));
    }
    return result.isolation;
  }

  bool protects_files() {
    const bool refused = refuses("read line < \"$1\"", root_ / "answer") &&
                         refuses("echo changed >> \"$1\"", root_ / "answer") &&
                         refuses("echo > new");
    return refused && read_file(root_ / "answer") == "secret\n";
  }

  bool blocks_network() {
    const Fd listener(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (::bind(listener.get(), generic, size) != 0 || ::listen(listener.get(), 1) != 0 ||
        ::getsockname(listener.get(), generic, &size) != 0) {
      throw_errno("cannot listen on the loopback address");
    }
    const bool refused =
        refuses("echo > /dev/tcp/127.0.0.1/$1", std::to_string(ntohs(address.sin_port)));
    pollfd connection{listener.get(), POLLIN};
    return refused && ::poll(&connection, 1, 0) == 0;
  }

  bool protects_processes() {
    return refuses("kill -0 $1", std::to_string(::getpid())) && refuses("(true); exit $?");
  }

  bool enforces_limits() {
    Limits brief = limits_;
    brief.cpu_time = 20ms;
    Limits small = limits_;
    small.memory = 16 * mib;
    small.output = kib;
    return shell("while ((SECONDS < 60)); do :; done", brief).outcome.stopped_by ==
               Limit::cpu_time &&
           shell("printf -v big %32000000s", small).outcome.stopped_by == Limit::memory &&
           shell("printf %2000s", small).outcome.stopped_by == Limit::output;
  }

 private:
  RunResult shell(const std::string& script, const Limits& limits, const std::string& word = "") {
    return judge_.runner.run({.folder = root_ / "folder",
                              .command = {"/bin/bash", "--norc", "-c", script, "bash", word},
                              .limits = limits});
  }

  bool refuses(const std::string& script, const std::string& word = "") {
    const RunOutcome outcome = shell(script, limits_, word).outcome;
    const auto* exited = std::get_if<Exited>(&outcome.end);
    return exited != nullptr && exited->code != 0;
  }

  Judge& judge_;
  Limits limits_ = self_test_limits(judge_.config);
  TempFolder root_ = judge_.workspace.new_folder();
};

std::string isolation_in_words(Isolation isolation) {
  if (isolation == Isolation::both) return "namespaces and Landlock, with seccomp";
  return isolation == Isolation::landlock ? "Landlock, with seccomp" : "namespaces, with seccomp";
}

/// Programs inherit the grader's hard limits, and would crash at a low one.
Finding examine_inherited_limits() {
  constexpr std::array<std::pair<int, char>, 5> needed{{{RLIMIT_STACK, 's'},
                                                        {RLIMIT_AS, 'v'},
                                                        {RLIMIT_DATA, 'd'},
                                                        {RLIMIT_FSIZE, 'f'},
                                                        {RLIMIT_CPU, 't'}}};
  for (const auto& [resource, flag] : needed) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) == 0 && limit.rlim_max == RLIM_INFINITY) continue;
    return {"ulimit", Finding::State::missing,
            fmt::format("`ulimit -H{}` has a limit, at which solutions may crash", flag),
            "start the grader from a shell or service that sets none"};
  }
  return {"ulimit", Finding::State::ok, "the host adds no limits of its own"};
}

std::string run_self_test(Judge& judge, const Language& language) {
  // Reading them throws at a mistake in the language's file.
  if (language.profiles) language.profiles();
  const Build build = judge.builder.build(self_test_of(language));
  if (!build.succeeded) throw JudgeError("its self-test does not compile: {}", build.message);
  RunRequest request = request_for(build, self_test_limits(judge.config));
  request.input = std::string_view("41\n");
  const RunResult result = run_fairly(judge, request);
  if (const auto failure = failure_of(result.outcome, request.limits, language)) {
    throw JudgeError("its self-test failed: {}: {}", failure->message,
                     preview(result.outcome.errors, 300));
  }
  const std::string output = result.output.read(100);
  if (trimmed(output) != "42") throw JudgeError("its self-test printed \"{}\", not 42", output);
  return build.toolchain;
}

}  // namespace

std::vector<Finding> examine_sandbox(Judge& judge) {
  if (auto taken = examine_seccomp_listener()) return {std::move(*taken)};
  std::vector<Finding> findings;
  for (const fs::path& folder : {judge.config.data, bundled_path("libexec")}) {
    if (auto unfit = examine_file_system(folder, judge.config.isolation)) {
      findings.push_back(std::move(*unfit));
    }
  }
  const auto note = [&](const char* name, bool passed, const std::string& guarantee) {
    findings.push_back({name, Finding::State::ok, guarantee});
    if (passed) return;
    findings.back() = {name, Finding::State::failed, "it is NOT so that " + guarantee,
                       "grade nothing untrusted here; try another `isolation` in the config"};
  };
  try {
    SandboxSelfTest self_test(judge);
    findings.push_back(
        {"isolation", Finding::State::ok, isolation_in_words(self_test.isolation())});
    note("files", self_test.protects_files(), "programs cannot read the data folder, or write");
    note("network", self_test.blocks_network(), "programs cannot connect");
    note("processes", self_test.protects_processes(), "programs cannot signal or start processes");
    note("limits", self_test.enforces_limits(), "limits on time, memory and output stop a program");
  } catch (const std::exception& error) {
    findings.push_back({"self-test", Finding::State::failed, harmless_line(error.what()),
                        "see what the sandbox needs in docs/sandbox.md"});
  }
  findings.push_back(examine_inherited_limits());
  return findings;
}

Finding examine_language(Judge& judge, const Language& language) {
  if (!is_installed(language)) {
    return {language.id, Finding::State::missing, language.name + " is not installed",
            how_to_install(language)};
  }
  try {
    return {language.id, Finding::State::ok,
            language.self_test.empty()
                ? judge.toolchains.of(language).version + " (it has no self_test)"
                : run_self_test(judge, language)};
  } catch (const std::exception& error) {
    return {language.id, Finding::State::failed, harmless_line(error.what()),
            fmt::format("check languages.{} in the config: what the toolchain reads outside /usr "
                        "must be under its `prefix` or `readable`",
                        language.id)};
  }
}

}  // namespace grader
