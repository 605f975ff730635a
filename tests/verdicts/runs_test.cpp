// Ways to run that other judges have misjudged.

#include "base/unicode.hpp"
#include "student.hpp"

namespace grader::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string verdict_on(std::string_view body, std::string_view above = "", const Task& task = {}) {
  return told(Student(task).hand_in("a.c", c_doing(body, above)));
}

TEST(Runs, FillingAHugeGlobalArrayIsLackOfMemoryNotASignal) {
  EXPECT_EQ(verdict_on("for (int i = 0; i < 200000000; ++i) a[i] = i;",
                       "volatile int a[200000000];", {.memory_limit = "64 MiB"}),
            "MLE: needed more than 64 MiB of memory");
}

TEST(Runs, AnArrayCountsOnlyAsFarAsItIsUsed) {
  EXPECT_EQ(verdict_on("a[5] = 1;", "volatile char a[300000000];", {.memory_limit = "64 MiB"}),
            "AC");
}

TEST(Runs, AnArrayThatNoMachineHoldsIsLackOfMemory) {
  const Student student;
  // The large model lets it link wherever the linker puts the array.
  student.configure(
      R"(languages: {c: {compile: "/usr/bin/gcc -mcmodel=large -fno-pie -no-pie -o program {sources}"}})");
  EXPECT_THAT(told(student.hand_in("a.c", c_doing("a[5] = 1;", "volatile char a[1L << 42];"))),
              StartsWith("MLE"));
}

TEST(Runs, EndlessRecursionIsLackOfMemory) {
  EXPECT_THAT(verdict_on("f(0);", "int f(int n) { volatile int m = f(n + 1); return m; }",
                         {.memory_limit = "32 MiB"}),
              StartsWith("MLE"));
}

TEST(Runs, ExitCode137AfterTheRightOutputIsARuntimeErrorNotAMemoryKill) {
  EXPECT_EQ(verdict_on("puts(\"right\"); return 137;"), "RTE: exit code 137");
}

TEST(Runs, AFailedAssertionIsQuoted) {
  EXPECT_EQ(verdict_on("assert(1 + 1 == 3);", "#include <assert.h>"),
            "RTE: aborted: Assertion `1 + 1 == 3' failed");
}

TEST(Runs, TooManyThreadsAreNamed) {
  EXPECT_EQ(verdict_on("pthread_t t; for (int i = 0; i < 100; ++i) pthread_create(&t, 0, rest, 0);",
                       "#include <pthread.h>\n#include <unistd.h>\n"
                       "void* rest(void* p) { sleep(60); return p; }"),
            "RTE: needed more than 64 threads at once");
}

TEST(Runs, TryingInputTxtFirstDoesNoHarm) {
  EXPECT_EQ(verdict_on(R"(if (fopen("input.txt", "r") || fopen("output.txt", "w")) return 1;)"),
            "AC");
}

TEST(Runs, OneByteOverTheOutputLimitIsTooMuch) {
  const Student student;
  student.configure("limits: {output: 1 KiB}");
  EXPECT_EQ(told(student.hand_in("a.c", c_doing("printf(\"%1018s\", \"\");"))), "AC");
  EXPECT_EQ(told(student.hand_in("a.c", c_doing("printf(\"%1019s\", \"\");"))),
            "OLE: printed more than 1 KiB");
}

TEST(Runs, FiftyMegabytesOnStandardErrorDoNoHarm) {
  EXPECT_EQ(verdict_on("for (int i = 0; i < 50; ++i) fwrite(junk, 1, sizeof junk, stderr);",
                       "char junk[1000000];"),
            "AC");
}

TEST(Runs, ALargeInputCostsNoMemoryWhetherItIsReadOrNot) {
  const Student student;
  const fs::path input = student.write("large.in", std::string(10 * mib, '7') + "\n");
  for (const char* body : {"", "char b[4096]; while (fread(b, 1, sizeof b, stdin)) {}"}) {
    const nlohmann::json test =
        student
            .run({"run", "task", student.write("a.c", c_doing(body)), "--input", input, "--json"})
            .json()["tests"][0];
    EXPECT_EQ(test["output"], "right\n");
    EXPECT_LT(test["memory_kib"], 4096);
  }
}

TEST(Runs, NanIsNotWithinAnyTolerance) {
  const Student student(
      {.answer = "1.5\n", .checker = "{name: tokens, flags: float_tolerance 1e-6}"});
  EXPECT_EQ(told(student.hand_in("a.py", "print(1.5000001)")), "AC");
  EXPECT_THAT(told(student.hand_in("a.py", "print('nan')")), StartsWith("WA"));
}

TEST(Runs, JavaStartsOnAHostWithManyCores) {
  if (!should_test("java")) GTEST_SKIP() << "Java is not installed";
  // The JVM sizes its pools of threads by this number, so it must not be the host's.
  EXPECT_EQ(told(Student({.answer = "2\n"})
                     .hand_in("A.java",
                              "class A { public static void main(String[] a) { System.out.println("
                              "Runtime.getRuntime().availableProcessors()); } }")),
            "AC");
}

TEST(Runs, PythonLendsASolutionNoModuleThatItDidNotImport) {
  EXPECT_THAT(told(Student().hand_in("a.py", "print(sys.argv)")), HasSubstr("NameError"));
}

TEST(Runs, AMultiplierLengthensOneLanguagesLimit) {
  const Student student({.time_limit = "100 ms"});
  student.configure("languages: {python3: {time_multiplier: 2.5}}");
  EXPECT_EQ(told(student.hand_in("a.py", "while True: pass")),
            "TLE: used more than 250 ms of CPU time");
  EXPECT_EQ(told(student.hand_in("a.c", c_doing("for (;;) {}"))),
            "TLE: used more than 100 ms of CPU time");
}

TEST(Runs, WhatAProgramOrCompilerPrintsArrivesHarmless) {
  const Student student;
  student.write("a.py", R"(import os
os.write(1, b"\x1b[2J\xff\0")
raise ValueError("\x1b]0;title\x07" + "é" * 3000))");
  student.write("a.c", "#error \"\\x\" \xc2\x9b\nasm(\".error \\\"\\\\033[2J\\\"\");");
  for (const char* command : {"run", "submit"}) {
    for (const char* file : {"a.py", "a.c"}) {
      const Finished text = student.run({command, "task", file});
      EXPECT_EQ(text.status, 1);
      EXPECT_EQ(harmless(text.out), text.out);
      const std::string result = told(student.run({command, "task", file, "--json"}).json());
      EXPECT_EQ(harmless(result), result);
      EXPECT_THAT(result, Not(HasSubstr("\\xc3")));
    }
  }
}

}  // namespace
}  // namespace grader::testing
