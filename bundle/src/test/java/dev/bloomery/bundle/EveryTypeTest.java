package dev.bloomery.bundle;

import static dev.bloomery.bundle.Samples.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the built-in types promise beyond the contract that the conformance kit checks. */
class EveryTypeTest {

  private static final String TYPES = "dev.bloomery.bundle.Samples#types";

  @ParameterizedTest
  @MethodSource(TYPES)
  void aSingleCallAllocatesNothing(String type) {
    FilterSpec spec = FilterSpec.of(type).withCapacity(1_000_000);
    LongBloomFilter longs = BloomFilters.createForLongs(spec);
    BloomFilter<byte[]> arrays = BloomFilters.create(spec, KeyType.BYTES);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    byte[] key = new byte[20];
    long allocated = 0;
    for (int round = 0; round < 2; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 50_000; i++) {
        key[i % key.length] += (byte) (i / 7);
        longs.add(1000L + i);
        longs.mightContain(-1000L - i);
        arrays.add(key);
        arrays.mightContain(key);
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(allocated).as("bytes in 50,000 rounds; an object takes 16").isLessThan(50_000);
  }

  /** Batches take other paths with more probes, with more stages, and past the cache's size. */
  @ParameterizedTest
  @MethodSource(TYPES)
  void batchesEqualSingleCallsAtEveryRateAndSize(String type) throws IOException {
    long[] keys = LongStream.range(0, 20_000).map(i -> i * i % 30_011).toArray();
    long[] queries = LongStream.range(0, 30_011).toArray();
    for (double fpp : new double[] {0.3, 1e-2, 1e-4, 1e-6, 1e-12}) {
      for (long capacity : new long[] {700, 4000, 1_000_000}) {
        FilterSpec spec = FilterSpec.of(type).withCapacity(capacity).withFpp(fpp);
        LongBloomFilter single = BloomFilters.createForLongs(spec);
        LongStream.of(keys).forEach(single::add);
        LongBloomFilter batched = BloomFilters.createForLongs(spec);
        batched.addAll(keys);
        assertThat(Arrays.mismatch(bytes(batched), bytes(single))).as("%s", spec).isNegative();

        boolean[] answers = new boolean[queries.length];
        int hits = batched.mightContainAll(queries, answers);
        assertThat(LongStream.of(queries).filter(key -> answers[(int) key]).toArray())
            .as("%s", spec)
            .hasSize(hits)
            .isEqualTo(LongStream.of(queries).filter(single::mightContain).toArray());
      }
    }
  }

  @ParameterizedTest
  @MethodSource(TYPES)
  void aMergeComparesGeometryAndNamesEveryDifference(String type) throws IOException {
    FilterSpec spec = FilterSpec.of(type).withCapacity(1000);
    LongBloomFilter filter = BloomFilters.createForLongs(spec);
    filter.add(1L);
    byte[] before = bytes(filter);

    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> filter.merge(BloomFilters.createForLongs(spec.withSeed(7).withHash("murmur3"))))
        .withMessageContainingAll("xxh3 here, murmur3", "0 here, 7");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> filter.merge(BloomFilters.createForLongs(spec.withCapacity(2000))))
        .withMessageContaining("differ in size");
    assertThat(bytes(filter)).isEqualTo(before);
  }

  /** A small filter and many rounds, so that writers keep meeting in the same words. */
  @ParameterizedTest
  @MethodSource(TYPES)
  void addsBatchesMergesSavesAndLookupsRaceWithoutLoss(String type) throws Exception {
    int each = 1000;
    FilterSpec spec = FilterSpec.of(type).withCapacity(5L * each);
    ExecutorService pool = Executors.newFixedThreadPool(5);
    try {
      for (int round = 0; round < 300; round++) {
        long[] keys = LongStream.range(4L * each * round, 4L * each * (round + 1)).toArray();
        LongBloomFilter filter = BloomFilters.createForLongs(spec);
        AtomicInteger returned = new AtomicInteger();
        List<Callable<Object>> tasks = new ArrayList<>();
        tasks.add(
            repeat(
                each,
                i -> {
                  filter.add(keys[i]);
                  returned.set(i + 1);
                }));
        tasks.add(
            repeat(
                each,
                i -> {
                  filter.add(keys[each + i]);
                  assertThat(filter.mightContain(keys[each + i])).isTrue();
                }));
        tasks.add(repeat(each / 20, i -> filter.addAll(keys, 2 * each + 20 * i, 20)));
        tasks.add(
            repeat(
                each / 50,
                i -> {
                  LongBloomFilter part = BloomFilters.createForLongs(spec);
                  part.addAll(keys, 3 * each + 50 * i, 50);
                  filter.merge(part);
                }));
        tasks.add(
            repeat(
                5,
                i -> {
                  int added = returned.get();
                  LongBloomFilter saved =
                      BloomFilters.readForLongs(new ByteArrayInputStream(bytes(filter)));
                  assertThat(saved.mightContainAll(keys, 0, added, new boolean[each]))
                      .isEqualTo(added);
                  assertThat(filter.mightContainAll(keys, 0, added, new boolean[each]))
                      .isEqualTo(added);
                }));
        for (Future<Object> task : pool.invokeAll(tasks)) {
          task.get();
        }
        assertThat(filter.mightContainAll(keys, new boolean[keys.length])).isEqualTo(keys.length);
      }
    } finally {
      pool.shutdown();
    }
  }

  private static Callable<Object> repeat(int times, Step step) {
    return () -> {
      for (int i = 0; i < times; i++) {
        step.run(i);
      }
      return null;
    };
  }

  private interface Step {
    void run(int index) throws IOException;
  }
}
