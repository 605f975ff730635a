#include "web/problems/statement.hpp"

#include <random>

#include "base/files.hpp"
#include "base/text.hpp"
#include "test_site.hpp"
#include "web/http/form.hpp"

namespace grader::testing {
namespace {

std::string cleaned(std::string_view html) {
  return web::clean_html(html, "/files/").html;
}

TEST(Statement, KeepsTheMarkupOfAStatement) {
  EXPECT_EQ(cleaned("<!DOCTYPE html><HTML><title>T</title><H1 id=x>A &leq; B</H1><p>1 < "
                    "2<p>x<BR/><!-- <b> -->"),
            "<h2>A &leq; B</h2><p>1 &lt; 2</p><p>x<br></p>");
  EXPECT_EQ(cleaned("<table><tr><td colspan='2' style='color:red'>a<td>b</table></div></main>"),
            R"(<table><tr><td colspan="2">a</td><td>b</td></tr></table>)");
}

TEST(Statement, DropsScriptsFormsAndLinksThatAreNotToTheWeb) {
  EXPECT_EQ(
      cleaned(
          "<script>1 </b> 2</SCRIPT><form action=/logout><button onclick=x()>a</button></form>"),
      "a");
  const Problem problem{.id = "p"};
  EXPECT_EQ(
      web::markdown_html(
          problem, "[a](javascript:x()) [b](https://judge.test/?a&b) $x<1$ <i onclick=x()>c</i>")
          .html,
      R"(<p><a>a</a> <a href="https://judge.test/?a&amp;b" rel="noreferrer">b</a> <x-equation>x&lt;1</x-equation> <i>c</i></p>)"
      "\n");
}

TEST(Statement, ImagesComeOnlyFromTheProblemsFolder) {
  const web::CleanHtml result = web::clean_html(
      "<img src='./a b.png' onerror=x()><img src=//judge.test/b.png alt=B><img src=a/../../c.png "
      "alt='<C>'>",
      "/files/");
  EXPECT_EQ(result.html, R"(<img src="/files/a%20b.png" alt="">B&lt;C&gt;)");
  EXPECT_EQ(result.images, std::set<std::string>{"a b.png"});
}

std::string repeated(std::string_view piece, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += replaced(piece, "#", std::to_string(i));
  return text;
}

TEST(Statement, ALongOneIsKeptWholeWhateverCharsetItClaims) {
  const std::string html = repeated("<p>é騎士 # &lt; <b>😀</b> <i>x</i></p>\n", 5000);
  EXPECT_TRUE(cleaned("<meta charset=koi8-r>" + html) == html);
}

TEST(Statement, EndlessNestingOrAttributesEndInANote) {
  for (const std::string& rest :
       {repeated("<div>", 400'000), "<a" + repeated(" a#", 200'000) + ">"}) {
    const std::string html = cleaned("first" + rest + "last");
    EXPECT_THAT(html, ::testing::StartsWith("first"));
    EXPECT_THAT(html, HasSubstr("The rest is not shown"));
    EXPECT_LT(html.size(), 4000U);
  }
}

std::string jumble(std::mt19937& random, const std::vector<std::string>& pieces) {
  std::string text;
  for (int i = 0; i < 30; ++i) text += pieces[random() % pieces.size()];
  return text;
}

TEST(Statement, AnyJumbleOfMarkupGivesOnlyAllowedTags) {
  const std::vector<std::string> pieces{
      "<",  ">", "</", "<a ",     "<b",   "<img ", "script", "<script>", "href=",       "src=",
      "\"", "'", " ",  "onload=", "<!--", "-->",   "=",      "http://",  "javascript:", "<svg>"};
  const auto allowed = ::testing::MatchesRegex(
      R"(([^<]|</?[ab]>|<a href="http://[^"<>]*" rel="noreferrer">|<img src="/files/[^"<>:]*" alt="">)*)");
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    const std::string html = jumble(random, pieces);
    ASSERT_THAT(cleaned(html), allowed) << html;
  }
}

TEST(Statement, HtmlAndPdfStatementsAreShown) {
  TestSite site;
  const Client ada = site.user("ada");
  const fs::path folder = site.new_problem("sum");
  fs::remove(folder / "statement.md");
  write_file(folder / "statement.pdf", "%PDF-1.4");
  EXPECT_THAT(ada.get("/problems/sum").body,
              HasSubstr(R"(<iframe src="/problems/sum/files/statement.pdf")"));
  EXPECT_EQ(ada.get("/problems/sum/files/statement.pdf").headers["content-type"],
            "application/pdf");
  fs::remove(folder / "statement.pdf");
  write_file(folder / "statement.html", "<body onload=x()><p>Add $$$a$$$.</body>");
  EXPECT_THAT(ada.get("/problems/sum").body,
              HasSubstr("data-delimited-maths><p>Add $$$a$$$.</p></div>"));
}

web::Form multipart(const std::string& body) {
  return web::Form::of_body(
      {.headers = {{"content-type", "multipart/form-data; boundary=\"B\""}}, .body = body});
}

TEST(Form, ReadsQueriesAndFilesAndRefusesOneCutShort) {
  EXPECT_EQ(web::Form::of_query("a=1+%2B%20%c3%a9&b&a=2&c=%z%4")["a"], "1 + é");
  EXPECT_EQ(web::Form::of_query("c=%z%4")["c"], "%z%4");
  const std::string body =
      "--B\r\nContent-Disposition: form-data; filename=\"a; name=b.c\"; "
      "name=\"file\"\r\n\r\nx\r\n--\r\n\r\n--B--\r\n";
  const web::Upload upload = multipart(body).file("file").value_or(web::Upload{});
  EXPECT_EQ(upload.filename, "a; name=b.c");
  EXPECT_EQ(upload.bytes, "x\r\n--\r\n");
  for (std::size_t size = 1; size < body.size() - 2; ++size) {
    EXPECT_THROW(multipart(body.substr(0, size)), web::HttpError) << size;
  }
}

TEST(Form, RefusesFieldsPastItsLimitInsteadOfDroppingThem) {
  std::string query = "last=1";
  for (int field = 1; field < 512; ++field) query.insert(0, "a=b&");
  EXPECT_EQ(web::Form::of_query(query)["last"], "1");
  EXPECT_THROW(web::Form::of_query("a=b&" + query), web::HttpError);
}

TEST(Statement, MarkdownThatWouldTakeEndlessWorkIsShownAsItWasWritten) {
  for (const std::string& markdown :
       {"[a]: https://judge.test/" + std::string(20'000, 'x') + "\n\n" + repeated("[a]\n\n", 2000),
        repeated("|a", 100) + "\n" + repeated("|---", 100) + "\n" + repeated("|a\n", 1000),
        "[a]: b\n\n" + repeated("[", 10'000) + repeated("]", 10'000), repeated("]([\r", 10'000),
        repeated("- ", 30'000) + "a" + repeated("\n", 30'000)}) {
    const std::string html = web::markdown_html({.id = "p"}, markdown + "\n\n<b>last").html;
    EXPECT_TRUE(html.starts_with("<p><strong>This is shown as it was written"))
        << markdown.substr(0, 20);
    EXPECT_TRUE(html.ends_with("&lt;b&gt;last</pre>"));
    EXPECT_LT(html.size(), 2 * markdown.size());
  }
}

TEST(Statement, LongMarkdownWithManyLinksAndCellsIsRendered) {
  const std::string board = repeated("|![p][pawn]", 8) + "\n" + repeated("|---", 8) + "\n" +
                            repeated(repeated("|![p][pawn]", 8) + "\n", 7);
  const std::string markdown = "[pawn]: data:image/png;base64," + std::string(2000, 'A') + "\n\n" +
                               board + repeated("\n- Take $a[i][#]$ from [here][pawn].\n", 50) +
                               "\n```\n" + repeated("[1, 2, 3]\n", 1000) + "```\n";
  const std::string html = web::markdown_html({.id = "p"}, markdown).html;
  EXPECT_TRUE(html.starts_with("<table>"));
  EXPECT_TRUE(html.ends_with("[1, 2, 3]\n</code></pre>\n"));
}

}  // namespace
}  // namespace grader::testing
