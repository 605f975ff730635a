package graderswitch;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a Java program that holds many edits: once unedited and once for each edit, in one JVM, and
 * so on each of its inputs. switch.cpp gives what it prints.
 */
public final class Switch {
  private static final long STEPS_IN_A_MILLISECOND = 20_000;
  private static final BitSet reached = new BitSet();
  private static final Map<String, byte[]> classFiles = new HashMap<>();
  private static int editedSlot = -1;
  private static int editedCopy;
  private static long steps;
  private static long mostSteps;
  private static char outcome;
  private static volatile int runs;
  private static Loader loader;

  /** Ends a run. It is thrown again at each step, in case the program catches it. */
  private static final class End extends Error {
    End(char how) {
      super(null, null, false, false);
      if (outcome == 0) outcome = how;
      mostSteps = 0;
    }
  }

  /** A new one gives the program's static fields their first values again. */
  private static final class Loader extends ClassLoader {
    final List<Class<?>> loaded = new ArrayList<>();

    Loader() {
      super(ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (name.equals(Switch.class.getName())) return Switch.class;
      try {
        Path file = Path.of(name.replace('.', '/') + ".class");
        if (!classFiles.containsKey(name)) classFiles.put(name, Files.readAllBytes(file));
      } catch (IOException missing) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = classFiles.get(name);
      Class<?> defined = defineClass(name, bytes, 0, bytes.length);
      loaded.add(defined);
      return defined;
    }

    boolean hasState() {
      for (Class<?> each : new ArrayList<>(loaded)) {
        for (Field field : each.getDeclaredFields()) {
          int modifiers = field.getModifiers();
          boolean isConstant = Modifier.isFinal(modifiers) && field.getType().isPrimitive();
          if (Modifier.isStatic(modifiers) && !isConstant) return true;
        }
      }
      return false;
    }
  }

  /** Counts a step, and says whether the slot is the edited one. */
  public static boolean at(int slot) {
    if (++steps > mostSteps) throw new End('t');
    if (editedSlot < 0) reached.set(slot);
    return slot == editedSlot;
  }

  public static boolean is(int copy) {
    return copy == editedCopy;
  }

  public static String mark(int place) {
    return editedSlot < 0 ? "\u001e@" + place + "\u001f" : "";
  }

  public static void exit(int status) {
    throw new End(status == 0 ? 'o' : 'f');
  }

  private static byte[] run(String[] arguments, byte[] input, int room) throws Exception {
    ByteArrayOutputStream output =
        new ByteArrayOutputStream() {
          @Override
          public void write(byte[] bytes, int start, int length) {
            if (size() + length > room) throw new End('f');
            super.write(bytes, start, length);
          }
        };
    System.setIn(new ByteArrayInputStream(input));
    System.setOut(new PrintStream(output, false, "UTF-8"));
    if (loader == null || loader.hasState()) loader = new Loader();
    Method main = loader.loadClass(arguments[0]).getMethod("main", String[].class);
    main.setAccessible(true);
    steps = 0;
    outcome = 0;
    int threads = Thread.activeCount();
    try {
      main.invoke(null, (Object) java.util.Arrays.copyOfRange(arguments, 1, arguments.length));
    } catch (InvocationTargetException | Error failure) {
      if (outcome == 0) outcome = 'f';
    }
    while (Thread.activeCount() > threads) Thread.sleep(1);
    if (outcome == 0) outcome = 'o';
    ++runs;
    return output.toByteArray();
  }

  private static void record(OutputStream out, byte[] printed, char how) throws IOException {
    out.write(printed);
    out.write(("\u001d@end " + how + "\n").getBytes());
  }

  /** A run that takes no steps cannot be ended from inside. The judge goes on after that edit. */
  private static void watch() {
    try {
      for (int seen = -1; seen != runs; Thread.sleep(2000)) seen = runs;
    } catch (InterruptedException unexpected) {
      // Nothing interrupts it but the program.
    }
    Runtime.getRuntime().halt(1);
  }

  private static void tryEdits(OutputStream out, String[] arguments, byte[] input)
      throws Exception {
    int room = Integer.parseInt(System.getenv("GRADER_OUTPUT"));
    editedSlot = -1;
    reached.clear();
    mostSteps = STEPS_IN_A_MILLISECOND * Long.parseLong(System.getenv("GRADER_FIRST_MS"));
    record(out, run(arguments, input, 16 * room), outcome);
    long allowed = 50_000 + (outcome == 't' ? 0 : 8 * steps);
    for (String key : System.getenv("GRADER_EDITS").split(" ")) {
      if (key.isEmpty()) continue;
      editedSlot = Integer.parseInt(key.substring(0, key.indexOf(':')));
      editedCopy = Integer.parseInt(key.substring(key.indexOf(':') + 1));
      mostSteps = allowed;
      if (reached.get(editedSlot)) {
        record(out, run(arguments, input, room), outcome);
      } else {
        record(out, new byte[0], 's');
      }
    }
  }

  public static void main(String[] arguments) throws Exception {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    InputStream inputs = System.in;
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> new End('f'));
    Thread watcher = new Thread(Switch::watch);
    watcher.setDaemon(true);
    watcher.start();
    for (String size : System.getenv("GRADER_INPUTS").split(" ")) {
      tryEdits(out, arguments, inputs.readNBytes(Integer.parseInt(size)));
    }
    Runtime.getRuntime().halt(0);
  }
}
