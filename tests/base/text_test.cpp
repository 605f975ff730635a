#include "base/text.hpp"

#include <random>

#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

using namespace std::string_literals;

TEST(Text, SplitKeepsEmptyPieces) {
  EXPECT_THAT(split("a,,b,", ','), ::testing::ElementsAre("a", "", "b", ""));
}

TEST(Text, SuggestsOnlyNamesThatAreNear) {
  const std::vector<std::string> names{"knights-move", "knights-domination", "pooks"};
  EXPECT_EQ(suggestion("pook", names), " (did you mean \"pooks\"?)");
  EXPECT_EQ(suggestion("domination", names), " (did you mean \"knights-domination\"?)");
  EXPECT_EQ(suggestion("sudoku", names), "");
}

TEST(Text, APlainNameCannotLeaveItsFolderOrPassForAFlag) {
  EXPECT_TRUE(is_plain_name("n-0011.a_b"));
  for (const char* name : {"", "..", "a/b", "-x", "a b"}) EXPECT_FALSE(is_plain_name(name)) << name;
}

TEST(Unicode, EscapeSequencesAndStrayBytesAreSpelledOut) {
  EXPECT_EQ(harmless("\x1b[2Jé\xff\r\n\xc2\x9b\r"), "\\x1b[2Jé\\xff\n\\u009b\\x0d");
}

TEST(Unicode, AnyBytesBecomeValidTextOnce) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(random() % 12, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    const std::string text = harmless(bytes);
    ASSERT_TRUE(is_utf8(text));
    ASSERT_EQ(harmless(text), text);
  }
}

TEST(Unicode, APreviewIsCutBetweenCharacters) {
  EXPECT_EQ(preview("ab騎士", 4), "ab…");
  EXPECT_EQ(preview("ab騎士", 5), "ab騎…");
  EXPECT_EQ(preview("ab騎士", 8), "ab騎士");
}

TEST(Unicode, DecodesFilesAsEditorsSaveThem) {
  for (const std::string& saved :
       {"\xEF\xBB\xBF"s + "café\r\n", "\xFF\xFE"s + "c\0a\0f\0\xE9\0\r\0\n\0"s,
        "\0c\0a\0f\0\xE9\0\n"s, "café\r"s}) {
    EXPECT_EQ(decode_text(saved), "café\n");
  }
  EXPECT_EQ(decode_text("// r\xE9sultat tr\xE8s \xE9lev\xE9\n"), "// résultat très élevé\n");
}

TEST(Unicode, OneAccentThatRecursIsStillWestern) {
  std::string list;
  for (int i = 0; i < 30; ++i) list += "Nr" + std::to_string(i) + ";Zo\xEB\n";
  EXPECT_THAT(decode_text(list).value_or(""), ::testing::EndsWith("Zoë\n"));
}

TEST(Unicode, BinaryFilesAreNotText) {
  EXPECT_EQ(decode_text("\x7F"s + "ELF\2\1\1\0\0\0\0\0\0\0\0\0\3\0>\0"s), std::nullopt);
}

}  // namespace
}  // namespace grader
