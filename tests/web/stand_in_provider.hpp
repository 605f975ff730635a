#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "base/temp_folder.hpp"
#include "campus/peer.hpp"
#include "web/http/form.hpp"
#include "web/http/server.hpp"

namespace grader::testing {

/// An OpenID provider on loopback that lets anyone in at once, and says whatever a test wants.
class StandInProvider {
 public:
  using Json = nlohmann::json;

  struct Behaviour {
    Json claims{
        {"sub", "1"}, {"name", "Ada King"}, {"email", "ada@x.org"}};  ///< Over the right ones.
    Json userinfo{{"sub", "1"}};
    std::string key = campus::new_private_key();
    std::function<std::string(const std::string&)> tamper;  ///< Changes the signed token.
    bool is_down = false;
    std::map<std::string, int> calls;  ///< By path.
    std::string last_token;
  };

  StandInProvider() { server_.start(); }

  std::string url() const { return "http://" + server_.address(); }
  std::string config() const {
    return fmt::format(
        "  oidc: {{name: Example U, issuer: '{}', client_id: judge, client_secret: hush-hush}}\n",
        url());
  }

  /// Reads or changes its behaviour.
  auto with(const auto& use) {
    const std::lock_guard lock(mutex_);
    return use(behaviour_);
  }
  int calls(const std::string& path) {
    return with([&](Behaviour& it) { return it.calls[path]; });
  }

 private:
  static web::Response as_json(const Json& json) {
    return {.type = "text/html", .body = json.dump()};
  }

  web::Response token_for(const web::Form& form) {
    // The code is the log-in's own query.
    const web::Form asked = web::Form::of_query(form["code"]);
    if (asked["code_challenge"] != campus::code_challenge(form["code_verifier"])) {
      return {.status = 400, .body = R"({"error":"invalid_grant"})"};
    }
    const auto now = system_clock().now().time_since_epoch() / std::chrono::seconds(1);
    Json claims{{"iss", url()},
                {"aud", "judge"},
                {"nonce", asked["nonce"]},
                {"iat", now},
                {"exp", now + 600}};
    claims.merge_patch(behaviour_.claims);
    std::string token = campus::sign(claims, behaviour_.key);
    if (behaviour_.tamper) token = behaviour_.tamper(token);
    behaviour_.last_token = token;
    return as_json({{"id_token", token}, {"access_token", "access-secret"}});
  }

  web::Response answer(const web::Request& request) {
    const std::string path(request.path());
    if (behaviour_.is_down) return {.status = 503};
    if (path == "/token") return token_for(web::Form::of_body(request));
    if (path == "/keys")
      return as_json({{"keys", Json::array({campus::public_key(behaviour_.key)})}});
    if (path == "/userinfo") return as_json(behaviour_.userinfo);
    if (path == "/large") return {.body = std::string(2 * mib, ' ')};
    if (path == "/moved") return {.status = 302, .headers = {{"Location", url() + "/keys"}}};
    if (path == "/auth") {
      const web::Form asked = web::Form::of_query(request.query());
      const std::string back =
          campus::with_query(asked["redirect_uri"],
                             {{"state", asked["state"]}, {"code", std::string(request.query())}});
      return {.status = 302, .headers = {{"Location", back}}};
    }
    return as_json({{"issuer", url()},
                    {"authorization_endpoint", url() + "/auth"},
                    {"token_endpoint", url() + "/token"},
                    {"jwks_uri", url() + "/keys"},
                    {"userinfo_endpoint", url() + "/userinfo"}});
  }

  void serve(const std::shared_ptr<web::Exchange>& exchange) {
    const auto respond = [this, exchange](web::Exchange::Body) {
      const std::lock_guard lock(mutex_);
      const std::string path(exchange->request().path());
      ++behaviour_.calls[path];
      web::Response response = answer(exchange->request());
      if (path == "/slow") response.delay = std::chrono::seconds(20);
      exchange->respond(std::move(response));
    };
    exchange->request().has_body ? exchange->read_body(mib, respond) : respond({});
  }

  std::mutex mutex_;
  Behaviour behaviour_;
  TempFolder scratch_;
  web::Server server_{
      {.listen = "127.0.0.1:0",
       .request_time = std::chrono::seconds(30),
       .scratch = scratch_.path(),
       .on_request = [this](const std::shared_ptr<web::Exchange>& one) { serve(one); }}};
};

}  // namespace grader::testing
