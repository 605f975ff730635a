#include "base/text.hpp"
#include "linked_site.hpp"

namespace grader::testing {
namespace {

/// Takes TLS on a free port of loopback, which it prints, and passes the bytes on to another.
constexpr const char* tls_relay = R"(
import asyncio, ssl, sys

async def pump(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()

async def relay(reader, writer):
    back, forth = await asyncio.open_connection("127.0.0.1", sys.argv[1])
    await asyncio.gather(pump(reader, forth), pump(back, writer), return_exceptions=True)

async def main():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("lms.pem", "lms.key")
    server = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()

asyncio.run(main())
)";

TEST(PlatformOverHttps, ItNeedsATrustedCertificateForItsOwnHost) {
  PlatformSite site;
  StandIn& lms = site.lms;
  const fs::path folder = site.grader.folder();
  const Finished made =
      run({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
           "-nodes", "-subj", "/CN=lms", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
           "lms.key", "-out", "lms.pem"},
          {.folder = folder});
  ASSERT_EQ(made.status, 0) << made.err;
  const Process relay({"python3", "-c", tls_relay, lms.url.substr(lms.url.rfind(':') + 1)},
                      {.folder = folder});
  ASSERT_TRUE(eventually([&] { return relay.out().ends_with('\n') || !relay.running(); }));
  const std::string port(trimmed(relay.out()));
  {
    const auto state = lms.state();
    lms.url = "https://127.0.0.1:" + port;
    state->roster = {StandIn::member("2", "ada"), StandIn::member("3", "bob")};
  }
  site.link_course();
  const auto launch = [&] {
    return site.visitor().launch(lms, lms.launch("2", "ada", "Learner", "one")).status;
  };
  EXPECT_EQ(launch(), 503);
  EXPECT_THAT(site.daemon->err(), HasSubstr("certificate"));

  site.daemon.reset();
  site.daemon.emplace(
      site.grader.start({"serve", "--listen", "127.0.0.1:0", "--workers", "0", "--json"},
                        {.environment = {"SSL_CERT_FILE=" + (folder / "lms.pem").string()}}));
  ASSERT_TRUE(eventually([&] { return site.daemon->out().ends_with('\n'); }));
  site.stranger.url = nlohmann::json::parse(site.daemon->out())["url"];
  site.command({"platform", "set", "lms", "--keys-url", "https://localhost:" + port + "/keys"});
  EXPECT_EQ(launch(), 503);
  EXPECT_THAT(site.daemon->err(), HasSubstr("certificate"));
  EXPECT_EQ(lms.state()->requests, 0);

  site.command({"platform", "set", "lms", "--keys-url", lms.url + "/keys"});
  EXPECT_EQ(launch(), 200);
  ASSERT_TRUE(eventually([&] { return site.roles().contains("bob"); }));
  site.command({"assignment", "points", "cs/one", "bob", "sum", "7", "--reason", "oral"});
  site.command({"assignment", "release", "cs/one"});
  EXPECT_TRUE(eventually([&] { return lms.points("one", "3") == 7; }));
}

}  // namespace
}  // namespace grader::testing
