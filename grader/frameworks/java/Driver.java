package grader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs tests of JUnit 4 and 5, and tells the judge of them as docs/extending.md describes. A test
 * is a method, with all of its parameters, repetitions and dynamic tests.
 */
public final class Driver implements TestExecutionListener {
  private static final int LONGEST_TEXT = 4000;
  private static final PrintStream STANDARD_ERROR = System.err;
  private static volatile String missing;

  private final String token;
  private final String mode;
  private final List<String> ownFiles;
  /** The tests still to end, each with what proves to the judge that it passed. */
  private final Map<String, String> proofs = new LinkedHashMap<>();
  private final OutputStream events;
  private final Path classes;
  /** The file of each type that the tests declare, by its full name. */
  private final Map<String, String> testFiles = new HashMap<>();
  private final Capture output = new Capture();
  private final Capture errors = new Capture();

  private TestPlan plan;
  private Throwable failure;
  private volatile Thread testing = Thread.currentThread();
  private long began = System.nanoTime();

  private static final class Capture extends ByteArrayOutputStream {
    @Override
    public synchronized void write(int value) {
      if (count < LONGEST_TEXT) super.write(value);
    }

    @Override
    public synchronized void write(byte[] bytes, int start, int size) {
      super.write(bytes, start, Math.min(size, LONGEST_TEXT - count));
    }

    synchronized String take() {
      String text = toString(UTF_8);
      reset();
      return text;
    }
  }

  /** Stands for the body of a method that does not compile with this solution. */
  public static Error missing(String message) {
    missing = message;
    return new Error(message);
  }

  public static void main(String[] arguments) throws IOException {
    String plan = new String(new FileInputStream(FileDescriptor.in).readAllBytes(), UTF_8);
    new FileOutputStream(FileDescriptor.in).getChannel().truncate(0);
    System.setIn(InputStream.nullInputStream());
    Driver driver =
        new Driver(plan, new FileOutputStream(FileDescriptor.out), Path.of(arguments[0]));
    List<String> names = driver.testClasses(Path.of(arguments[1]));
    try {
      driver.run(names);
    } catch (Throwable thrown) {
      STANDARD_ERROR.println("Exception in thread \"main\" " + thrown);
      Runtime.getRuntime().halt(1);
    }
    Runtime.getRuntime().halt(0);
  }

  Driver(String planText, OutputStream events, Path classes) {
    String[] lines = planText.split("\n", -1);
    token = lines[0];
    mode = lines[1];
    ownFiles = List.of(lines[2].split("\t"));
    for (int i = 3; i < lines.length - 1; ++i) {
      String[] fields = lines[i].split("\t");
      proofs.put(fields[0], fields[2]);
    }
    this.events = events;
    this.classes = classes;
  }

  private static Map<String, Path> filesUnder(Path folder, String ending) throws IOException {
    Map<String, Path> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.toList()) {
        if (path.toString().endsWith(ending)) files.put(folder.relativize(path).toString(), path);
      }
    }
    return files;
  }

  private List<String> testClasses(Path tests) throws IOException {
    Pattern type = Pattern.compile("(?:class|interface|enum|record)\\s+([^\\s<({]+)");
    Pattern inPackage = Pattern.compile("(?m)^\\s*package\\s+([^\\s;]+)\\s*;");
    for (Map.Entry<String, Path> file : filesUnder(tests, ".java").entrySet()) {
      String text = new String(Files.readAllBytes(file.getValue()), UTF_8);
      Matcher declared = inPackage.matcher(text);
      String prefix = declared.find() ? declared.group(1) + "." : "";
      for (Matcher found = type.matcher(text); found.find(); ) {
        String name = prefix + found.group(1);
        if (isCompiledFrom(name, file.getValue())) testFiles.put(name, file.getKey());
      }
    }
    List<String> names = new ArrayList<>();
    for (String file : filesUnder(classes, ".class").keySet()) {
      String name = file.substring(0, file.lastIndexOf('.')).replace('/', '.');
      if (fileOf(name) != null) names.add(name);
    }
    return names;
  }

  private Path classFile(String name) {
    return classes.resolve(name.replace('.', '/') + ".class");
  }

  /** A class file holds the name of its source, after that name's length. */
  private boolean isCompiledFrom(String name, Path source) throws IOException {
    if (!Files.exists(classFile(name))) return false;
    String file = new String(source.getFileName().toString().getBytes(UTF_8), ISO_8859_1);
    return Files.readString(classFile(name), ISO_8859_1).contains("\0" + (char) file.length() + file);
  }

  private String fileOf(String className) {
    int inner = className.indexOf('$');
    return testFiles.get(inner < 0 ? className : className.substring(0, inner));
  }

  void run(List<String> names) {
    Launcher launcher =
        LauncherFactory.create(
            LauncherConfig.builder().enableTestExecutionListenerAutoRegistration(false).build());
    PostDiscoveryFilter planned =
        test ->
            FilterResult.includedIf(
                mode.equals("list")
                    || mode.equals("rehearse")
                    || !(test.isTest() || test.getSource().orElse(null) instanceof MethodSource)
                    || proofs.containsKey(idOf(test.getUniqueId().toString())));
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request()
            .filters(planned)
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    for (String name : names) request.selectors(DiscoverySelectors.selectClass(name));
    System.setOut(new PrintStream(output, true, UTF_8));
    System.setErr(new PrintStream(errors, true, UTF_8));
    send("ready", "");
    Thread watcher = new Thread(this::watch);
    watcher.setDaemon(true);
    watcher.start();
    plan = launcher.discover(request.build());
    if (mode.equals("list")) {
      for (TestIdentifier engine : plan.getRoots()) list(engine, List.of(), null);
    } else {
      launcher.execute(plan, this);
    }
    send("done", "");
  }

  private void list(TestIdentifier node, List<String> path, String outerFile) {
    TestSource source = node.getSource().orElse(null);
    List<String> name = new ArrayList<>(path);
    String file = outerFile;
    if (source instanceof ClassSource type) {
      if (file == null) file = fileOf(type.getClassName());
      name.add(quoted(type.getClassName().replaceAll(".*[.$]", "")));
    }
    if (node.isTest() || source instanceof MethodSource) {
      name.add(quoted(node.getLegacyReportingName().replaceAll("\\(.*", "")));
      String names = ",\"name\":[" + String.join(",", name) + "]";
      send("test", field("id", idOf(node.getUniqueId())) + field("file", file) + names);
      return;
    }
    for (TestIdentifier child : plan.getChildren(node)) list(child, name, file);
  }

  private static String idOf(String uniqueId) {
    return URLEncoder.encode(uniqueId, UTF_8);
  }

  /** Tells where the solution is from time to time, in case it never returns. */
  private void watch() {
    try {
      while (true) {
        Thread.sleep(400);
        String place = ownPlace(testing.getStackTrace());
        if (place != null) STANDARD_ERROR.println("@at " + place);
      }
    } catch (InterruptedException | OutOfMemoryError stopped) {
      // The place is only a hint.
    }
  }

  private String ownPlace(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      String type = frame.getClassName();
      if (frame.getLineNumber() <= 0 || fileOf(type) != null || !Files.exists(classFile(type))) {
        continue;
      }
      String file = frame.getFileName();
      for (String own : ownFiles) {
        if (own.endsWith("/" + file)) file = own;
      }
      return file + ":" + frame.getLineNumber();
    }
    return null;
  }

  private String placeOf(Throwable thrown) {
    String own = ownPlace(thrown.getStackTrace());
    if (own != null) return " (" + own + ")";
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (fileOf(frame.getClassName()) != null) {
        return " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
      }
    }
    return "";
  }

  @Override
  public void executionStarted(TestIdentifier node) {
    String id = idOf(node.getUniqueId());
    if (!proofs.containsKey(id)) return;
    send("start", field("id", id));
    testing = Thread.currentThread();
    failure = null;
    missing = null;
    began = System.nanoTime();
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    endAll(node, "skipped", reason);
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    boolean isPlanned = proofs.containsKey(idOf(node.getUniqueId()));
    Throwable thrown = result.getThrowable().orElse(null);
    if (isPlanned && failure != null) thrown = failure;
    if (failure == null) failure = thrown;
    if (thrown == null) {
      if (isPlanned) endAll(node, missing == null ? "passed" : "error", missing);
      return;
    }
    if (thrown instanceof OutOfMemoryError memory) {
      STANDARD_ERROR.println("Exception in thread \"main\" " + memory);
      Runtime.getRuntime().halt(1);
    }
    if (missing != null) {
      endAll(node, "error", missing);
    } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
      endAll(node, "skipped", thrown.getMessage());
    } else if (thrown instanceof AssertionError) {
      String text = thrown.getMessage() == null ? "an assertion failed" : thrown.getMessage();
      endAll(node, "failed", shortened(text.strip().replaceAll("\\s+", " ")) + placeOf(thrown));
    } else {
      if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
        thrown = thrown.getCause();
      }
      PrintStream trace = new PrintStream(errors, true, UTF_8);
      trace.println("Exception in thread \"main\" " + thrown);
      for (StackTraceElement frame : thrown.getStackTrace()) {
        if (frame.getClassName().startsWith("org.junit.")) break;
        trace.println("\tat " + frame);
      }
      endAll(node, "error", shortened(thrown.toString()) + placeOf(thrown));
    }
  }

  private static String shortened(String text) {
    return text.length() > 450 ? text.substring(0, 450) + "..." : text;
  }

  /** A class that is skipped, or whose setup fails, ends all of its tests. */
  private void endAll(TestIdentifier node, String status, String message) {
    String id = idOf(node.getUniqueId());
    String proof = proofs.remove(id);
    if (proof == null) {
      for (TestIdentifier child : plan.getChildren(node)) endAll(child, status, message);
      return;
    }
    send(
        "end",
        field("id", id)
            + field("status", status)
            + (status.equals("passed") ? field("proof", proof) : field("message", message))
            + field("output", output.take())
            + field("errors", errors.take())
            + ",\"seconds\":"
            + (System.nanoTime() - began) / 1e9);
    // What happens from here on, as in the next class's setup, is not this test's doing.
    if (!proofs.isEmpty()) send("start", field("id", proofs.keySet().iterator().next()));
  }

  private static String field(String name, String text) {
    return ",\"" + name + "\":" + quoted(text == null ? "" : text);
  }

  private static String quoted(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char letter : text.toCharArray()) {
      if (letter < ' ' || letter == '"' || letter == '\\') {
        json.append(letter < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(letter));
      } else {
        json.append(letter);
      }
    }
    return json.append('"').toString();
  }

  private void send(String kind, String fields) {
    try {
      events.write(("\n" + token + "{\"event\":\"" + kind + "\"" + fields + "}\n").getBytes(UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
