package dev.bloomery.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.fail;

import dev.bloomery.BloomFilter;
import dev.bloomery.CountingBloomFilter;
import dev.bloomery.FilterSpec;
import dev.bloomery.LongBloomFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Measures false-positive rates. No two filters of a cell share a key, so they are independent. */
final class RateChecks {

  private static final double[] RATES = {0.25, 0.01, 1e-4, 1e-6};

  /** At 1% and 9.6 bits a key, this many keys take more than 2^32 bits. */
  private static final int HUGE_CAPACITY = 500_000_000;

  private final Trial trial;
  private final History history;
  private final List<Measurement> measured = new ArrayList<>();

  private RateChecks(Trial trial, History history) {
    this.trial = trial;
    this.history = history;
  }

  static void largeFilters(Trial trial) {
    RateChecks rates = new RateChecks(trial, History.ADDED);
    rates.measureEachRate(1_000);
    if (trial.effort != Effort.REMOTE) {
      rates.measure(Cell.of(10_000, 0.01));
      rates.measureEachRate(100_000);
    } else if (trial.hash.equals(trial.factory.hashes().firstKey())) {
      // The one remote cell with enough lookups to tell 1.1% from 1%.
      rates.measure(Cell.of(10_000, 0.01), 80, 3_000_000);
    }
    if (trial.effort == Effort.THOROUGH) {
      rates.measure(Cell.of(1_000_000, 0.01));
      rates.measureLowestRate(10_000);
    }
    rates.judge();
  }

  static void smallFilters(Trial trial) {
    RateChecks rates = new RateChecks(trial, History.ADDED);
    List.of(1, 10, 100).forEach(rates::measureEachRate);
    if (trial.effort == Effort.THOROUGH) {
      rates.measureLowestRate(10);
    }
    rates.judge();
  }

  static void keyShapes(Trial trial) {
    RateChecks rates = new RateChecks(trial, History.ADDED);
    for (Keys<?> keys : List.of(Keys.STRIDED, Keys.SHARED_PREFIX, Keys.SHORT)) {
      for (int capacity : new int[] {10, trial.effort.pick(500, 5_000, 50_000)}) {
        rates.measure(Cell.of(capacity, 0.01).withKeys(keys));
        rates.measure(Cell.of(capacity, 1e-4).withKeys(keys));
      }
    }
    rates.judge();
  }

  /** MurmurHash3 leaves bit 0 clear when the seed equals the length of a key of up to 8 bytes. */
  static void seeds(Trial trial) {
    RateChecks rates = new RateChecks(trial, History.ADDED);
    int capacity = trial.effort.pick(500, 10_000, 50_000);
    rates.measure(Cell.of(capacity, 0.01).withSeed(Long.BYTES));
    rates.measure(Cell.of(capacity, 1e-4).withSeed(Long.BYTES));
    rates.measure(Cell.of(capacity, 0.01).withSeed(3).withKeys(Keys.SHORT));
    rates.measure(Cell.of(capacity, 0.01).withSeed(Long.MIN_VALUE));
    rates.judge();
  }

  /** Adds only raise a rate, so the rate at the last key bounds it at the end of every stage. */
  static void growth(Trial trial) {
    RateChecks rates = new RateChecks(trial, History.ADDED);
    int far = trial.effort.pick(5_000, 50_000, 500_000);
    rates.measure(Cell.of(1, 0.01).withLoad(1_000));
    rates.measure(Cell.of(100, 0.25).withLoad(5_000));
    rates.measure(Cell.of(100, 0.01).withLoad(far));
    rates.measure(Cell.of(1_000, 1e-4).withLoad(far));
    rates.judge();
  }

  static void afterMerge(Trial trial) {
    RateChecks rates = new RateChecks(trial, History.MERGED);
    // Short of the capacity, since a growing type may refuse a merge that would overfill it.
    rates.measure(Cell.of(5_000, 0.01).withLoad(4_000));
    rates.judge();
  }

  static void afterRemoval(Trial trial) {
    RateChecks rates = new RateChecks(trial, History.REPLACED);
    rates.measure(Cell.of(trial.effort.pick(200, 5_000, 50_000), 0.01));
    rates.judge();
  }

  /** One filter stands for the mean here: at this size, filters differ by under 0.1%. */
  static void hugeFilter(Trial trial) {
    Cell cell = Cell.of(HUGE_CAPACITY, 0.01);
    LongBloomFilter filter = trial.longs(cell.capacity(), cell.fpp());
    int step = cell.load() / 500;
    int sample = 20_000;
    // Filling can take minutes, so a loss that shows at once is reported at once.
    for (long from = 0; from < cell.load(); from += step) {
      Keys.SEQUENTIAL.add(filter, from, step);
      Trial.requirePresent(filter, from, sample, "while a huge filter fills");
    }
    for (long from = 0; from < cell.load(); from += step) {
      Trial.requirePresent(filter, from, sample, "in a full huge filter");
    }
    int probes = 4_000_000;
    long hits = Keys.SEQUENTIAL.hits(filter, Trial.ABSENT, probes);
    long allowed = Bounds.PER_ASSERTION.most(probes, cell.fpp());
    RateChecks rates = new RateChecks(trial, History.ADDED);
    rates.measured.add(new Measurement(trial.rule, filter.spec(), cell, 1, probes, hits, allowed));
    rates.judge();
  }

  /** Measures one cell, for the kit's tests of its own power. */
  static Measurement measureOne(Trial trial, Cell cell) {
    RateChecks rates = new RateChecks(trial, History.ADDED);
    rates.measure(cell);
    return rates.measured.get(0);
  }

  private void measureEachRate(int capacity) {
    Arrays.stream(RATES).forEach(fpp -> measure(Cell.of(capacity, fpp)));
  }

  private void measureLowestRate(int capacity) {
    Cell cell = Cell.of(capacity, 1e-8);
    if (trial.accepts(capacity, cell.fpp())) {
      measure(cell);
    }
  }

  private void measure(Cell cell) {
    measure(cell, cell.filters(trial.effort), cell.probes(trial.effort));
  }

  private void measure(Cell cell, int filters, int probes) {
    FilterSpec spec = trial.spec(cell.capacity(), cell.fpp()).withSeed(cell.seed());
    int probesEach = probes / filters;
    long keysEach = 2L * cell.load() + probesEach;
    long[] hits = new long[filters];
    Arrays.setAll(hits, i -> probeOne(spec, cell.keys(), i * keysEach, cell.load(), probesEach));
    long allowed = Bounds.PER_ASSERTION.mostPooled(hits, probesEach, cell.fpp());
    long total = Arrays.stream(hits).sum();
    measured.add(
        new Measurement(
            trial.rule, spec, cell, filters, (long) filters * probesEach, total, allowed));
  }

  /** Fills one filter with the keys from {@code first}, and looks up those that follow them. */
  private <T> long probeOne(FilterSpec spec, Keys<T> keys, long first, int load, int probes) {
    BloomFilter<T> filter = trial.create(spec, keys.type());
    switch (history) {
      case ADDED -> keys.add(filter, first, load);
      case MERGED -> {
        BloomFilter<T> other = trial.create(spec, keys.type());
        keys.add(filter, first, load / 2);
        keys.add(other, first + load / 2, load - load / 2);
        filter.merge(other);
      }
      case REPLACED -> {
        long earlier = first + load + probes;
        keys.add(filter, earlier, load);
        keys.list(earlier, load).forEach(((CountingBloomFilter<T>) filter)::remove);
        keys.add(filter, first, load);
      }
    }
    // Otherwise a filter could keep its rate by dropping keys.
    int sample = Math.min(load, 100);
    Trial.requireNone(
        sample - keys.hits(filter, first + load - sample, sample), sample, "keys absent");
    long hits = keys.hits(filter, first + load, probes);
    trial.discardFilters();
    return hits;
  }

  /** Reports every cell, and then fails if any was over its bound. */
  private void judge() {
    measured.forEach(trial.report::add);
    List<Measurement> over = measured.stream().filter(cell -> !cell.passed()).toList();
    if (!over.isEmpty()) {
      trial.blame(over.get(0).spec());
      fail(
          "%s of %s cells over the target\n%s",
          over.size(), measured.size(), over.stream().map(Object::toString).collect(joining("\n")));
    }
  }

  /** How a filter came by its keys. */
  private enum History {
    ADDED,
    MERGED,
    REPLACED
  }
}
