package dev.bloomery.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bloomery.LongBloomFilter;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.Snapshot;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * Shows an index that is cut short or reduced with a bias, without filling a large filter. Keys
 * must fall on the parts of its payload as they do in small filters, whatever the layout is.
 */
final class SpreadChecks {

  private static final int PARTS = 12;
  private static final int SMALL_FILTERS = 64;
  private static final int KEYS = 4_096 * SMALL_FILTERS;

  private SpreadChecks() {}

  /** Sizes are 3 times a power of 2, where a remainder is at its most uneven. */
  static void likeSmallFilters(Trial trial) {
    double bitsPerKey = trial.longs(100_000, 0.01).stats().sizeInBits() / 1e5;
    compare(trial, (long) ((3L << trial.effort.pick(24, 29, 29)) / bitsPerKey));
    if (trial.effort == Effort.THOROUGH) {
      compare(trial, (long) ((3L << 31) / bitsPerKey));
    }
  }

  private static void compare(Trial trial, long capacity) {
    double[] small = shares(trial, capacity, SMALL_FILTERS);
    double[] large = shares(trial, capacity, 1);
    // A share varies most if each key falls wholly inside or outside the part, at even odds.
    double drift = (double) Bounds.PER_ASSERTION.split(4 * PARTS).most(KEYS, 0.5) / KEYS - 0.5;
    for (int part = 0; part < PARTS; part++) {
      assertThat(large[part])
          .as("the share of part %s of %s in the changed words, beside small filters", part, PARTS)
          .isCloseTo(small[part], within(2 * drift));
    }
  }

  /** Splits a capacity and the keys among some filters. Returns where their words changed. */
  private static double[] shares(Trial trial, long capacity, int filters) {
    long keysEach = KEYS / filters;
    long[] changed = new long[PARTS];
    for (int i = 0; i < filters; i++) {
      LongBloomFilter filter = trial.longs(capacity / filters, 0.01);
      long[] before = wordsInUse(filter);
      Keys.SEQUENTIAL.add(filter, i * keysEach, keysEach);
      Trial.requirePresent(filter, i * keysEach, keysEach, "in a large filter");
      long[] after = wordsInUse(filter);
      Arrays.setAll(changed, part -> changed[part] + Math.abs(after[part] - before[part]));
      trial.discardFilters();
    }
    double total = (double) Math.max(1, Arrays.stream(changed).sum());
    return Arrays.stream(changed).mapToDouble(count -> count / total).toArray();
  }

  /** Counts the words that aren't 0 in each equal part of a filter's payload. */
  private static long[] wordsInUse(LongBloomFilter filter) {
    Snapshot snapshot = filter.unwrap(HashFilter.Storable.class).snapshot();
    long words = snapshot.words();
    long[] inUse = new long[PARTS];
    long at = 0;
    for (LongBuffer buffer : snapshot.payload()) {
      for (; buffer.hasRemaining(); at++) {
        if (buffer.get() != 0) {
          inUse[(int) (at * PARTS / words)]++;
        }
      }
    }
    return inUse;
  }
}
