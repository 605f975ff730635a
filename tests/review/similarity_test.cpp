#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/review/syntax_files.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/config.hpp"
#include "disguises.hpp"
#include "similarity/comparison.hpp"
#include "similarity/passages.hpp"
#include "support/process.hpp"

namespace grader::testing {
namespace {

using similarity::Pair;
using similarity::Source;

const similarity::Lexer& lexer_of(const std::string& extension) {
  static const app::Lexers lexers;
  return lexers.of(extension);
}

std::vector<Source> one_each(const std::vector<std::string>& texts) {
  std::vector<Source> sources;
  sources.reserve(texts.size());
  for (const std::string& text : texts)
    sources.push_back({{text_or_bytes(text)}, std::ssize(sources)});
  return sources;
}

double alike(const std::string& extension, const std::vector<std::string>& texts,
             const std::vector<std::string>& starter = {}) {
  for (const Pair& pair : compare(lexer_of(extension), one_each(texts), starter, 0)) {
    if (pair.a == 0 && pair.b == 1) return pair.similarity;
  }
  return 0;
}

std::string own(const std::string& path) {
  return read_file(source_path(path));
}

struct OwnSources {
  const char* name;
  const char* extension;
  Disguiser::Family family;
  std::vector<std::string> paths;
};

class Disguise : public ::testing::TestWithParam<OwnSources> {};

TEST_P(Disguise, ACopyStaysTheClosestToItsOriginalAndOtherProgramsStayApart) {
  using Edit = std::string (Disguiser::*)(const std::string&);
  const std::vector<std::pair<const char*, std::vector<Edit>>> disguises{
      {"renamed", {&Disguiser::renamed}},
      {"commented", {&Disguiser::commented}},
      {"laid out", {&Disguiser::laid_out}},
      {"reordered", {&Disguiser::reordered}},
      {"padded", {&Disguiser::padded}},
      {"all",
       {&Disguiser::reordered, &Disguiser::padded, &Disguiser::renamed, &Disguiser::laid_out,
        &Disguiser::commented}}};
  const OwnSources& given = GetParam();
  const std::size_t count = given.paths.size();
  for (const auto& [name, edits] : disguises) {
    int changed = 0;
    for (unsigned seed = 1; seed <= 3; ++seed) {
      SCOPED_TRACE(fmt::format("{}, seed {}", name, seed));
      Disguiser disguiser{given.family, std::mt19937(seed)};
      std::vector<std::string> texts(2 * count);
      for (std::size_t i = 0; i < count; ++i) {
        std::string& copy = texts[count + i] = texts[i] = own(given.paths[i]);
        for (const Edit edit : edits) copy = (disguiser.*edit)(copy);
        changed += trimmed(copy) != trimmed(texts[i]) ? 1 : 0;
      }
      const std::vector<Pair> pairs = compare(lexer_of(given.extension), one_each(texts), {}, 0.5);
      EXPECT_EQ(pairs.size(), count);
      for (const Pair& pair : pairs) {
        EXPECT_EQ(pair.b, count + pair.a);
        EXPECT_GE(pair.similarity, edits.size() == 1 ? 0.75 : 0.65) << given.paths[pair.a % count];
      }
    }
    EXPECT_GE(changed, 3) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Own, Disguise,
    ::testing::Values(
        OwnSources{"Cpp",
                   ".cpp",
                   Disguiser::Family::cpp,
                   {"problems/pooks/generator.cpp", "problems/knights-move/generator.cpp",
                    "reference/knights-move/accepted/offsets.cpp",
                    "tests/diagnosis/fixtures/stats/faulty/empty_heap.cpp"}},
        OwnSources{"Python",
                   ".py",
                   Disguiser::Family::python,
                   {"grader/app/skeleton/generator.py", "tests/compatibility/replay.py",
                    "reference/knights-domination/accepted/columns.py",
                    "tests/diagnosis/fixtures/stats/faulty/crash_in_thread.py"}},
        OwnSources{
            "Java",
            ".java",
            Disguiser::Family::java,
            {"grader/tracers/GraderTracer.java", "reference/knights-move/accepted/Attacks.java",
             "tests/diagnosis/fixtures/stats/faulty/crash_in_thread.java"}}),
    [](const auto& test) { return test.param.name; });

TEST(Similarity, EveryLanguageHasASyntaxThatSeesPastComments) {
  for (const Language& language : load_config(shared_file("config.yaml"), "unused").languages) {
    const similarity::Syntax& syntax = lexer_of(language.extensions.at(0)).syntax();
    EXPECT_FALSE(syntax.line_comments.empty()) << language.id;
  }
  for (const char* name : {"jumps.go", "lookup.js", "product.rs"}) {
    const std::string source = own(std::string("reference/knights-move/accepted/") + name);
    Disguiser disguiser{Disguiser::Family::java, std::mt19937(1)};
    const std::string copy = replaced(disguiser.renamed(source), "\n", " // if (x) {\n\n");
    EXPECT_GE(alike(fs::path(name).extension(), {source, copy}), 0.9) << name;
  }
}

TEST(Similarity, SeesPastNamesAndCommentsInTheLaterLanguages) {
  for (const auto& [extension, comment] : std::map<std::string, std::string>{
           {".kt", "//"}, {".cs", "//"}, {".pas", "//"}, {".rb", "#"}, {".hs", "--"}}) {
    const std::string source = own("tests/verdicts/fixtures/acts" + extension);
    std::string copy = replaced(replaced(source, "kept", "rows"), "act ", "wish ");
    copy = replaced(copy, "\n", fmt::format(" {} if (x) {{\n\n", comment));
    if (extension == ".pas") copy = replaced(replaced(copy, "then", "THEN"), "if ", "If ");
    EXPECT_GE(alike(extension, {source, copy}), 0.9) << extension;
  }
}

TEST(Similarity, StarterCodeCountsForNothing) {
  const std::string starter = own("problems/pooks/generator.cpp");
  const std::vector texts{starter + own("reference/knights-move/accepted/bitboard.cpp"),
                          starter + own("reference/knights-domination/accepted/rows.cpp")};
  EXPECT_GT(alike(".cpp", texts), 0.7);
  EXPECT_LT(alike(".cpp", texts, {starter}), 0.2);
  EXPECT_GT(alike(".cpp", {texts[0], texts[0]}, {starter}), 0.9);
  EXPECT_EQ(alike(".cpp", {starter, starter}, {starter}), 0);
  for (const auto& passage : shared_passages(lexer_of(".cpp"), {texts[0]}, {texts[0]}, {starter})) {
    EXPECT_GT(passage.a.first, std::ranges::count(starter, '\n'));
  }
}

TEST(Similarity, WhatManyShareIsOneGroupAndComesAfterThePairs) {
  std::vector texts(30, own("reference/pooks/accepted/formula.cpp"));
  std::fill_n(texts.begin() + 18, 12, own("reference/pooks/wrong_answer/rooks.c"));
  texts[0] = texts[1] = own("reference/knights-move/accepted/offsets.cpp");
  const std::vector<Pair> pairs = compare(lexer_of(".cpp"), one_each(texts), {}, 0.5);
  ASSERT_EQ(pairs.size(), 1 + 15 + 11);
  EXPECT_EQ(pairs[0].b, 1);
  EXPECT_EQ(std::ranges::count(pairs, true, &Pair::is_common), 15 + 11);
  EXPECT_THAT(
      similarity::clusters_of(pairs),
      ::testing::ElementsAre(::testing::SizeIs(2), ::testing::SizeIs(16), ::testing::SizeIs(12)));
}

TEST(Similarity, AWholeClassWithOneProgramIsAGroupUnlessItWasGivenOrIsTiny) {
  const std::string text = own("reference/knights-move/accepted/offsets.cpp");
  const std::vector<Source> sources = one_each(std::vector(60, text));
  EXPECT_THAT(similarity::clusters_of(compare(lexer_of(".cpp"), sources, {}, 0.5)),
              ::testing::ElementsAre(::testing::SizeIs(60)));
  EXPECT_TRUE(compare(lexer_of(".cpp"), sources, {text}, 0.5).empty());
  const std::string tiny = "a, b = map(int, input().split())\nprint(a + b)\n";
  for (const std::size_t count : {2, 30})
    EXPECT_TRUE(compare(lexer_of(".py"), one_each(std::vector(count, tiny)), {}, 0.5).empty());
}

TEST(Similarity, NobodyIsPairedWithThemselvesNorEarlierWorkWithEarlierWork) {
  const std::string text = own("problems/pooks/generator.cpp");
  const std::vector<Pair> pairs = compare(
      lexer_of(".cpp"), {{{text}, 1}, {{text}, 1, true}, {{text}, 2, true}, {{text}, 1}}, {}, 0);
  ASSERT_EQ(pairs.size(), 1);
  EXPECT_EQ(std::pair(pairs[0].a, pairs[0].b), std::pair(0UL, 2UL));
  EXPECT_THAT(similarity::clusters_of({{5, 6}, {0, 2}, {2, 3}}),
              ::testing::ElementsAre(std::vector{5UL, 6UL}, std::vector{0UL, 2UL, 3UL}));
}

TEST(Similarity, ALargeClassStillShowsAWholeRing) {
  std::mt19937 random(7);
  std::vector<std::string> texts(similarity::most_sources_in_full + 20);
  for (std::string& text : texts) {
    for (int line = 0; line < 75; ++line) {
      text += fmt::format("print(a[{}] {} b)\n", random() % 100'000, "+-*%"[random() % 4]);
    }
  }
  std::fill_n(texts.begin() + 1, 59, texts[0]);
  const std::vector<Pair> pairs = compare(lexer_of(".py"), one_each(texts), {}, 0.9);
  EXPECT_EQ(pairs.size(), 60 * 59 / 2);
}

TEST(Similarity, PassagesFollowFunctionsThatWereMoved) {
  const std::string first = "def f(a):\n    for i in range(a):\n        print(i * i, a - 1)\n";
  const std::string second = "def g(b):\n    while b > 0 and b % 2:\n        b = b // 2 + 7\n";
  const auto passages = shared_passages(lexer_of(".py"), {first + second + "f(g(3))\n"},
                                        {"x = input()\n" + second, first + "g(f(x))\n"}, {});
  ASSERT_EQ(passages.size(), 2);
  EXPECT_EQ(std::tuple(passages[0].a.first, passages[0].b.file, passages[0].b.first),
            std::tuple(1, 1, 1));
  EXPECT_EQ(std::tuple(passages[1].a.first, passages[1].b.first, passages[1].b.last),
            std::tuple(4, 2, 4));
}

TEST(Similarity, AnyBytesWillDo) {
  std::mt19937 random(3);
  const std::string_view alphabet = "{}()[];:=\"'`\\/*#\n\t aif0.R\xff";
  for (const char* extension : {".c", ".py", ".js", ".rs", ".other"}) {
    std::vector<std::string> texts(40);
    for (std::string& text : texts) {
      text.resize(random() % 300);
      for (char& letter : text) letter = alphabet[random() % alphabet.size()];
    }
    for (const Pair& pair : compare(lexer_of(extension), one_each(texts), {texts[0]}, 0)) {
      EXPECT_TRUE(pair.similarity >= 0 && pair.similarity <= 1);
    }
    for (const std::string& text : texts) shared_passages(lexer_of(extension), {text}, {text}, {});
  }
}

TEST(Passages, ASourceThatRepeatsOneLineIsMatchedWhole) {
  std::string text;
  for (int line = 0; line < 20'000; ++line) text += "a += 1;\n";
  int next = 1;
  for (const auto& passage : shared_passages(lexer_of(".cpp"), {text}, {text}, {})) {
    EXPECT_EQ(passage.a.first, next);
    next = passage.a.last + 1;
  }
  EXPECT_EQ(next, 20'001);
}

}  // namespace
}  // namespace grader::testing
