// Checks the API's description against the route table, and against every exchange that any test of
// this folder has with /api/v1.

#include "web/api/openapi.hpp"

#include <mutex>
#include <set>
#include <utility>

#include <yaml-cpp/yaml.h>

#include "base/text.hpp"
#include "contest_site.hpp"
#include "course_site.hpp"
#include "web/route_table.hpp"
#include "web/router.hpp"

namespace grader::testing {
namespace openapi {
namespace {

using Json = nlohmann::json;
using Mismatches = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

const std::string base = "/api/v1";

Json json_of(const YAML::Node& node) {
  if (node.IsScalar()) {
    const bool is_literal = node.Tag() == "?" && Json::accept(node.Scalar());
    return is_literal ? Json::parse(node.Scalar()) : Json(node.Scalar());
  }
  Json json = node.IsMap() ? Json::object() : node.IsSequence() ? Json::array() : Json();
  for (const auto& item : node) {
    if (node.IsMap()) json[item.first.Scalar()] = json_of(item.second);
    if (node.IsSequence()) json.push_back(json_of(item));
  }
  return json;
}

const Json& description() {
  static const Json json = json_of(YAML::Load(web::api_description()));
  return json;
}

const Json& resolved(const Json& part) {
  if (!part.contains("$ref")) return part;
  return description().at(Json::json_pointer(part["$ref"].get<std::string>().substr(1)));
}

/// By "METHOD PATTERN", as the route table has them.
const std::map<std::string, Json>& operations() {
  static const auto all = [] {
    std::map<std::string, Json> found;
    for (const auto& [path, item] : description().at("paths").items()) {
      std::string pattern = base;
      for (const std::string_view part : split(std::string_view(path).substr(1), '/')) {
        pattern.append("/").append(part.starts_with('{') ? "{}" : part);
      }
      for (const std::string method : {"GET", "POST", "PUT", "PATCH", "DELETE"}) {
        if (item.contains(lowercase(method)))
          found[fmt::format("{} {}", method, pattern)] = item[lowercase(method)];
      }
    }
    return found;
  }();
  return all;
}

/// With its `$ref` followed and its `allOf` merged.
Json flattened(const Json& given) {
  Json schema = resolved(given);
  for (const Json& part : schema.value("allOf", Json::array())) {
    Json flat = flattened(part);
    for (const Json& key : schema.value("required", Json::array())) flat["required"].push_back(key);
    schema.update(flat, true);
  }
  schema.erase("allOf");
  return schema;
}

/// The schema, made to refuse each key that it does not name. The description itself cannot, since
/// a later release may add keys. Throws if it leaves a type unsaid.
Json closed(const Json& given) {
  Json schema = flattened(given);
  if (schema.contains("anyOf")) {
    for (Json& choice : schema["anyOf"]) choice = closed(choice);
    return schema;
  }
  const Json types = schema.at("type");
  if (std::count(types.begin(), types.end(), "array") > 0)
    schema["items"] = closed(schema.at("items"));
  if (schema.contains("properties")) {
    for (Json& property : schema["properties"]) property = closed(property);
  }
  schema["additionalProperties"] = schema.contains("additionalProperties")
                                       ? closed(schema["additionalProperties"])
                                       : Json(false);
  return schema;
}

/// Only names are compared, since the daemon also takes values as a form would send them.
void compare_request(const Json& operation, const web::Request& request, Mismatches& found) {
  std::set<std::string> parameters{""};
  for (const Json& one : operation.value("parameters", Json::array())) {
    parameters.insert(resolved(one).at("name").get<std::string>());
  }
  for (const std::string_view option : split(request.query(), '&')) {
    const std::string name(option.substr(0, option.find('=')));
    if (!parameters.contains(name)) found.push_back("the query has the undescribed " + name);
  }
  const Json::json_pointer pointer("/requestBody/content/application~1json/schema");
  const Json body = Json::parse(request.body, nullptr, false);
  if (!operation.contains(pointer) || !body.is_object()) return;
  const Json schema = flattened(operation[pointer]);
  for (const auto& [key, value] : body.items()) {
    if (!schema["properties"].contains(key)) found.push_back("the body has the undescribed " + key);
  }
  for (const Json& key : schema.value("required", Json::array())) {
    if (!body.contains(key.get<std::string>())) found.push_back("the body lacks " + key.dump());
  }
}

struct Exchange {
  std::string method;
  std::string target;
  std::string body;
  Reply reply;
};

/// Compares all but the answer's JSON, whose schema it returns; null if there is none to apply.
Json compare_exchange(const Exchange& exchange, Mismatches& found) {
  static const web::Routes routes = web::all_routes();
  const web::Request request{
      .method = exchange.method, .target = exchange.target, .body = exchange.body};
  const Reply& reply = exchange.reply;
  const web::Route& route = web::find_route(routes, request).route;
  const auto operation = operations().find(fmt::format("{} {}", request.method, route.pattern));
  if (operation == operations().end()) return {};
  const Json& responses = operation->second.at("responses");
  const std::string status = reply.status < 400 ? std::to_string(reply.status) : "default";
  if (!responses.contains(status)) {
    found.emplace_back("the status is not described");
    return {};
  }
  const Json& content = resolved(responses[status]).at("content");
  const std::string type(split(reply.headers.at("content-type"), ';').front());
  if (!content.contains(type)) {
    found.push_back(type + " is not described");
    return {};
  }
  if (reply.status < 400) compare_request(operation->second, request, found);
  return type == "application/json" ? closed(content[type].at("schema")) : Json();
}

Mismatches mismatches(const std::vector<Exchange>& exchanges) {
  Mismatches all;
  std::set<Json> answers;  // A test that polls gets the same one many times.
  for (const Exchange& exchange : exchanges) {
    const std::string place =
        fmt::format("{} {} {}:", exchange.method, exchange.target, exchange.reply.status);
    Mismatches found;
    const Json schema = compare_exchange(exchange, found);
    for (const std::string& one : found) all.push_back(fmt::format("{} {}", place, one));
    if (schema.is_null()) continue;
    answers.insert(Json{{"place", place}, {"schema", schema}, {"value", exchange.reply.json()}});
  }
  if (answers.empty()) return all;
  const Finished checked = run({"/usr/bin/python3", source_path("tests/web/schema_mismatches.py")},
                               {.input = Json(answers).dump()});
  for (const Json& one : checked.json()) all.push_back(one.get<std::string>());
  return all;
}

/// Checks a test's exchanges when it ends, so that the validator starts once.
class Observation : public ::testing::EmptyTestEventListener {
  void OnTestStart(const ::testing::TestInfo& /*test*/) override {
    exchange_observer = [](const std::string& method, const std::string& target,
                           const std::string& body, const Reply& reply) {
      if (!target.starts_with(base)) return;
      const std::lock_guard lock(mutex);
      seen.push_back({method, target, body, reply});
    };
  }

  void OnTestEnd(const ::testing::TestInfo& /*test*/) override {
    const std::lock_guard lock(mutex);
    EXPECT_NO_THROW(EXPECT_THAT(mismatches(std::exchange(seen, {})), IsEmpty())
                    << "openapi.yaml disagrees");
  }

  static inline std::mutex mutex;
  static inline std::vector<Exchange> seen;
};

[[maybe_unused]] const bool is_observed = [] {
  ::testing::UnitTest::GetInstance()->listeners().Append(new Observation);
  return true;
}();

TEST(OpenApi, ItHasEveryRouteAndNoOther) {
  std::set<std::string> served;
  std::set<std::string> described;
  for (const auto& [name, operation] : operations()) described.insert(name);
  for (const web::Route& route : web::all_routes()) {
    if (!route.pattern.starts_with(base)) continue;
    const std::string name = fmt::format("{} {}", route.method, route.pattern);
    served.insert(name);
    if (!described.contains(name)) continue;
    const Json& operation = operations().at(name);
    EXPECT_EQ(operation.contains("security"), route.access == web::Audience::open) << name;
    if (route.access != web::Audience::admin) continue;
    EXPECT_EQ(operation.at("description"), "For admins.") << name;
  }
  EXPECT_EQ(described, served);
}

TEST(OpenApi, TheDaemonServesItToAnyone) {
  const TestSite site;
  EXPECT_EQ(site.stranger.get(base + "/openapi.yaml").body, web::api_description());
}

TEST(OpenApi, AnActionsEntryStatesItsChoicesItsTimesAndWhatItNeeds) {
  const auto body_of = [](const std::string& path) {
    return operations()
        .at("POST " + base + path)
        .at(Json::json_pointer("/requestBody/content/application~1json/schema"));
  };
  const Json contest = body_of("/contests");
  EXPECT_THAT(contest.at("required").get<std::vector<std::string>>(),
              UnorderedElementsAre("contest", "problems", "start", "duration"));
  const Json& keys = contest.at("properties");
  EXPECT_EQ(keys.at("contest").at("type"), "string");
  EXPECT_EQ(keys.at("rules").at("enum"), Json({"icpc", "ioi"}));
  EXPECT_EQ(keys.at("feedback").at("enum"), Json({nullptr, "full", "samples", "verdict"}));
  EXPECT_THAT(keys.at("start").at("description").get<std::string>(), HasSubstr("ISO 8601"));
  EXPECT_EQ(body_of("/courses/{}/members").at("properties").at("role").at("enum"),
            Json({"student", "assistant", "teacher", "none"}));
  const Json& answer = description().at("components").at("schemas").at("Assignment");
  EXPECT_EQ(answer.at("properties").at("title").at("type"), "string");
  EXPECT_EQ(answer.at("properties").at("due").at("format"), "date-time");
}

TEST(OpenApi, AnExchangeThatDiffersFromItIsNoticed) {
  const auto answered = [](int status, const std::string& body, const std::string& query = "") {
    return mismatches({{"GET",
                        base + "/imports/1" + query,
                        "",
                        {status, {{"content-type", "application/json"}}, body}}});
  };
  const std::string right = R"({"id": 1, "status": "done", "notes": ["a"]})";
  EXPECT_THAT(answered(200, right), IsEmpty());
  EXPECT_THAT(answered(201, right),
              ElementsAre("GET /api/v1/imports/1 201: the status is not described"));
  EXPECT_THAT(answered(200, right, "?all=1"),
              ElementsAre(HasSubstr("the query has the undescribed all")));
  EXPECT_THAT(answered(200, R"({"more": 1, "notes": [1], "status": "gone"})"),
              UnorderedElementsAre(HasSubstr("'id' is a required property"),
                                   HasSubstr("'more' was unexpected"),
                                   AllOf(HasSubstr("$.notes[0]"), HasSubstr("not of type")),
                                   HasSubstr("$.status: 'gone' is not one of")));
}

/// For the routes that the other tests reach only with a request that is refused.
Json taken(const Client& client, const std::string& path, const std::string& body = "{}") {
  const Reply reply = client.send("POST", base + path, body);
  EXPECT_LT(reply.status, 300) << path << ": " << reply.body;
  return reply.json();
}

void await_done(const Client& client, const std::string& path) {
  EXPECT_TRUE(eventually([&] { return client.get(base + path).json()["status"] == "done"; }))
      << path;
}

TEST(OpenApi, ItDescribesTheRarerAnswersOfACourse) {
  const CourseSite site;
  const Client& root = site.root;
  const std::string one = "/courses/cs/assignments/one";
  taken(root, "/users/import?dry_run=true", "Bo Li\n");
  site.grader.write("class/Nobody Known_7_assignsubmission_file_a.py", "print(1)");
  run({"/usr/bin/python3", "-m", "zipfile", "-c", "class.zip", "class"},
      {.folder = site.grader.folder()});
  const Json download =
      taken(root, one + "/download", read_file(site.grader.folder() / "class.zip"));
  const Json placed = taken(root, one + "/unplaced/" + download["unplaced"].at(0)["id"].dump(),
                            R"({"user": "ada"})");
  ASSERT_EQ(placed["unplaced"].size(), 0);
  root.get(base + one + "/work/1");
  root.get(base + "/submissions/1/events");
  const Json group = root.get(base + "/failures?in=cs/one").json()["items"].at(0)["group"];
  taken(root, "/failures", Json{{"in", "cs/one"}, {"group", group}, {"comment", "Add."}}.dump());
  root.get(base + "/submissions/1");
  taken(root, "/courses/cs/fill?assignment=one",
        "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 7,ada,,,10\n");
  taken(root, "/courses/cs/assignments", R"({"name": "two", "problems": ["sum"]})");
  taken(root, "/courses/cs/assignments/two/remove");
}

TEST(OpenApi, ItDescribesTheRarerAnswersOfAContest) {
  const ContestSite site;
  const Client& root = site.root;
  const Client& eve = site.tokens.at("eve");
  taken(root, "/contests/cup", R"({"entry": "open"})");
  taken(eve, "/contests/cup/enter");
  const Json asked = taken(eve, "/contests/cup/clarifications", R"({"text": "Why?"})");
  taken(root, "/contests/cup/answer", Json{{"id", asked["id"]}, {"answer", "No."}}.dump());
  taken(root, "/contests/cup/leave", R"({"user": "eve"})");

  graded(root, site.send_at("cy", 5, ContestSite::right));
  write_file(site.problem / "solutions/accepted/sum.py", "print(-1)");
  taken(root, "/contests/cup/rejudge");
  ASSERT_TRUE(
      eventually([&] { return root.get(base + "/contests/cup/rejudge").json()["waiting"] == 0; }));
  EXPECT_EQ(taken(root, "/contests/cup/rejudge/apply")["rows"].empty(), false);

  taken(root, "/contests/cup/extend", R"({"by": "-45m"})");
  taken(root, "/contest-imports?id=past", site.grader.run({"contest", "feed", "cup"}).out);
  taken(root, "/contests/past/start", R"({"user": "eve"})");
}

TEST(OpenApi, ItDescribesTheRarerAnswersOfAProblem) {
  TestSite site(1);
  const Client root = site.user("root", true);
  site.new_problem("sum");
  graded(root, post_source(root, "sum",
                           "a, b = map(int, input().split())\nprint(a + b if a != 10 else 0)"));
  taken(root, "/problems/sum/suggestions", R"({"time": "5m"})");
  await_done(root, "/problems/sum/suggestions");
  taken(root, "/suggestions/1/add");
  taken(root, "/suggestions/1/dismiss");
  taken(root, "/problems/sum/mutants");
  await_done(root, "/problems/sum/mutants");

  site.new_problem("spare");
  await_done(root,
             "/imports/" + taken(root, "/problems/spare/change", R"({"title": "T"})")["id"].dump());
  taken(root, "/problems/spare/revert", R"({"version": 1})");
  await_done(root, "/imports/" + taken(root, "/problems/spare/check")["id"].dump());
  for (const char* path : {"", "/2", "/2/files/problem.yaml"})
    EXPECT_EQ(root.get(std::string("/api/v1/problems/spare/versions") + path).status, 200);
  taken(root, "/problems/spare/remove");
}

}  // namespace
}  // namespace openapi
}  // namespace grader::testing
