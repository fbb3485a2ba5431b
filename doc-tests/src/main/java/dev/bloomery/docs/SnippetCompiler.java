package dev.bloomery.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles the snippets of one page together, so that each can use the others' classes. */
final class SnippetCompiler {

  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  private SnippetCompiler() {}

  /** Returns the names of the top-level classes, in the page's order. */
  static List<String> compile(List<Snippet> snippets, Path output) throws IOException {
    try (StandardJavaFileManager files = JAVAC.getStandardFileManager(null, null, UTF_8)) {
      List<JavaFileObject> sources = new ArrayList<>();
      for (Snippet snippet : snippets) {
        JavaFileObject whole = new Source(snippet, snippet.asClasses());
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        CompilationUnitTree tree =
            task(files, problems, List.of(whole), output).parse().iterator().next();
        if (!errors(problems).isEmpty()) {
          sources.add(new Source(snippet, snippet.asStatements()));
        } else if (tree.getModule() == null) {
          sources.add(whole);
        }
      }
      return sources.isEmpty() ? List.of() : generate(files, sources, output);
    }
  }

  static void compileFolder(Path folder, Path output) throws IOException {
    try (StandardJavaFileManager files = JAVAC.getStandardFileManager(null, null, UTF_8);
        Stream<Path> paths = Files.walk(folder)) {
      Path[] classes =
          paths
              .filter(path -> path.getFileName().toString().matches("\\w+\\.java"))
              .toArray(Path[]::new);
      List<JavaFileObject> sources = new ArrayList<>();
      files.getJavaFileObjects(classes).forEach(sources::add);
      generate(files, sources, output);
    }
  }

  private static List<String> generate(
      StandardJavaFileManager files, List<JavaFileObject> sources, Path output) throws IOException {
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    JavacTask task = task(files, problems, sources, output);
    List<String> classes = new ArrayList<>();
    for (CompilationUnitTree unit : task.parse()) {
      String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
      unit.getTypeDecls().stream()
          .filter(ClassTree.class::isInstance)
          .forEach(type -> classes.add(prefix + ((ClassTree) type).getSimpleName()));
    }
    if (errors(problems).isEmpty()) {
      task.generate();
    }
    if (!errors(problems).isEmpty()) {
      throw new AssertionError(errors(problems));
    }
    return classes;
  }

  private static JavacTask task(
      StandardJavaFileManager files,
      DiagnosticCollector<JavaFileObject> problems,
      List<JavaFileObject> sources,
      Path output) {
    List<String> options = List.of("--release", "17", "-proc:none", "-d", output.toString());
    return (JavacTask) JAVAC.getTask(null, files, problems, options, null, sources);
  }

  private static String errors(DiagnosticCollector<JavaFileObject> problems) {
    return problems.getDiagnostics().stream()
        .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
        .map(Object::toString)
        .collect(joining("\n"));
  }

  /** Bears its page's name, so that errors and stack traces point there. */
  private static final class Source extends SimpleJavaFileObject {
    private final String page;
    private final String text;

    Source(Snippet snippet, String text) {
      super(URI.create("page:///" + snippet.page()), Kind.SOURCE);
      this.page = snippet.page();
      this.text = text;
    }

    @Override
    public String getName() {
      return page;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return !simpleName.contains("-");
    }
  }
}
