// Precompiled headers: which suit a source, how they are kept, and that they change no meaning.

#include <algorithm>
#include <random>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/build/includes.hpp"
#include "judge/judge.hpp"
#include "student.hpp"

namespace grader::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Until the process in the background has ended, and has left that many.
bool wait_for_sets(const Student& student, int count) {
  const fs::path headers = student.data() / "headers";
  return eventually(
      [&] {
        return !fs::exists(headers / "cpp.attempt") &&
               std::distance(fs::directory_iterator(headers), {}) == count;
      },
      std::chrono::minutes(8));
}

std::string headers_in(const fs::path& set) {
  std::vector<std::string> words = words_of(read_file(set / "standard.h"));
  std::erase_if(words, [](const std::string& word) { return word.starts_with('#'); });
  return join(words, "");
}

TEST(Header, SuitsASourceOnlyIfNothingAboveCouldChangeIt) {
  const Student student;
  const Config config = load_config(student.folder() / "config.yaml", student.data());
  const auto suited = [&](const std::string& top) {
    const HeaderSet set = precompilable_headers(top + "\nint main() {}", config.language("cpp"));
    return join(std::vector(set.begin(), set.end()), " ");
  };
  const std::string all = "#include <bits/stdc++.h>";
  EXPECT_EQ(suited(all), "bits/stdc++.h");
  EXPECT_EQ(suited("\n // a\n/* b\n * \\o/ */ # include\"bits/stdc++.h\" // all"), "bits/stdc++.h");
  EXPECT_EQ(suited("#include <map>\n" + all), "bits/stdc++.h map");
  EXPECT_EQ(suited("#include<set>/* a */\r\n#include <cstdio> // b\r\n\r\n#include <map>"),
            "map set");
  EXPECT_EQ(suited("#include <cstdio>"), "");
  for (const std::string between :
       {"#define _GLIBCXX_DEBUG\n", "#pragma GCC optimize(\"O3\")\n", "#if 0\n", "// ",
        "// goes on \\\n", "/* ", "/* ends *\\\n/ int x; /**/", "int x;\n", "// a\r#define A\n",
        "#include <math.h>\n", "#include \"own.h\"\n", "#include \"set\"\n",
        "#include_next <set>\n", "#include <cstdio> ", "#include <cstdio> /*\n*/ ",
        "#include <cstdio> \\\n"}) {
    EXPECT_EQ(suited(between + all), "") << between;
    EXPECT_EQ(suited("#include <map>\n" + between + "#include <vector>"), "map") << between;
  }
}

TEST(Header, SuitsAProgramOnlyIfItSuitsEachSource) {
  const Student student;
  const Config config = load_config(student.folder() / "config.yaml", student.data());
  Layout layout{.files = {{"a.cpp", "#include <map>\n#include <set>\n"},
                          {"b.cpp", "#include <set>\n#include <list>\n"},
                          {"c.hpp", ""}},
                .sources = {"a.cpp", "b.cpp"}};
  EXPECT_EQ(precompilable_headers(layout, config.language("cpp")), HeaderSet{"set"});
  layout.files.push_back({"set", ""});
  EXPECT_EQ(precompilable_headers(layout, config.language("cpp")), HeaderSet{});
}

TEST(Header, IsBuiltInTheBackgroundAndChangesNoMeaning) {
  // A small header keeps this quick. -H has the compiler mark a precompiled one with "!".
  const Student student;
  student.configure(R"(header_cache: 1 GiB
languages: {cpp: {precompiled_header: cassert, standard_headers: off,
      compile: "/usr/bin/g++ -H -O2 {linker} -o program {sources}"}})");
  const auto hand_in = [&](const std::string& above, std::string_view body, bool precompiled) {
    const nlohmann::json report = student.hand_in("a.cpp", above + c_doing(body));
    EXPECT_EQ(report["compile"].value("log", "").starts_with("! "), precompiled) << above;
    return told(report);
  };
  const std::string include = "#include <cassert>\n";
  EXPECT_EQ(hand_in(include, "", false), "AC");
  const fs::path headers = student.data() / "headers";
  ASSERT_TRUE(wait_for_sets(student, 1));

  EXPECT_THAT(hand_in(include, "assert(false);", true), StartsWith("RTE"));
  EXPECT_EQ(hand_in(include + "#define NDEBUG\n" + include, "assert(false);", true), "AC");
  EXPECT_EQ(hand_in("#define NDEBUG\n" + include, "assert(false);", false), "AC");
  EXPECT_EQ(hand_in("#pragma GCC optimize(\"O3\")\n" + include, "", false), "AC");
  EXPECT_THAT(hand_in("", "assert(true);", false), StartsWith("CE"));

  const fs::path compiled = fs::directory_iterator(headers)->path() / "cassert.gch";
  for (const int harm : {0, 1, 2}) {
    std::string bytes = read_file(compiled);
    bytes.at(bytes.size() / 2) ^= 1;
    write_file(compiled, harm == 0 ? bytes : bytes.substr(0, harm == 1 ? bytes.size() / 8 : 0));
    EXPECT_EQ(hand_in(include, fmt::format("assert({} >= 0);", harm), false), "AC");
    ASSERT_TRUE(wait_for_sets(student, 1));
  }
  EXPECT_EQ(hand_in(include, "assert(true);", true), "AC");
}

/// It specializes a template that <string> uses, which GCC by itself instantiates only at the end.
constexpr std::string_view late_specialization =
    "template <> constexpr char32_t* std::addressof(char32_t& c) noexcept { return &c; }\n";

/// The verdict, and then "!" if the compiler, with -H, said that it read the precompiled <string>.
std::string verdict_with_string(const Student& student, std::string_view below) {
  const nlohmann::json report =
      student.hand_in("a.cpp", fmt::format("#include <string>\n{}{}", below, c_doing("")));
  return report.value("verdict", "") +
         (report["compile"].value("log", "").starts_with("! ") ? "!" : "");
}

TEST(Header, ASourceThatSpecializesWhatWasInstantiatedEarlyIsBuiltWithout) {
  const Student student;
  student.configure(R"(languages: {cpp: {precompiled_header: string, standard_headers: off,
      compile: "/usr/bin/g++ -H -std=gnu++20 -o program {sources}"}})");
  ASSERT_EQ(student.run({"precompile", "cpp"}).status, 0);
  EXPECT_EQ(verdict_with_string(student, "auto text = std::to_string(1);\n"), "AC!");
  // Only GCC 12 is made to instantiate early.
  EXPECT_EQ(verdict_with_string(student, late_specialization), __GNUC__ == 12 ? "AC" : "AC!");
  EXPECT_EQ(verdict_with_string(student, "int wrong = \"\";\n"), "CE!");
}

TEST(Header, ACompilerThatTakesNoPluginsStillGetsOne) {
  const Student student;
  student.configure(R"(languages: {cpp: {precompiled_header: string, standard_headers: off,
      compile: [/bin/sh, -c, 'case "$*" in *-fplugin*) exit 1;; esac; g++ -H -std=gnu++20 "$@"', sh,
                -o, program, "{sources}"]}})");
  ASSERT_EQ(student.run({"precompile", "cpp"}).status, 0);
  EXPECT_EQ(verdict_with_string(student, late_specialization), "AC!");
}

TEST(Header, TheStandardOneGivesTheSameProgramAsWithout) {
  const Student student;
  const std::string source = read_file(source_path("reference/knights-move/accepted/offsets.cpp"));
  const auto built = [&](const std::string& above = "") {
    remove_tree(student.data() / "builds");
    student.run({"run", "task", student.write("a.cpp", above + source)});
    return read_file(fs::directory_iterator(student.data() / "builds")->path() / "files/program");
  };
  student.configure("languages: {cpp17: {precompiled_header: off}, cpp: off}");
  const std::string plain = built();
  student.configure("{header_cache: 1 GiB, diagnosis_time: 0 s, languages: {cpp: off}}");
  EXPECT_EQ(student.run({"precompile", "--headers", "bits/stdc++.h"}).out,
            "cpp17: bits/stdc++.h is precompiled\n");
  EXPECT_TRUE(built() == plain);
  EXPECT_TRUE(built("#include <cstdio>\n") == plain);
}

TEST(Header, ASourceGetsItsOwnSetAndUntilThenTheLargestWithinIt) {
  const Student student;
  student.configure(R"(header_cache: 1 GiB
languages: {cpp: {standard_headers: {common: [limits]},
    compile: "/usr/bin/g++ -Werror=invalid-pch {linker} -o program {sources}"}})");
  const std::string both = "#include <numeric>\n#include <cstdio>\n#include <limits>\n";
  EXPECT_EQ(told(student.hand_in("a.cpp", both + c_doing(""))), "AC");
  ASSERT_TRUE(wait_for_sets(student, 2));

  const Config config = load_config(student.folder() / "config.yaml", student.data());
  Judge judge(config);
  const Language& cpp = config.language("cpp");
  const auto found = [&](const HeaderSet& headers) -> std::string {
    const auto set = judge.builder.headers().find(cpp, judge.toolchains.of(cpp), headers);
    return set ? headers_in(set->folder) + (set->is_complete ? "" : "…") : "";
  };
  EXPECT_EQ(found({"limits", "numeric"}), "<limits><numeric>");
  EXPECT_EQ(found({"limits", "map", "numeric"}), "<limits><numeric>…");
  EXPECT_EQ(found({"limits", "map"}), "<limits>…");
  EXPECT_EQ(found({"numeric"}), "");
}

TEST(Header, TheSetsStayWithinTheirSize) {
  const Student student;
  student.configure("header_cache: 1 MiB");
  for (const char* header : {"limits", "numeric"}) {
    EXPECT_EQ(student.run({"precompile", "cpp", "--headers", header}).status, 0);
  }
  ASSERT_TRUE(wait_for_sets(student, 1));
  const fs::path kept = fs::directory_iterator(student.data() / "headers")->path();
  EXPECT_EQ(headers_in(kept), "<numeric>");

  const Finished refused = student.run({"precompile", "cpp", "--headers", "map,../own.h"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("../own.h is not among"));
}

TEST(Header, RandomSourcesBuildAndBehaveTheSameWithAndWithoutSets) {
  const std::vector<std::pair<std::string, std::string>> uses{
      {"vector", "std::vector<int> v(3, 7); printf(\"%d\\n\", v[2]);"},
      {"set", "std::set<int> s{4, 2}; printf(\"%d\\n\", *s.begin());"},
      {"numeric", "printf(\"%d\\n\", std::gcd(12, 18));"},
      {"cmath", "printf(\"%g\\n\", (double)std::abs(-2.5));"}};
  const std::vector<std::string> others{"#include <cassert>\n", "#include <stdlib.h>\n",
                                        "#define _GLIBCXX_DEBUG\n", "#define NDEBUG\n",
                                        "#include <math.h>\n"};
  const Student plain;
  const Student quick;
  for (const char* set : {"vector", "numeric", "cmath,set,vector"}) {
    ASSERT_EQ(quick.run({"precompile", "cpp", "--headers", set}).status, 0);
  }
  const auto outcome = [](const Student& student, const std::string& source) {
    const std::string out =
        student.run({"run", "task", student.write("a.cpp", source), "--json"}).out;
    const auto trial = nlohmann::json::parse(out).flatten();
    std::string printed;
    for (const auto& [path, value] : trial.items()) {
      if (path.ends_with("/verdict") || path.ends_with("/output")) printed += value.dump();
    }
    return printed;
  };
  std::mt19937 random(20);
  std::set<bool> compiled;
  for (int round = 0; round < 8; ++round) {
    std::vector<std::string> top{"#include <stdio.h>\n", others[random() % others.size()]};
    // A set with one header too many would let a source use what it does not include.
    const std::size_t forgotten = round % 3 == 0 ? random() % 3 : uses.size();
    std::string body = "#ifdef _GLIBCXX_DEBUG_VECTOR\nputs(\"debug\");\n#endif\n";
    for (std::size_t i = 0; i < uses.size(); ++i) {
      if (i != forgotten && random() % 4 == 0) continue;
      if (i != forgotten) top.push_back("#include <" + uses[i].first + ">\n");
      body += uses[i].second + "\n";
    }
    std::ranges::shuffle(top, random);
    const std::string source = join(top, "") + "int main() {\n" + body + "}\n";
    const std::string expected = outcome(plain, source);
    EXPECT_EQ(outcome(quick, source), expected) << source;
    compiled.insert(expected.find("\"CE\"") == std::string::npos);
  }
  EXPECT_EQ(compiled.size(), 2);
}

}  // namespace
}  // namespace grader::testing
