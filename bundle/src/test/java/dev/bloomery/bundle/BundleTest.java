package dev.bloomery.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.FilterFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BundleTest {

  private final FilterFactory factory = FilterFactory.installed();

  @Test
  void bringsEveryInMemoryTypeAndBothHashes() {
    assertThat(factory.types()).containsOnlyKeys("blocked", "counting", "scalable", "standard");
    assertThat(factory.hashes()).containsOnlyKeys("murmur3", "xxh3");
    assertThat(factory.problems()).isEmpty();
  }

  @Test
  void itsOwnServiceFileListsEveryType() throws IOException {
    Path services = Path.of("src/main/resources/META-INF/services/dev.bloomery.spi.FilterProvider");
    List<String> providers =
        factory.types().values().stream().map(type -> type.getClass().getName()).toList();

    assertThat(Files.readAllLines(services))
        .filteredOn(line -> !line.startsWith("#"))
        .containsExactlyInAnyOrderElementsOf(providers);
  }
}
