package dev.bloomery.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {

  private static final Path ROOT = Path.of("..");

  @TestFactory
  List<DynamicTest> everyJavaBlockCompilesAndRuns(@TempDir Path scratch) throws IOException {
    List<Path> files = new ArrayList<>(List.of(ROOT.resolve("README.md")));
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      docs.filter(file -> file.toString().endsWith(".md")).sorted().forEach(files::add);
    }
    List<DynamicTest> tests = new ArrayList<>();
    for (Path file : files) {
      String name = ROOT.relativize(file).toString().replace('\\', '/');
      Page page = new Page(name, Files.readString(file));
      if (page.hasSnippets()) {
        tests.add(dynamicTest(name, () -> page.run(Files.createTempDirectory(scratch, "page"))));
      }
    }
    assertThat(tests).as("pages with Java blocks").isNotEmpty();
    return tests;
  }
}
