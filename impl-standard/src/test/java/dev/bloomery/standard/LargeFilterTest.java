package dev.bloomery.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.spi.HashFilter;
import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeFilterTest {

  private static final long[] KEYS = LongStream.range(0, 100_000).toArray();

  /** The first is 3 * 2^29 bits, where a remainder is biased. The others pass 2^33. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "type=standard, bits=1610612736, hashes=7",
        "type=standard, bits=8589934592, hashes=7",
        "type=blocked, capacity=840_000_000"
      })
  void keysSpreadEvenlyOverAllOfTheBits(String spec) {
    LongBloomFilter filter = BloomFilters.createForLongs(FilterSpec.parse(spec));
    filter.addAll(KEYS, 0, KEYS.length / 2);
    LongStream.range(KEYS.length / 2, KEYS.length).forEach(filter::add);
    assertThat(filter.mightContainAll(KEYS, new boolean[KEYS.length])).isEqualTo(KEYS.length);
    assertThat(LongStream.of(KEYS).allMatch(filter::mightContain)).isTrue();

    LongBuffer words =
        filter.unwrap(HashFilter.Storable.class).snapshot().payload().iterator().next().slice();
    long[] twelfths = new long[12];
    for (int part = 0; part < 12; part++) {
      for (long end = words.limit() * (part + 1L) / 12; words.position() < end; ) {
        twelfths[part] += Long.bitCount(words.get());
      }
    }
    // At worst a key's bits move together: 100,000 trials at 1/12. Six deviations is 2e-9.
    double tolerance = 6 * Math.sqrt(1 / 12.0 * 11 / 12 / KEYS.length);
    double total = (double) LongStream.of(twelfths).sum();
    for (long bits : twelfths) {
      assertThat(bits / total).isCloseTo(1 / 12.0, within(tolerance));
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "bloomery.thorough", matches = "true")
  void aPayloadOver2GibSavesAndLoads(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("large.bloom");
    save(file);
    assertThat(Files.size(file)).isGreaterThan(1L << 31);
    assertThat(BloomFilters.loadForLongs(file).mightContainAll(KEYS, new boolean[KEYS.length]))
        .isEqualTo(KEYS.length);
  }

  private static void save(Path file) throws IOException {
    LongBloomFilter filter =
        BloomFilters.createForLongs(FilterSpec.parse("type=blocked, capacity=1.7e9"));
    filter.addAll(KEYS);
    filter.save(file);
  }
}
