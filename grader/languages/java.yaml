order: 60
name: Java
extensions: [.java]
package: default-jdk-headless
startup: 300 ms
version: "{prefix}/bin/javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -version"
compile: "{prefix}/bin/javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1
  -J-Xss64m -J-Xmx{heap_mib}m {compiler_cache} -encoding UTF-8 -proc:none -Xmaxerrs 5
  -XDstringConcat=inline -d . {sources}"
# The compiler's own classes, as the JVM has them after parsing and verifying them.
compiler_cache:
  make: "{prefix}/bin/javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1
    -J-Xmx{heap_mib}m -J-XX:ArchiveClassesAtExit=javac.jsa -encoding UTF-8 -proc:none
    -XDstringConcat=inline -d .tmp .tmp/sample.java"
  # Most builds end before compiling javac's own methods would pay.
  flags: -J-XX:SharedArchiveFile={cache}/javac.jsa -J-Xlog:disable -J-XX:CompileThresholdScaling=4
  sample: |
    import java.io.*;
    import java.util.*;
    class Sample implements Comparable<Sample> {
      enum Kind { ODD, EVEN }
      static final int LIMIT = 1 << 20;
      long[][] table = new long[2][LIMIT];
      @Override public int compareTo(Sample other) { return Long.compare(table[0][0], 1L); }
      public static void main(String[] arguments) throws IOException {
        Map<String, List<Integer>> seen = new HashMap<>();
        try (var in = new BufferedReader(new InputStreamReader(System.in))) {
          for (String word : in.readLine().split(" ")) {
            seen.computeIfAbsent(word, key -> new ArrayList<>()).add(word.isEmpty() ? 0 : 1);
          }
        } catch (RuntimeException error) { throw error; }
        new Thread(new Runnable() { public void run() { assert seen != null; } }).start();
        switch (Kind.values()[(int) Math.sqrt(seen.size())]) { case ODD: break; default: return; }
        seen.values().stream().map(List::size).forEach(n -> System.out.printf("%d" + n, n * 0.5));
      }
    }
entry: class
main_class: Main
# A heap that starts small is collected before garbage can pass the memory limit.
run: "{prefix}/bin/java -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisableAttachMechanism
  -XX:ActiveProcessorCount=2 -Xms16m -Xmn8m -Xmx{memory_mib}m -Xss{stack_kib}k
  -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -cp . {main}"
environment: LC_ALL=C.UTF-8
readable: [/etc/java*]
exception: "^(Exception in thread \"[^\"]*\"|Caused by:) (.*)$"
out_of_memory: [OutOfMemoryError]
sources:
  comments: '//.*|/\*([^*]|[[:space:]]|\*+([^*/]|[[:space:]]))*(\*+/)?|"([^"\\]|\\.)*"?|''([^''\\]|\\.)'''
  public_types: [class, interface, enum, record]
  starts: '\<void[[:space:]]+main[[:space:]]*\('
  tests: '^ *import +(static +)?(org\.)?(junit|testng)\.'
compile_errors:
  source: ":[0-9]+: error: "
  memory: ^java.lang.OutOfMemoryError
  files: File too large
self_test: |
  class Next { public static void main(String[] arguments) {
    System.out.println(new java.util.Scanner(System.in).nextInt() + 1); } }
diagnosis: diagnosis/java.yaml
profiles:
  traced:
    compile: "{prefix}/bin/javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1
      -J-Xss64m -J-Xmx{heap_mib}m -encoding UTF-8 -proc:none -XDstringConcat=inline
      -d . {sources} {tracers}/GraderTracer.java"
    run: "{prefix}/bin/java -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisableAttachMechanism
      -XX:ActiveProcessorCount=2 -Xms16m -Xmn8m -Xmx{heap_mib}m -Xss{stack_kib}k
      -XX:+UseCountedLoopSafepoints -Djava.system.class.loader=GraderTracer
      -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -cp . {main}"
  switched:
    compile: "{prefix}/bin/java -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Xss64m
      -Xmx{heap_mib}m {compiler_cache} {tracers}/SwitchCompiler.java {sources} {tracers}/Switch.java"
    compiler_cache: { flags: "-XX:SharedArchiveFile={cache}/javac.jsa -Xlog:disable" }
    run: "{prefix}/bin/java -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisableAttachMechanism
      -XX:TieredStopAtLevel=1 -XX:-PrintWarnings -XX:+UnlockDiagnosticVMOptions
      -XX:-BytecodeVerificationRemote -Xmx{heap_mib}m -Xss16m -DONLINE_JUDGE=true
      -Dfile.encoding=UTF-8 -cp . graderswitch.Switch {main}"
