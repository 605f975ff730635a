#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/clock.hpp"
#include "base/temp_folder.hpp"
#include "client.hpp"
#include "store/full/platforms.hpp"
#include "web/http/server.hpp"

namespace grader::testing {

/// lti("context") is the key of that claim.
std::string lti(const std::string& name, const std::string& part = "lti");

/// A learning platform on loopback, with the one course "c1". It is as strict as Moodle.
class StandIn {
 public:
  using Json = nlohmann::json;

  struct State {
    std::string judge_url;
    Json judge_keys;
    Json roster = Json::array();  ///< Served two to a page.
    Json groups = Json::array();
    std::map<std::string, std::string> columns;  ///< Each one's resourceId, by its id.
    /// By "COLUMN/SUBJECT". An erased one is null.
    std::map<std::string, Json> scores;
    std::map<std::string, Timestamp> score_arrivals;
    /// A request whose target has the text gets that status, or for 0 no answer.
    std::map<std::string, int> faults;
    bool loses_answers = false;  ///< It takes a score, and then hangs.
    std::set<std::string> not_students;
    std::map<std::string, std::string> tokens;  ///< Each one's scope.
    std::map<std::string, Json> launches;       ///< By their hints, each of which works once.
    Json configuration_changes = Json::object();
    Json registration;
    Json choice;
    int requests = 0;
    int scores_taken = 0;
    int conflicts = 0;
  };

  /// Its issuer names `host`, which must stand for 127.0.0.1.
  explicit StandIn(const Clock& clock = system_clock(), const std::string& host = "127.0.0.1");

  /// Its state, locked for as long as the result lives.
  std::shared_ptr<State> state();

  Platform registration() const;
  static Json member(const std::string& subject, const std::string& name,
                     const std::string& role = "Learner");
  /// The claims of a launch. Its column has the assignment's name as its id.
  Json launch(const std::string& subject, const std::string& name,
              const std::string& role = "Learner", const std::string& assignment = "") const;
  Json request_for_choice(const std::string& subject, const std::string& name) const;
  /// Adds the nonce and, unless the claims have them, the times.
  std::string token(Json claims, const std::string& nonce) const;
  /// What the browser brings to /lti/login.
  Fields login_fields() const;
  /// The address of a page that shows the launch in a frame.
  std::string framing_page(const Json& claims);
  /// Throws unless the judge signed it.
  Json signed_by_judge(const std::string& jwt) const;
  /// The points that it holds, or -1 for none.
  double points(const std::string& column, const std::string& subject);

  std::string url;

 private:
  void answer(const std::shared_ptr<web::Exchange>& exchange);
  web::Response serve_browser(const web::Request& request);
  web::Response serve_judge(const web::Request& request);
  web::Response take_score(const std::string& column, const Json& score);

  const Clock& clock_;
  TempFolder scratch_;
  mutable std::recursive_mutex mutex_;
  State state_;
  web::Server server_;
};

/// Stands for a browser: it keeps cookies, and follows the judge's redirects.
class Visitor {
 public:
  explicit Visitor(std::string judge_url) : judge_url_(std::move(judge_url)) {}

  Reply get(const std::string& target);
  Reply post(const std::string& target, const Fields& form);
  /// The parameters with which the judge sends the browser to the platform.
  Fields begin(const StandIn& platform);
  /// As a post from another site, this has no cookies.
  Reply finish(const StandIn& platform, const std::string& state, const std::string& token);
  Reply launch(const StandIn& platform, const nlohmann::json& claims);

  std::string path;  ///< Of the latest page.
  Fields cookies;

 private:
  Client client() const;
  Reply follow(Reply reply);

  std::string judge_url_;
};

/// The value of the page's first field of that name.
std::string field_in(const Reply& page, const std::string& name);

}  // namespace grader::testing
