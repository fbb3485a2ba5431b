package dev.bloomery.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the packages to the table in docs/architecture.md, and that table to one direction. */
class ArchitectureTest {

  private static final Path ROOT = Path.of("..");
  private static final Pattern QUOTED = Pattern.compile("`(?:dev\\.bloomery|(\\.[a-z.]+))`");
  private static final Pattern PACKAGE = Pattern.compile("package dev\\.bloomery([a-z.]*);");
  private static final Pattern USE = Pattern.compile("dev\\.bloomery((?:\\.[a-z]+)*)\\.[A-Z]");

  @Test
  void eachPackageUsesOnlyThoseAboveItInTheTable() throws IOException {
    Set<String> above = new HashSet<>();
    documented()
        .forEach(
            (name, uses) -> {
              assertThat(uses).as("what dev.bloomery%s uses", name).allMatch(above::contains);
              above.add(name);
            });
    assertThat(above).contains("", ".spi");
  }

  @Test
  void theSourcesUseExactlyWhatTheTableSays() throws IOException {
    Map<String, Set<String>> actual = new TreeMap<>();
    try (Stream<Path> files = Files.walk(ROOT)) {
      for (Path file : files.filter(ArchitectureTest::isProductSource).toList()) {
        String code = Files.readString(file).replaceAll("(?s)/\\*.*?\\*/", "");
        String name = matches(PACKAGE, code).get(0);
        Set<String> uses = actual.computeIfAbsent(name, unused -> new HashSet<>());
        uses.addAll(matches(USE, code));
        uses.remove(name);
      }
    }
    assertThat(actual).containsExactlyInAnyOrderEntriesOf(documented());
  }

  @Test
  void theModulePathAndTheClassPathFindTheSamePlugins() throws IOException {
    List<String> folders =
        List.of("hash-spi", "impl-standard", "impl-counting", "impl-scalable", "impl-redis");
    for (String folder : folders) {
      Path classes = ROOT.resolve(folder).resolve("target/classes");
      ModuleDescriptor module =
          ModuleDescriptor.read(
              ByteBuffer.wrap(Files.readAllBytes(classes.resolve("module-info.class"))));
      assertThat(module.provides()).hasSize(1);
      ModuleDescriptor.Provides provides = module.provides().iterator().next();
      assertThat(Files.readAllLines(classes.resolve("META-INF/services/" + provides.service())))
          .isEqualTo(provides.providers());
    }
  }

  private static boolean isProductSource(Path file) {
    String path = ROOT.relativize(file).toString().replace('\\', '/');
    return path.matches("(?!benchmarks|stress|doc-tests)[^/]+/src/main/java/dev/.*\\.java");
  }

  /** Returns each package and those it uses, by what follows "dev.bloomery" in their names. */
  private static Map<String, Set<String>> documented() throws IOException {
    Map<String, Set<String>> table = new LinkedHashMap<>();
    for (String line : Files.readAllLines(ROOT.resolve("docs/architecture.md"))) {
      List<String> names = matches(QUOTED, line);
      if (line.startsWith("|") && !names.isEmpty()) {
        table.put(names.get(0), Set.copyOf(names.subList(1, names.size())));
      }
    }
    return table;
  }

  private static List<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(m -> m.group(1) == null ? "" : m.group(1)).toList();
  }
}
