package dev.bloomery.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bloomery.FilterStats;
import dev.bloomery.LongBloomFilter;

/** Compares what a filter says of itself with what the kit did to it and measures. */
final class StatsChecks {

  static final int CAPACITY = 20_000;

  /** How far the contract lets an estimate be off. Chance moves a count of 10,000 by under 1%. */
  private static final int TOLERANCE_PERCENT = 10;

  private StatsChecks() {}

  static void truth(Trial trial) {
    LongBloomFilter filter = trial.longs(CAPACITY, 0.05);
    assertThat(filter.stats().estimatedCount()).as("estimatedCount when empty").isZero();
    assertThat(filter.stats().expectedFpp()).as("expectedFpp when empty").isZero();
    assertThat(filter.stats().overCapacity()).as("overCapacity when empty").isFalse();

    Keys.SEQUENTIAL.add(filter, 0, CAPACITY / 2);
    requireTrue(trial, filter, CAPACITY / 2, "when half full");
    assertThat(filter.stats().overCapacity()).as("overCapacity when half full").isFalse();

    Keys.SEQUENTIAL.add(filter, 0, CAPACITY);
    requireTrue(trial, filter, CAPACITY, "when full, with half of the keys added twice");
  }

  static void overfilled(Trial trial) {
    int capacity = trial.effort.pick(200, 1_000, 10_000);
    LongBloomFilter filter = trial.filled(capacity, 100L * capacity);
    FilterStats stats = filter.stats();
    assertThat(stats.expectedFpp()).as("expectedFpp at 100 times the capacity").isBetween(0.0, 1.0);
    assertThat(stats.estimatedCount())
        .as("estimatedCount at 100 times the capacity")
        .isBetween((long) capacity, 1_000L * capacity);

    // A filter that grows, or has a large least size, may still keep its rate. So measure it.
    int probes = 10_000;
    long hits = Keys.SEQUENTIAL.hits(filter, Trial.ABSENT, probes);
    double target = filter.spec().fpp();
    if (hits > Bounds.PER_ASSERTION.most(probes, target)) {
      assertThat(stats.expectedFpp())
          .as("expectedFpp, beside %s false positives in %s lookups", hits, probes)
          .isGreaterThan(target);
    }
    assertThat(stats.overCapacity())
        .as("overCapacity of %s", stats)
        .isEqualTo(stats.expectedFpp() > target);
  }

  /** Fails unless the count and the rate that a filter states are within the tolerance. */
  static void requireTrue(Trial trial, LongBloomFilter filter, long keys, String when) {
    FilterStats stats = filter.stats();
    assertThat(stats.estimatedCount())
        .as("estimatedCount %s", when)
        .isCloseTo(keys, withinPercentage(TOLERANCE_PERCENT));
    assertThat(stats.expectedFpp()).as("expectedFpp %s", when).isBetween(0.0, 1.0);

    int probes = trial.effort.pick(50_000, 1_000_000, 10_000_000);
    double slack = stats.expectedFpp() * TOLERANCE_PERCENT / 100;
    Bounds bounds = Bounds.PER_ASSERTION.split(2);
    assertThat(Keys.SEQUENTIAL.hits(filter, Trial.ABSENT, probes))
        .as(
            "false positives in %s lookups %s, at expectedFpp=%s",
            probes, when, stats.expectedFpp())
        .isBetween(
            (long) bounds.fewest(probes, stats.expectedFpp() - slack),
            (long) bounds.most(probes, Math.min(1, stats.expectedFpp() + slack)));
  }
}
