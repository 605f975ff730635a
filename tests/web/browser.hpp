#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/temp_folder.hpp"
#include "client.hpp"
#include "support/process.hpp"

namespace grader::testing {

/// Headless Chromium, driven through chromedriver. Elements are named by CSS selectors, and each
/// step waits for its element to appear.
class Browser {
 public:
  explicit Browser(bool scripts = true);
  ~Browser();

  void open(const std::string& url);
  void click(const std::string& selector);
  /// Clicks, and waits for the next page.
  void follow(const std::string& selector);
  /// Sends the button's form twice at once, and waits for the next page.
  void double_click(const std::string& selector);
  /// Clicks, answers the question that the page then asks, and returns it.
  std::string answer(const std::string& selector, bool yes);
  /// For a file field, `text` is the file's path.
  void type(const std::string& selector, const std::string& text);
  /// For fields whose typing depends on the browser's language, and to replace what one holds.
  void set_value(const std::string& selector, const std::string& value);
  /// Fills in the log-in page, which must be open, and waits for the next.
  void log_in(const std::string& name, const std::string& password);
  /// Opens a page that asks for a log-in, and gives it test_password.
  void open_as(const std::string& name, const std::string& url);
  /// Types `text` into the code editor, in place of what it held.
  void write_code(const std::string& text);
  /// As on a phone: taps the button while the keyboard is still composing `word`.
  void compose_and_tap(const std::string& word, const std::string& selector);
  /// Opens `url` in a new tab, which the next steps use. The first tab is number 0.
  void open_tab(const std::string& url);
  void use_tab(std::size_t number);
  /// Waits until the page's first frame shows `text`. The next steps use that frame.
  void enter_frame(const std::string& text);
  /// Clicks, and waits for a new window, which the next steps use.
  void follow_to_window(const std::string& selector);
  void go_back();
  void drop_cookies();
  std::string text_of(const std::string& selector);
  std::string value_of(const std::string& selector);
  /// Waits until the page shows `text`. Throws, quoting the page, if it never does.
  void await(const std::string& text);
  nlohmann::json evaluate(const std::string& expression);
  void emulate(const std::string& what, const nlohmann::json& parameters);

  /// Fails the test if the page logged an error, has a field with no label, or is wider than a
  /// phone. Saves pictures of it in the folder $GRADER_SCREENSHOTS, if that is set. Runs axe-core
  /// on it if $GRADER_AXE is the path of axe.min.js.
  void inspect(const std::string& name);

 private:
  nlohmann::json command(const std::string& path, const nlohmann::json& body);
  std::string element(const std::string& selector);
  void resize(int width, int height);
  void prefer(const char* scheme);
  void check_accessibility(const std::string& name);
  void photograph(const std::string& name, int width, const char* scheme);

  TempFolder home_;
  std::unique_ptr<Process> driver_;
  Client session_;
  std::vector<std::string> tabs_;
  bool has_scripts_;
};

}  // namespace grader::testing
