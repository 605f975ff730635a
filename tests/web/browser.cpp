#include "browser.hpp"

#include <algorithm>
#include <cstdlib>

#include <gtest/gtest.h>
#include <unistd.h>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "test_site.hpp"

namespace grader::testing {
namespace {

constexpr int desktop_width = 1200;
constexpr int phone_width = 375;

nlohmann::json capabilities(const fs::path& profile, bool scripts) {
  Arguments flags{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                  "--disable-sync", "--disable-background-networking", "--disable-component-update",
                  "--disable-dev-shm-usage", "--no-proxy-server",
                  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
                  // The browser then ends with its driver, however the test ends.
                  "--remote-debugging-pipe", "--user-data-dir=" + profile.string()};
  if (geteuid() == 0) flags.emplace_back("--no-sandbox");
  nlohmann::json wanted;
  wanted["goog:chromeOptions"]["args"] = flags;
  wanted["goog:chromeOptions"]["prefs"]["profile.managed_default_content_settings.javascript"] =
      scripts ? 1 : 2;
  // This blocks third-party cookies.
  wanted["goog:chromeOptions"]["prefs"]["profile.cookie_controls_mode"] = 1;
  wanted["goog:loggingPrefs"]["browser"] = "SEVERE";
  wanted["timeouts"]["implicit"] = 120'000;
  return {{"capabilities", {{"alwaysMatch", wanted}}}};
}

}  // namespace

Browser::Browser(bool scripts) : has_scripts_(scripts) {
  const std::string marker = "successfully on port ";
  const auto started = [&] { return driver_->out().find(marker) != std::string::npos; };
  // It picks a port that is free for IPv6, and gives up if IPv4 has that one in use.
  for (int tries = 1;; ++tries) {
    driver_ = std::make_unique<Process>(
        Arguments{"/usr/bin/env", "chromedriver", "--port=0"},
        ProcessOptions{
            .environment = {"HOME=" + home_.path().string(), "TMPDIR=" + home_.path().string()}});
    eventually([&] { return started() || !driver_->running(); });
    if (started()) break;
    if (tries == 5 || driver_->err().find("already in use") == std::string::npos)
      throw JudgeError("chromedriver did not start: {}", driver_->err());
  }
  const std::string log = driver_->out();
  session_.url = fmt::format("http://127.0.0.1:{}/session",
                             std::stoi(log.substr(log.find(marker) + marker.size())));
  session_.url +=
      '/' + command("", capabilities(home_ / "profile", scripts))["sessionId"].get<std::string>();
  resize(desktop_width, 800);
  // Some versions give a headless page no focus, and then nothing matches `:focus`.
  command("/goog/cdp/execute",
          {{"cmd", "Emulation.setFocusEmulationEnabled"}, {"params", {{"enabled", true}}}});
}

Browser::~Browser() {
  try {
    session_.send("DELETE", "");
  } catch (const JudgeError& error) {
    ADD_FAILURE() << error.what();
  }
}

nlohmann::json Browser::command(const std::string& path, const nlohmann::json& body) {
  const Reply reply = body.is_null() ? session_.get(path) : session_.post_json(path, body);
  if (reply.status != 200)
    throw JudgeError("{} {}: {}", path, body.dump(), reply.json()["value"]["message"].dump());
  return reply.json()["value"];
}

std::string Browser::element(const std::string& selector) {
  return "/element/" + command("/element", {{"using", "css selector"}, {"value", selector}})
                           .front()
                           .get<std::string>();
}

void Browser::open(const std::string& url) {
  command("/url", {{"url", url}});
}

void Browser::click(const std::string& selector) {
  command(element(selector) + "/click", nlohmann::json::object());
}

void Browser::follow(const std::string& selector) {
  evaluate("window.left = true");
  click(selector);
  if (!eventually(
          [&] { return evaluate("!window.left && document.readyState == 'complete'") == true; })) {
    throw JudgeError("{} led nowhere", selector);
  }
}

// A browser may drop the first of two quick clicks, so that one is sent by a script.
void Browser::double_click(const std::string& selector) {
  // A form ends the lines of its values with CRLF, and URLSearchParams does not.
  evaluate(fmt::format(
      "(button => void fetch(button.form.action, {{method: 'POST', redirect: 'manual', keepalive: "
      "true, body: new URLSearchParams([...new FormData(button.form, button)].map("
      "([name, value]) => [name, value.replace(/\\r?\\n/g, '\\r\\n')]))}}))"
      "(document.querySelector('{}'))",
      selector));
  follow(selector);
}

std::string Browser::answer(const std::string& selector, bool yes) {
  click(selector);
  std::string question = command("/alert/text", nullptr);
  command(yes ? "/alert/accept" : "/alert/dismiss", nlohmann::json::object());
  return question;
}

void Browser::type(const std::string& selector, const std::string& text) {
  command(element(selector) + "/value", {{"text", text}});
}

void Browser::set_value(const std::string& selector, const std::string& value) {
  evaluate(fmt::format("document.querySelector('{}').value = '{}'", selector, value));
}

void Browser::log_in(const std::string& name, const std::string& password) {
  type("[name=name]", name);
  type("[name=password]", password);
  follow("form[action=\"/login\"] button");
}

void Browser::open_as(const std::string& name, const std::string& url) {
  open(url);
  log_in(name, test_password);
}

void Browser::write_code(const std::string& text) {
  click(".CodeMirror");
  evaluate("document.querySelector('.CodeMirror').CodeMirror.setValue('')");
  type(".CodeMirror-code", text);
  // The editor reads what was typed a moment later.
  const std::string end = text.substr(text.size() - 1);
  eventually([&] { return evaluate("source.value").get<std::string>().ends_with(end); });
}

void Browser::open_tab(const std::string& url) {
  if (tabs_.empty()) tabs_.push_back(command("/window", nullptr));
  tabs_.push_back(command("/window/new", {{"type", "tab"}})["handle"]);
  use_tab(tabs_.size() - 1);
  open(url);
}

void Browser::use_tab(std::size_t number) {
  command("/window", {{"handle", tabs_.at(number)}});
}

void Browser::enter_frame(const std::string& text) {
  // The driver loses a frame that moves to another site.
  const bool found = eventually([&] {
    try {
      command("/frame", {{"id", nullptr}});
      command("/frame", {{"id", 0}});
      const std::string shown =
          evaluate("document.readyState == 'complete' ? document.body.innerText : ''");
      return shown.find(text) != std::string::npos;
    } catch (const JudgeError&) {
      return false;
    }
  });
  if (!found) throw JudgeError("the frame never showed \"{}\"", text);
}

void Browser::follow_to_window(const std::string& selector) {
  const nlohmann::json before = command("/window/handles", nullptr);
  click(selector);
  const bool has_opened = eventually([&] {
    for (const nlohmann::json& handle : command("/window/handles", nullptr)) {
      if (std::count(before.begin(), before.end(), handle) > 0) continue;
      command("/window", {{"handle", handle}});
      return true;
    }
    return false;
  });
  if (!has_opened) throw JudgeError("{} opened no window", selector);
}

void Browser::go_back() {
  command("/back", nlohmann::json::object());
}

void Browser::drop_cookies() {
  session_.send("DELETE", "/cookie");
}

std::string Browser::text_of(const std::string& selector) {
  return command(element(selector) + "/text", nullptr);
}

std::string Browser::value_of(const std::string& selector) {
  return command(element(selector) + "/property/value", nullptr);
}

nlohmann::json Browser::evaluate(const std::string& expression) {
  return command("/execute/sync",
                 {{"script", "return " + expression}, {"args", nlohmann::json::array()}});
}

void Browser::await(const std::string& text) {
  std::string shown;
  const bool found = eventually([&] {
    try {
      shown = evaluate("document.body?.innerText ?? ''");
    } catch (const JudgeError& between_pages) {
      shown = between_pages.what();
    }
    if (shown.find(text) != std::string::npos) return true;
    usleep(100'000);
    return false;
  });
  if (!found) throw JudgeError("the page never showed \"{}\":\n{}", text, shown);
}

void Browser::compose_and_tap(const std::string& word, const std::string& selector) {
  const auto input = [&](const std::string& what, const nlohmann::json& parameters) {
    command("/goog/cdp/execute", {{"cmd", "Input." + what}, {"params", parameters}});
  };
  resize(360, 640);
  input("imeSetComposition",
        {{"text", word}, {"selectionStart", word.size()}, {"selectionEnd", word.size()}});
  const std::string button = fmt::format("document.querySelector('{}')", selector);
  evaluate(button + ".scrollIntoView({block: 'start'})");
  const nlohmann::json box = evaluate(button + ".getBoundingClientRect().toJSON()");
  const nlohmann::json point{{"x", box["x"].get<double>() + 9}, {"y", box["y"].get<double>() + 9}};
  input("dispatchTouchEvent",
        {{"type", "touchStart"}, {"touchPoints", nlohmann::json::array({point})}});
  input("dispatchTouchEvent", {{"type", "touchEnd"}, {"touchPoints", nlohmann::json::array()}});
}

void Browser::emulate(const std::string& what, const nlohmann::json& parameters) {
  command("/goog/cdp/execute", {{"cmd", "Emulation." + what}, {"params", parameters}});
}

void Browser::resize(int width, int height) {
  emulate("setDeviceMetricsOverride",
          {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

void Browser::prefer(const char* scheme) {
  emulate("setEmulatedMedia",
          {{"features", {{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
}

void Browser::check_accessibility(const std::string& name) {
  const char* axe = std::getenv("GRADER_AXE");
  if (axe == nullptr || !has_scripts_) return;
  static const std::string script = read_file(axe);
  command("/execute/sync", {{"script", script}, {"args", nlohmann::json::array()}});
  for (const auto& [scheme, options] :
       {std::pair("dark", "{runOnly: 'color-contrast'}"), std::pair("light", "{}")}) {
    prefer(scheme);
    // Colours in mid-change would be measured as they are.
    evaluate("document.getAnimations().forEach(animation => animation.cancel())");
    EXPECT_EQ(evaluate(fmt::format("axe.run({}).then(found => found.violations.map(rule => "
                                   "rule.id + ' ' + rule.nodes.slice(0, 3).map(node => "
                                   "node.target + ': ' + node.failureSummary)).join('; '))",
                                   options)),
              "")
        << name << ", " << scheme;
  }
}

void Browser::photograph(const std::string& name, int width, const char* scheme) {
  const char* folder = std::getenv("GRADER_SCREENSHOTS");
  if (folder == nullptr) return;
  prefer(scheme);
  resize(width, 500);
  resize(width, evaluate("document.documentElement.scrollHeight"));
  fs::create_directories(folder);
  write_file(fs::path(folder) / (name + ".png"),
             from_base64(command("/screenshot", nullptr).get<std::string>()).value_or(""));
}

void Browser::inspect(const std::string& name) {
  photograph(name + "-dark", desktop_width, "dark");
  photograph(name + "-light", desktop_width, "light");
  photograph(name + "-phone", phone_width, "light");
  resize(phone_width, 800);
  EXPECT_LE(evaluate("document.documentElement.scrollWidth"), phone_width) << name;
  resize(desktop_width, 800);
  EXPECT_EQ(evaluate("[...document.querySelectorAll('input:not([type=hidden]), select, textarea')]"
                     ".filter(field => !field.labels.length).length"),
            0)
      << name;
  for (const nlohmann::json& entry : command("/se/log", {{"type", "browser"}})) {
    // A refused form is a page with an error status, which the browser logs too.
    const std::string message = entry["message"];
    const std::string own_address = evaluate("location.origin + location.pathname");
    EXPECT_TRUE(message.starts_with(own_address) &&
                message.find("responded with a status of 4") != std::string::npos &&
                message.find("/static/") == std::string::npos)
        << name << ": " << message;
  }
  check_accessibility(name);
}

}  // namespace grader::testing
