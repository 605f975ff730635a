#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "catalog/config.hpp"
#include "catalog/language_files.hpp"
#include "catalog/program_files.hpp"
#include "support/process.hpp"
#include "support/refusal.hpp"

namespace grader {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Languages : public ::testing::Test {
 protected:
  Languages() { fs::copy(shared_file("languages"), folder.path()); }

  void add_file(const std::string& id, const std::string& yaml) {
    write_file(folder / (id + ".yaml"), yaml);
  }

  Config with(const std::string& overrides) {
    return {.languages = load_languages(folder.path(), Yaml::parse(overrides, "mine.yaml"))};
  }

  std::string refusal(const std::string& overrides) {
    return testing::refusal_of([&] { with(overrides); });
  }

  static std::vector<std::string> ids_of(const Config& config, std::size_t most = 100) {
    std::vector<std::string> ids;
    for (const Language& language : config.languages) {
      if (ids.size() < most) ids.push_back(language.id);
    }
    return ids;
  }

  TempFolder folder;
};

TEST_F(Languages, KeepTheirOrder) {
  EXPECT_THAT(
      ids_of(with("pypy3: {time_multiplier: 2}\nc: {name: C}"), 9),
      ElementsAre("c", "cpp", "cpp17", "python3", "pypy3", "java", "rust", "go", "javascript"));
}

TEST_F(Languages, OneFileAddsOne) {
  add_file("cpp23", "extends: cpp\norder: 15\nname: C++23\nvariables: {standard: gnu++23}");
  const Config config = with("");
  EXPECT_THAT(ids_of(config, 3), ElementsAre("c", "cpp23", "cpp"));
  EXPECT_THAT(config.language("cpp23").compile, Contains("-std=gnu++23"));
  EXPECT_TRUE(config.language("cpp23").is_header("grid.HPP"));
}

TEST_F(Languages, AnOverrideDoesNotReachThoseThatExtendIt) {
  const Config config = with("c: off\ncpp: {prefix: /opt/gcc, time_multiplier: 2}");
  EXPECT_EQ(config.language("cpp").compile.front(), "/opt/gcc/bin/g++");
  EXPECT_EQ(config.language("cpp17").compile.front(), "/usr/bin/g++");
  EXPECT_EQ(config.language("cpp17").time_multiplier, 1);
}

TEST_F(Languages, OneFromTheConfigComesLastWithRulesThatSuitMost) {
  const Config config = with(
      "a: {extends: cpp, name: A}\n"
      "perl: {name: Perl, extensions: .pl, version: /bin/perl -v, run: '/bin/perl {main}'}");
  EXPECT_EQ(ids_of(config).back(), "perl");
  EXPECT_THAT(config.language("perl").sources.imports, Contains("require"));
  EXPECT_EQ(config.language("a").compile, config.language("cpp").compile);
}

TEST_F(Languages, OneFromTheConfigTakesAnExtensionOnceTheBundledOneIsOff) {
  const std::string jruby =
      "jruby: {name: JRuby, extensions: .rb, version: /bin/jruby -v, run: '/bin/jruby {main}'}\n";
  const auto language_of_rb = [](const Config& config) {
    return make_program(config, "a.rb", {{"a.rb", "p 1"}}, "", kib).language;
  };
  EXPECT_EQ(language_of_rb(with(jruby)), "ruby");
  EXPECT_EQ(language_of_rb(with(jruby + "ruby: off")), "jruby");
}

TEST_F(Languages, AProfileChangesOnlyItsOwnKeys) {
  const Config config =
      with("c: {prefix: /opt, profiles: {mine: {compile: '{prefix}/cc -g {sources}'}}}");
  const Language& plain = config.language("c");
  EXPECT_THAT(plain.in_profile("mine").compile, ElementsAre("/opt/cc", "-g", "{sources}"));
  EXPECT_EQ(plain.in_profile("mine").run, plain.run);
  EXPECT_THAT(plain.in_profile("").compile, Contains("-O2"));
  EXPECT_EQ(plain.find_profile("yours"), nullptr);
}

TEST_F(Languages, EveryBundledProfileCanBeReadAndIsReadOnce) {
  const Config config = with("");
  for (const Language& language : config.languages) {
    if (!language.profiles) continue;
    for (const Language& profile : language.profiles())
      EXPECT_EQ(&language.in_profile(profile.profile), &profile);
  }
  EXPECT_THAT(config.language("cpp17").in_profile("checked").compile, Contains("-std=gnu++17"));
}

TEST_F(Languages, AWholeCopyOfTheFirstReleasesConfigLoads) {
  const Config config =
      load_config(testing::source_path("tests/catalog/fixtures/config-0.1.yaml"), folder.path());
  EXPECT_EQ(ids_of(config), ids_of(with("")));
  EXPECT_THAT(config.language("cpp17").compile, Contains("-std=gnu++17"));
  EXPECT_EQ(config.language("pypy3").run.front(), "/usr/bin/pypy3");
  EXPECT_EQ(config.language("java").main_class, "Main");
}

TEST_F(Languages, AMistakeIsNamedWithItsFileAndLine) {
  EXPECT_THAT(refusal("a: {extends: pyton3}"), HasSubstr("did you mean \"python3\""));
  EXPECT_THAT(refusal("\nperl: {name: Perl}"), HasSubstr("mine.yaml:2: perl: \"extensions\" is"));
  EXPECT_THAT(refusal("c: {compile_errors: {host: (}}"), HasSubstr("not a regular expression"));
  EXPECT_THAT(refusal("c: {profiles: {a: {name: A}}}"), HasSubstr("unknown key \"name\""));
  EXPECT_THAT(refusal("c: {profiles: {a: {run: a}}}"), HasSubstr("give the whole path"));
  EXPECT_THAT(refusal("c: {order: 1}"), HasSubstr("only a language's file"));
  add_file("a", "extends: b");
  add_file("b", "name: B\nextends: a");
  EXPECT_THAT(refusal(""), HasSubstr("b.yaml:2: extends: \"a\" leads back to this file"));
}

}  // namespace
}  // namespace grader
