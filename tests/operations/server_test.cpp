#include <csignal>

#include "base/files.hpp"
#include "base/text.hpp"
#include "operations.hpp"

namespace grader::testing {
namespace {

/// `submit --server`, from a client that shares no folder with the daemon.
class SubmitToServer : public Operations {
 protected:
  Process start_submit(const Arguments& arguments, const std::string& with_token) const {
    Arguments command{"submit", "--server", url};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return client.start(command, {.environment = {"GRADER_TOKEN=" + with_token, "no_proxy=*"}});
  }

  Finished submit(const Arguments& arguments) const {
    return start_submit(arguments, token).wait();
  }

  Grader client;
  const std::string token = grader.run({"user", "add", "ada", "--json"}).json().at("token");
  Process daemon = grader.serve({"--json"});
  std::string url = nlohmann::json::parse(daemon.out()).at("url");
};

TEST_F(SubmitToServer, PrintsWhatALocalReportWould) {
  const Finished text = submit({"double", wrong});
  EXPECT_EQ(text.status, 1) << text.err;
  EXPECT_EQ(text.out, grader.run({"report", "1"}).out);

  const Finished json = submit({"double", wrong, right, "--json"});
  EXPECT_THAT(json.lines(), ElementsAre(report(2), report(3)));
  EXPECT_FALSE(report(2).at("counterexample").is_null());
  EXPECT_EQ(report(3).at("user"), "ada");
  EXPECT_FALSE(fs::exists(client.data()));
}

TEST_F(SubmitToServer, SendsFoldersAndAnyBytes) {
  client.write("both/main.py", "import helper\nprint(helper.twice(int(input())))\n");
  client.write("both/helper.py", "def twice(n): return 2 * n\n");
  const std::string latin = "# caf\xe9\r\n" + read_file(right);
  client.write("answer.txt", latin);
  EXPECT_EQ(submit({"double", "both"}).status, 0);
  EXPECT_EQ(submit({"double", "answer.txt", "--language", "python3"}).status, 0);
  EXPECT_EQ(grader.run({"report", "2", "--source"}).out, latin);
  EXPECT_EQ(submit({"double", held, "--no-wait", "--json"}).json().at("verdict"), nullptr);
}

TEST_F(SubmitToServer, OutlastsARestartOfTheDaemon) {
  Process waiting = start_submit({"double", held, "--json"}, token);
  const pid_t abandoned = await_held();
  daemon.signal(SIGKILL);
  daemon.wait();
  const std::string address(split(url, '/').at(2));
  const Process successor = grader.start({"serve", "--listen", address});
  release(await_held(abandoned));
  EXPECT_EQ(waiting.wait().json().at("verdict"), "AC");
  EXPECT_EQ(listed().size(), 1);
}

TEST_F(SubmitToServer, RefusalsNameTheCauseAndStoreNothing) {
  expect_refusal(start_submit({"double", right}, "").wait(), "needs your API token");
  expect_refusal(start_submit({"double", right}, "a\r\nX: y").wait(), "no token has");
  expect_refusal(start_submit({"double", right}, "0123").wait(), "does not accept the token");
  expect_refusal(submit({"doubel", right}), "doubel");
  expect_refusal(submit({"double", client.write("a.xyz", "text")}), "unknown extension");
  expect_refusal(submit({"double", client.write("big.py", std::string(300 * kib, '#'))}),
                 "256 KiB");
  expect_refusal(submit({"double", right, "--user", "bob"}), "leave out --user");
  grader.run({"user", "disable", "ada"});
  expect_refusal(submit({"double", right}), "does not accept the token");

  daemon.signal(SIGTERM);
  daemon.wait();
  expect_refusal(submit({"double", right}), "cannot reach");
  url = "file:///judge";
  expect_refusal(submit({"double", right}), "takes an address like");
  EXPECT_THAT(listed(), IsEmpty());
}

}  // namespace
}  // namespace grader::testing
