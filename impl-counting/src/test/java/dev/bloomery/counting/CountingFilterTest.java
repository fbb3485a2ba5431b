package dev.bloomery.counting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.CountingBloomFilter;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.LongCountingBloomFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CountingFilterTest {

  private static LongCountingBloomFilter filter(String spec) {
    return BloomFilters.createCountingForLongs(FilterSpec.parse(spec));
  }

  private static long[] range(long from, long to) {
    return LongStream.range(from, to).toArray();
  }

  private static byte[] bytes(BloomFilter<?> filter) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    filter.writeTo(out);
    return out.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity=20", "capacity=100", "capacity=100, fpp=1e-6"})
  void noLiveKeyIsAbsentPastSaturation(String spec) {
    LongCountingBloomFilter filter = filter(spec);
    churn(filter, 0);
    assertThat(filter.stats().saturatedCounters()).isPositive();
  }

  @Test
  void noLiveKeyIsAbsentWhileThreadsRace() {
    LongCountingBloomFilter filter = filter("capacity=2000");
    IntStream.range(0, 4)
        .mapToObj(
            t ->
                CompletableFuture.runAsync(
                    () -> churn(filter, t), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(filter.stats().saturatedCounters()).isPositive();
  }

  /** Adds and removes its own 200 keys at random, against exact counts. A few are very hot. */
  private static void churn(LongCountingBloomFilter filter, int owner) {
    Random random = new Random(owner);
    int[] counts = new int[200];
    for (int step = 0; step < 200_000; step++) {
      int key = random.nextInt(counts.length);
      if (counts[key] == 0 || random.nextInt(100) < (key < 5 ? 55 : 25)) {
        filter.add(owner * 1000L + key);
        counts[key]++;
      } else {
        assertThat(filter.remove(owner * 1000L + key)).isTrue();
        counts[key]--;
      }
      int other = random.nextInt(counts.length);
      assertThat(counts[other] == 0 || filter.mightContain(owner * 1000L + other)).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 256, 65_536})
  void aCounterSticksAtItsTop(int times) {
    LongCountingBloomFilter filter = filter("capacity=40");
    filter.addAll(range(1, 40));
    IntStream.range(0, times).forEach(i -> filter.add(0L));
    IntStream.range(1, times).forEach(i -> assertThat(filter.remove(0L)).isTrue());

    assertThat(filter.mightContainAll(range(0, 40), new boolean[40])).isEqualTo(40);
    assertThat(filter.stats().saturatedCounters()).isEqualTo(6);
  }

  @Test
  void aCounterCountsTo14Exactly() throws IOException {
    LongCountingBloomFilter filter = filter("capacity=40");
    byte[] empty = bytes(filter);
    IntStream.range(0, 14).forEach(i -> filter.add(0L));
    CountingBloomFilter<Long> loaded =
        BloomFilters.readCounting(new ByteArrayInputStream(bytes(filter)), KeyType.LONG);

    IntStream.range(0, 14).forEach(i -> assertThat(loaded.remove(0L)).isTrue());
    assertThat(bytes(loaded)).isEqualTo(empty);
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity=1000", "capacity=1000, fpp=1e-6"})
  void removingAnAbsentKeyChangesNothingAndRemovingAllEmpties(String spec) throws IOException {
    LongCountingBloomFilter filter = filter(spec);
    byte[] empty = bytes(filter);
    filter.addAll(range(0, 1000));
    byte[] full = bytes(filter);

    LongStream.range(1000, 50_000)
        .filter(key -> !filter.mightContain(key))
        .forEach(key -> assertThat(filter.remove(key)).isFalse());
    assertThat(bytes(filter)).isEqualTo(full);

    LongStream.range(0, 1000).forEach(key -> assertThat(filter.remove(key)).isTrue());
    assertThat(bytes(filter)).isEqualTo(empty);
  }

  @Test
  void replacingEverything1000TimesLeavesTheRateWithinTarget() throws IOException {
    int n = Boolean.getBoolean("bloomery.thorough") ? 100_000 : 10_000;
    LongCountingBloomFilter filter = filter("capacity=" + n);
    filter.addAll(range(0, n));
    for (long oldest = 0; oldest < 1000L * n; oldest++) {
      filter.remove(oldest);
      filter.add(oldest + n);
    }
    LongCountingBloomFilter fresh = filter("capacity=" + n);
    fresh.addAll(range(1000L * n, 1001L * n));

    assertThat(bytes(filter)).isEqualTo(bytes(fresh));
    assertThat(filter.mightContainAll(range(-2_000_000, 0), new boolean[2_000_000]) / 2e6)
        .isLessThanOrEqualTo(0.01);
  }

  @Test
  void mergeAddsCounts() throws IOException {
    LongCountingBloomFilter first = filter("capacity=20_000");
    LongCountingBloomFilter second = first.copy();
    LongCountingBloomFilter both = first.copy();
    first.addAll(range(0, 15_000));
    both.addAll(range(0, 15_000));
    for (int round = 0; round < 9; round++) {
      second.addAll(range(10_000, 10_000 + (10_000 >> round)));
      both.addAll(range(10_000, 10_000 + (10_000 >> round)));
    }
    first.merge(second);
    assertThat(bytes(first)).isEqualTo(bytes(both));
  }

  @Test
  void itTakes42BitsAKeyAndConvertsToABlockedFilterAQuarterTheSize() throws IOException {
    LongCountingBloomFilter filter = filter("capacity=100_000");
    assertThat(filter.stats().sizeInBits()).isLessThanOrEqualTo(42 * 100_000);
    LongBloomFilter blocked = BloomFilters.createForLongs(filter.spec().with("type", "blocked"));
    assertThat(filter.stats().sizeInBits()).isEqualTo(4 * blocked.stats().sizeInBits());

    filter.addAll(range(0, 100_000));
    LongStream.range(0, 500).forEach(filter::remove);
    blocked.addAll(range(500, 100_000));
    assertThat(bytes(filter.toPlain())).isEqualTo(bytes(blocked));
  }

  /** Each counter of the resident keys must be saved at no less than their share of it. */
  @Test
  void aSaveAmongWritersKeepsTheCountsOfResidentKeys() throws IOException {
    LongCountingBloomFilter filter = filter("capacity=40");
    filter.addAll(range(0, 60));
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              while (!done.get()) {
                LongStream.range(0, 160).forEach(i -> filter.add(100 + i % 40));
                LongStream.range(0, 160).forEach(i -> filter.remove(100 + i % 40));
              }
            });
    try {
      for (int save = 0; save < 5000; save++) {
        CountingBloomFilter<Long> loaded =
            BloomFilters.readCounting(new ByteArrayInputStream(bytes(filter)), KeyType.LONG);
        assertThat(LongStream.range(0, 60).allMatch(loaded::remove)).isTrue();
      }
    } finally {
      done.set(true);
      writer.join();
    }
  }
}
