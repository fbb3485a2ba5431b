package dev.bloomery.conformance;

import static dev.bloomery.conformance.StatsChecks.CAPACITY;
import static dev.bloomery.conformance.Trial.answers;
import static dev.bloomery.conformance.Trial.requirePresent;
import static dev.bloomery.conformance.Trial.requireSame;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterPlan;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.spi.Capability;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Merging. */
final class MergeChecks {

  private static final long[] PROBES = Keys.range(0, 20_000);

  private MergeChecks() {}

  static void keepsKeys(Trial trial) throws Exception {
    LongBloomFilter target = trial.filled(5_000, 1_000);
    LongBloomFilter source = trial.longs(5_000, 0.01);
    source.addAll(Keys.range(500, 1_500));
    boolean[] sourceBefore = answers(source, PROBES);
    target.merge(source);
    requirePresent(target, 0, 2_000, "after a merge");
    target.merge(target);
    requirePresent(target, 0, 2_000, "after a merge with itself");
    target.merge(trial.longs(5_000, 0.01));
    target.addAll(Keys.range(2_000, 2_000));
    requirePresent(target, 0, 4_000, "after a merge with an empty filter, and more adds");
    requireSame(sourceBefore, answers(source, PROBES), "in the source of a merge");

    overfull(trial, 0, 5_000);
    overfull(trial, 5_000, 10);
    overfull(trial, 2_000, 5_000);
    RaceChecks.merges(trial);
  }

  /** A growing type may refuse a merge that would cost it its rate. It may not lose keys. */
  private static void overfull(Trial trial, int targetKeys, int sourceKeys) {
    LongBloomFilter target = trial.filled(1_000, targetKeys);
    LongBloomFilter source = trial.longs(1_000, 0.01);
    source.addAll(Keys.range(targetKeys, sourceKeys));
    boolean[] before = answers(target, PROBES);
    try {
      target.merge(source);
    } catch (IllegalArgumentException e) {
      if (!trial.declares(Capability.GROW)) {
        throw e;
      }
      requireSame(before, answers(target, PROBES), "after a refused merge");
      return;
    }
    requirePresent(target, 0, targetKeys + sourceKeys, "after a merge past the capacity");
  }

  static void rateAndStats(Trial trial) {
    int half = CAPACITY * 2 / 5;
    LongBloomFilter target = trial.filled(CAPACITY, half);
    LongBloomFilter source = trial.longs(CAPACITY, 0.01);
    source.addAll(Keys.range(half, half));
    target.merge(source);
    StatsChecks.requireTrue(trial, target, 2L * half, "after a merge");
    RateChecks.afterMerge(trial);
  }

  @SuppressWarnings("unchecked") // Erasure lets a user pass a filter of another key type.
  static void unlike(Trial trial) {
    FilterSpec spec = trial.spec(2_000, 0.01);
    List<FilterSpec> others = new ArrayList<>();
    // A type that rounds its sizes may give two specs one geometry, and those filters are alike.
    Stream.of(spec.withCapacity(500), spec.withCapacity(50_000), spec.withFpp(1e-5))
        .filter(other -> !geometry(trial, other).equals(geometry(trial, spec)))
        .forEach(others::add);
    others.add(spec.withSeed(Trial.SEED + 1));
    trial.factory.hashes().keySet().stream()
        .filter(hash -> !hash.equals(trial.hash))
        .forEach(hash -> others.add(spec.withHash(hash)));
    for (FilterSpec other : others) {
      BloomFilter<Long> source = trial.create(other, KeyType.LONG);
      Keys.SEQUENTIAL.add(source, 500, 400);
      requireRefused(trial, source);
    }
    BloomFilter<?> strings = trial.create(spec, KeyType.STRING);
    requireRefused(trial, (BloomFilter<Long>) strings);
  }

  /** Plans from a filter's own spec, which has any options that the suite adds. */
  private static List<Number> geometry(Trial trial, FilterSpec spec) {
    FilterPlan plan = trial.factory.plan(trial.create(spec, KeyType.LONG).spec());
    return List.of(plan.sizeInBits(), plan.hashes());
  }

  private static void requireRefused(Trial trial, BloomFilter<Long> source) {
    LongBloomFilter target = trial.filled(2_000, 500);
    boolean[] before = answers(target, PROBES);
    Trial.requireRefused(
        IllegalArgumentException.class, "a merge with " + source, () -> target.merge(source));
    requireSame(before, answers(target, PROBES), "after a refused merge with " + source);
  }
}
