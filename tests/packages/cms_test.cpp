#include "packages.hpp"

namespace grader::testing {
namespace {

Files italian_task(const std::string& keys) {
  Files files{{"task.yaml",
               "name: twice\ntitle: Twice\ntime_limit: 1\nmemory_limit: 256\nn_input: 3\n" + keys},
              {"gen/GEN", "# a remark\n# ST: 30\n1\n#ST: 70\n2 # why\n#COPY: x\n"}};
  for (int n = 0; n < 3; ++n) {
    files[fmt::format("input/input{}.txt", n)] = fmt::format("{}\n", n + 1);
    files[fmt::format("output/output{}.txt", n)] = fmt::format("{} Yes\n", 2 * n + 2);
  }
  return files;
}

constexpr const char* standard_streams = "infile: ''\noutfile:\n";
constexpr const char* halving_checker =
    "import sys\nanswer, output = (open(name, 'rb').read().split() for name in sys.argv[2:4])\n"
    "print(1 if answer == output else 0.5 if output[:1] == answer[:1] else 0)\n"
    "print('translate:partial', file=sys.stderr)\n";

TEST(ItalyYaml, UsesFilesByDefaultAndComparesLineByLine) {
  const Importer grader;
  grader.import(italian_task(""));
  const auto writing = [](const std::string& values) {
    return "n = int(open('input.txt').read())\nprint(" + values + ", file=open('output.txt', 'w'))";
  };
  EXPECT_EQ(grader.result_of(writing("2 * n, ' Yes \\n'")), "AC 100");
  EXPECT_EQ(grader.result_of(writing("min(2 * n, 4), 'Yes'")), "WA 30");
  EXPECT_EQ(grader.result_of(writing("2 * n, 'yes'")), "WA 0");
  EXPECT_EQ(grader.submit_python(writing("2 * n, '\\nYes'"))["tests"][0]["message"],
            "line 1: expected \"Yes\", but found the end of the line");
}

TEST(ItalyYaml, FollowsItsCheckerGraderAndScoreType) {
  const Importer grader;
  const Files more{{"check/checker", "\177ELF"},
                   {"check/checker.py", halving_checker},
                   {"sol/grader.py", "import twice\nprint(twice.f(int(input())))"}};
  const std::string half = "def f(n): return f'{2 * n} Yes' if n == 1 else 2 * n";
  grader.import(italian_task(standard_streams) + more);
  EXPECT_EQ(grader.result_of(half), "WA 65");
  for (const char* format : {"2025-09", "legacy"}) {
    ASSERT_EQ(grader.run({"export", "task", "copy.zip", "--format", format}).status, 0);
    ASSERT_EQ(grader.run({"import", "copy.zip", "--replace"}).status, 0);
    EXPECT_EQ(grader.submit("copy", grader.write("twice.py", half))["score"], 65) << format;
  }
  grader.import(
      italian_task(std::string(standard_streams) +
                   "score_type: GroupMul\nscore_type_parameters: [[20, '000'], [80, '00[12]']]") +
          more,
      {"--replace"});
  EXPECT_EQ(grader.result_of(half), "WA 40");
}

TEST(ItalyYaml, RefusesWhatItCannotFollow) {
  const Importer grader;
  EXPECT_THAT(grader.try_import(italian_task("") + Files{{"check/checker", "\177ELF"}}).err,
              HasSubstr("put its source beside it"));
  EXPECT_THAT(
      grader.try_import(italian_task("score_type: GroupThreshold\nscore_type_parameters: []")).err,
      HasSubstr("GroupThreshold"));
  EXPECT_THAT(grader.try_import(italian_task("") + Files{{"gen/GEN", "1\n2\n3\n4\n"}}).err,
              HasSubstr("input3.txt is missing"));
}

TEST(ItalyYaml, RefusesPatternsWhoseCostCouldDoubleWithEachSign) {
  const Importer grader;
  const auto with_pattern = [&](const char* pattern) {
    return grader.try_import(italian_task(
        fmt::format("score_type: GroupMin\nscore_type_parameters: [[100, '{}']]", pattern)));
  };
  for (const char* pattern : {"0+++", "(0+)+", "(^|$)0", "0)(0", "([)]$)"})
    EXPECT_THAT(with_pattern(pattern).err, HasSubstr("pattern is not supported")) << pattern;
  EXPECT_EQ(with_pattern(R"(^0+$|(00)?[^3-9]$|\d.*)").status, 0);

  std::string yaml = "n_input: 10000\nscore_type: GroupMin\nscore_type_parameters: [&a [1, 0.*]";
  for (int i = 0; i < 100; ++i) yaml += ", *a";
  Files task = italian_task("");
  task["task.yaml"] = yaml + "]\ntime_limit: 1\nmemory_limit: 64\n";
  EXPECT_THAT(Importer().try_import(task).err, HasSubstr("subtasks times tests"));
}

TEST(ItalyYaml, DropsAndShowsNoTestInSilence) {
  const Importer grader;
  const auto with_gen = [&](const char* gen) {
    return grader.try_import(italian_task("") + Files{{"gen/GEN", gen}}).err;
  };
  EXPECT_THAT(with_gen("# ST: 30\n1\n# ST: 70\n2\n"), HasSubstr("is 3, but gen/GEN lists 2"));
  EXPECT_THAT(with_gen("# ST: 30\n1\n2 # ST: 70\n3\n"), HasSubstr("a line of its own"));

  const std::string stated = "score_type: GroupMin\nscore_type_parameters: ";
  EXPECT_EQ(grader.try_import(italian_task(stated + "[[0, 0], [100, 3]]")).status, 2);
  EXPECT_THAT(grader.import(italian_task(stated + "[[40, 1], [60, 1]]"))["notes"].dump(),
              HasSubstr("1 input, such as input/input2.txt"));
}

TEST(Tps, ATestCountsInEachOfItsSubtasks) {
  const Importer grader;
  const nlohmann::json imported = grader.import(
      {{"problem.json",
        R"({"code": "twice", "name": "Twice", "time_limit": 1.0, "memory_limit": 268435456,
          "task_type": "Communication", "task_type_params": "{\"task_type_parameters_Communication_num_processes\": 1}"})"},
       {"graders/manager.py",
        "import sys\nn = input()\nprint(n, file=open(sys.argv[2], 'w'), flush=True)\n"
        "print(int(open(sys.argv[1], 'rb').readline().strip() == b'%d' % (2 * int(n))))"},
       {"graders/stub.py", "import twice\nprint(twice.f(int(input())))"},
       {"tests/a.in", "1\n"},
       {"tests/b.in", "2\n"},
       {"tests/c.in", "3\n"},
       {"subtasks/1.json", R"({"score": 10, "testcases": ["a"]})"},
       {"subtasks/2.json", R"({"score": 30, "testcases": ["b"]})"},
       {"subtasks/3.json", R"({"score": 60, "testcases": ["a", "c"]})"},
       {"solutions/model_solution/a.py", "def f(n): return 2 * n"}});
  EXPECT_EQ(imported["format"], "CMS TPS");
  grader.expect_verified(1);
  EXPECT_EQ(grader.result_of("def f(n): return 2 * n * (n > 1)"), "WA 30");
}

}  // namespace
}  // namespace grader::testing
