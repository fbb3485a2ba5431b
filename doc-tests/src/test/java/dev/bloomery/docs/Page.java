package dev.bloomery.docs;

import dev.bloomery.redis.testing.RedisServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Compiles and runs the Java blocks of a page. */
final class Page {

  private static final int LIMIT_SECONDS = 120;

  private static final String RULES =
      """

      A ```java block is imports, then either statements or whole classes.
      - A page's blocks run in order, in one JVM and an empty folder. They share files and
        classes, but no imports or variables. Statements may throw checked exceptions.
      - A class's main method and JUnit tests are run. A HashStrategy or FilterProvider is
        registered as a service, so it must be public. A module declaration is only parsed.
      - A page that mentions examples/custom-filter can use that project's filter type.
      - A call with the comment // true or // false must return that. Assertions are on.
      - Each redis://HOST:PORT leads to an empty server that the test starts for the page.
        A database is jdbc:h2:mem:NAME. No other server may be named.
      - The class path is in doc-tests/pom.xml. Fence a fragment as ```text.
      """;

  /** A filter type is too long to show whole, so a page may borrow this project's. */
  private static final String EXAMPLE = "examples/custom-filter";

  private final List<Snippet> snippets;
  private final boolean usesExample;

  Page(String name, String markdown) {
    snippets = Snippet.in(name, markdown);
    usesExample = markdown.contains(EXAMPLE);
  }

  boolean hasSnippets() {
    return !snippets.isEmpty();
  }

  /** Throws {@link AssertionError} with what went wrong, and what a block must look like. */
  void run(Path scratch) throws IOException, InterruptedException {
    try {
      snippets.forEach(Snippet::requireNoOtherServer);
      if (snippets.stream().noneMatch(Snippet::needsRedis)) {
        compileAndRun(snippets, scratch);
        return;
      }
      try (RedisServer redis = RedisServer.start()) {
        compileAndRun(
            snippets.stream().map(each -> each.withRedisAt(redis.url())).toList(), scratch);
      }
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + "\n" + RULES, e.getCause());
    }
  }

  private void compileAndRun(List<Snippet> snippets, Path scratch)
      throws IOException, InterruptedException {
    Path classes = Files.createDirectory(scratch.resolve("classes"));
    String classPath = classes + File.pathSeparator + System.getProperty("java.class.path");
    if (usesExample) {
      Path example = Path.of("..", EXAMPLE, "src", "main").toAbsolutePath();
      SnippetCompiler.compileFolder(example.resolve("java"), classes);
      classPath += File.pathSeparator + example.resolve("resources");
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-ea", "-cp", classPath));
    command.addAll(List.of(SnippetMain.class.getName(), classes.toString()));
    command.addAll(SnippetCompiler.compile(snippets, classes));

    Path log = scratch.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(Files.createDirectory(scratch.resolve("work")).toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().clear(); // It may hold the address of a real server.
    Process process = builder.start();
    try {
      if (!process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS)) {
        throw new AssertionError(snippets.get(0).page() + " ran for over " + LIMIT_SECONDS + " s");
      }
      if (process.exitValue() != 0) {
        throw new AssertionError(snippets.get(0).page() + " failed:\n" + Files.readString(log));
      }
    } finally {
      process.destroyForcibly();
    }
  }
}
