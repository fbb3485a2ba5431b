package dev.bloomery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.bloomery.spi.Capability;
import dev.bloomery.spi.HashStrategy;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilterFactoryTest {

  private static final String STUBS = Stubs.class.getName();

  private final Stubs.ExactProvider provider = new Stubs.ExactProvider();
  private final FilterFactory factory =
      FilterFactory.empty().with(new Stubs.RecordingHash()).with(provider);

  @TempDir Path folder;

  @Test
  void aFiltersSpecHasItsDefaultsFilledIn() {
    assertThat(factory.createForLongs(Stubs.SPEC.with("colour", "red")).spec())
        .hasToString("type=exact, fpp=0.01, hash=recording, seed=0, colour=red");
  }

  @Test
  void aRandomSeedIsDrawnForEachFilter() {
    FilterSpec spec = Stubs.SPEC.with("seed", "random");
    assertThat(factory.createForLongs(spec).spec().seed())
        .isNotEqualTo(factory.createForLongs(spec).spec().seed());
  }

  @Test
  void anUnknownKeyListsTheValidOnes() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> factory.plan(Stubs.SPEC.with("color", "red")))
        .withMessageContainingAll("'color'", "capacity", "colour");
  }

  @Test
  void notFoundListsTheChoicesAndTheUsualCauses() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> factory.createForLongs(Stubs.SPEC.withHash("md5")))
        .withMessageContainingAll("hash=md5", "[recording]", "dependency", "META-INF/services");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> factory.createForLongs(FilterSpec.defaults()))
        .withMessageContainingAll("type=scalable", "[exact]");
  }

  @Test
  void aFilterLargerThanTheHeapCanBePlannedButNotCreated() {
    provider.bits = 1L << 50;
    assertThat(factory.plan(Stubs.SPEC).sizeInBytes()).isEqualTo(1L << 47);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> factory.createForLongs(Stubs.SPEC))
        .withMessageContaining("-Xmx");
  }

  @Test
  void aDeclaredCapabilityIsCheckedAtCreation() {
    Stubs.ExactProvider boastful =
        new Stubs.ExactProvider() {
          @Override
          public Set<Capability> capabilities() {
            return Set.of(Capability.MERGE);
          }
        };
    FilterFactory other = FilterFactory.empty().with(new Stubs.RecordingHash()).with(boastful);
    assertThatIllegalStateException()
        .isThrownBy(() -> other.createForLongs(Stubs.SPEC))
        .withMessageContainingAll("declares MERGE", "Mergeable");
  }

  @Test
  void aBrokenPluginHidesNoOther() throws IOException {
    FilterFactory found = load("no.such.Class", STUBS + "$Broken", STUBS + "$RecordingHash");
    assertThat(found.hashes()).containsOnlyKeys("recording");
    assertThat(found.problems()).hasSize(2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> found.hash("fast"))
        .withMessageContainingAll("no.such.Class", "no native library");
  }

  @Test
  void twoPluginsWithOneNameAreAnError() throws IOException {
    FilterFactory found = load(STUBS + "$RecordingHash", STUBS + "$Impostor");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> found.hash("recording"))
        .withMessageContainingAll("RecordingHash", "Impostor");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> factory.with(new Stubs.Impostor()))
        .withMessageContainingAll("RecordingHash", "Impostor");
  }

  private FilterFactory load(String... classes) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.write(services.resolve(HashStrategy.class.getName()), List.of(classes));
    URL[] path = {folder.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
      return FilterFactory.using(loader);
    }
  }
}
