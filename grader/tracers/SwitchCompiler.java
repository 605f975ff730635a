import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles sources that hold many edits, leaves out the edits that do not compile, and prints their
 * lines. A further round in this JVM takes a third of the time that a new javac would.
 */
public final class SwitchCompiler {
  private static final int MOST_ROUNDS = 4;
  private static final List<String> OPTIONS =
      List.of("-proc:none -nowarn -Xmaxerrs 5000 -XDstringConcat=inline -cp . -d .".split(" "));

  private static final class Source extends SimpleJavaFileObject {
    final String name;
    final String[] lines;

    Source(String name) throws Exception {
      super(new File(name).toURI(), Kind.SOURCE);
      this.name = name;
      byte[] bytes = java.nio.file.Files.readAllBytes(new File(name).toPath());
      lines = new String(bytes, StandardCharsets.UTF_8).split("\n");
    }

    @Override
    public CharSequence getCharContent(boolean ignoresErrors) {
      return String.join("\n", lines);
    }

    /** Each edit stands on a line that starts with its key in a comment. */
    boolean leaveOut(int line) {
      if (line < 1 || line > lines.length || !lines[line - 1].matches("(?s)/\\*\\d+:\\d+\\*/.*")) {
        return false;
      }
      lines[line - 1] = "";
      System.err.println(name + ":" + line + ": left out");
      return true;
    }
  }

  public static void main(String[] names) throws Exception {
    List<Source> sources = new ArrayList<>();
    for (String name : names) sources.add(new Source(name));
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
    boolean leftOut = true;
    for (int round = 0; round < MOST_ROUNDS && leftOut; ++round) {
      DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
      if (compiler.getTask(null, files, said, OPTIONS, null, sources).call()) return;
      leftOut = false;
      for (Diagnostic<? extends JavaFileObject> each : said.getDiagnostics()) {
        if (each.getKind() == Diagnostic.Kind.ERROR && each.getSource() instanceof Source) {
          leftOut |= ((Source) each.getSource()).leaveOut((int) each.getLineNumber());
        }
      }
    }
    System.exit(1);
  }
}
