package dev.bloomery.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.LongBloomFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * At capacity, the mean rate is at most 0.95 p, and 99.9% of filters are within p. The burden of
 * proof is on the filter: each check passes only if the data rule out the opposite.
 */
class PromiseTest {

  private static final boolean THOROUGH = Boolean.getBoolean("bloomery.thorough");

  /** The chance that a check accepts a filter that is exactly on the promised limit. */
  private static final double DOUBT = 0.05;

  /** The chance that real lookups disagree with a correct model, in each direction. */
  private static final double FALSE_ALARM = 1e-9;

  static List<FilterSpec> grid() {
    List<FilterSpec> specs = new ArrayList<>();
    for (String type : List.of("standard", "blocked")) {
      for (String hash : List.of("xxh3", "murmur3")) {
        for (long n : new long[] {1, 10, 100, 1000, 100_000}) {
          for (double p : new double[] {1e-2, 1e-4, 1e-6}) {
            specs.add(FilterSpec.of(type).withHash(hash).withCapacity(n).withFpp(p));
          }
        }
      }
    }
    return specs;
  }

  /** Sizes go up in steps. These are the last capacities before a step, with the least slack. */
  static List<FilterSpec> tightest() {
    List<FilterSpec> specs = new ArrayList<>();
    for (String type : List.of("standard", "blocked")) {
      for (double p : new double[] {0.5, 0.01, 0.004, 1e-6}) {
        FilterSpec spec = FilterSpec.of(type).withFpp(p);
        for (long n = 1, steps = 0; steps < (THOROUGH ? 20 : 2); n++) {
          if (bits(spec.withCapacity(n + 1)) > bits(spec.withCapacity(n))) {
            specs.add(spec.withCapacity(n));
            steps++;
          }
        }
      }
    }
    // With this seed, bit 0 of every hash of a long is 0.
    specs.add(FilterSpec.parse("type=blocked, capacity=100_000, hash=murmur3, seed=8"));
    return specs;
  }

  @ParameterizedTest
  @MethodSource({"grid", "tightest"})
  void trueRatesKeepThePromise(FilterSpec spec) {
    boolean large = spec.capacity() >= 100_000;
    double[] rates = new double[large ? 60 : THOROUGH ? 100_000 : 5000];
    Arrays.setAll(rates, i -> new SavedBits(filled(spec, i)).trueRate() / spec.fpp());
    double mean = Arrays.stream(rates).average().orElseThrow();
    int degrees = rates.length - 1;
    double sd = Math.sqrt(Arrays.stream(rates).map(r -> (r - mean) * (r - mean)).sum() / degrees);
    double highestMean =
        mean
            + TDistribution.of(degrees).inverseSurvivalProbability(DOUBT)
                * sd
                / Math.sqrt(rates.length);

    assertThat(highestMean).as("the mean rate, over fpp").isLessThanOrEqualTo(0.95);
    if (large) {
      // A rate that averages over thousands of lines is normal, so its spread gives its tail.
      double highestSd =
          sd
              * Math.sqrt(
                  degrees / ChiSquaredDistribution.of(degrees).inverseCumulativeProbability(DOUBT));
      double z = NormalDistribution.of(0, 1).inverseCumulativeProbability(0.999);
      assertThat(highestMean + z * highestSd)
          .as("the 99.9% point, over fpp")
          .isLessThanOrEqualTo(1);
    } else {
      int over = (int) Arrays.stream(rates).filter(rate -> rate > 1).count();
      assertThat(BinomialDistribution.of(rates.length, 0.001).cumulativeProbability(over))
          .as("the chance of only %s of %s over fpp, were 0.1%% of all", over, rates.length)
          .isLessThan(DOUBT);
    }
  }

  @ParameterizedTest
  @MethodSource("grid")
  void realLookupsConfirmTheTrueRate(FilterSpec spec) {
    int filters = 10;
    long lookups = (long) Math.min(THOROUGH ? 3e7 : 4e5, (THOROUGH ? 1e4 : 1e3) / spec.fpp());
    double expected = 0;
    long passed = 0;
    for (int i = 0; i < filters; i++) {
      LongBloomFilter filter = filled(spec, i);
      expected += lookups * new SavedBits(filter).trueRate();
      passed += countPresent(filter, -(i + 1) * lookups, lookups);
    }
    assertPoisson(passed, expected);
  }

  @Test
  void bitCountsGiveTheRateThatEveryMaskDoes() {
    LongBloomFilter filter = filled(FilterSpec.parse("type=blocked, capacity=1e6"), 0);
    SavedBits bits = new SavedBits(filter);
    assertThat(bits.trueRate(true)).isCloseTo(bits.trueRate(false), withinPercentage(0.1));
    assertThat(filter.stats().expectedFpp())
        .isCloseTo(bits.trueRate(false), withinPercentage(1e-6));
  }

  @ParameterizedTest
  @ValueSource(strings = {"standard", "blocked"})
  @EnabledIfSystemProperty(named = "bloomery.thorough", matches = "true")
  void aBillionKeysKeepThePromise(String type) {
    long n = 1_000_000_000;
    LongBloomFilter filter = filled(FilterSpec.of(type).withCapacity(n), 0);
    long lookups = 100_000_000;
    long passed = countPresent(filter, -lookups, lookups);
    double rate = filter.stats().expectedFpp();
    System.out.printf("%s: %s, measured %s%n", type, filter.stats(), (double) passed / lookups);

    assertThat(countPresent(filter, 0, n)).isEqualTo(n);
    assertThat(rate).isLessThanOrEqualTo(0.0095);
    assertPoisson(passed, lookups * rate);
  }

  private static void assertPoisson(long passed, double expected) {
    PoissonDistribution model = PoissonDistribution.of(expected);
    assertThat(passed)
        .as("false positives, where the bits predict %.1f", expected)
        .isBetween(
            (long) model.inverseCumulativeProbability(FALSE_ALARM),
            (long) model.inverseSurvivalProbability(FALSE_ALARM));
  }

  private static long bits(FilterSpec spec) {
    return BloomFilters.plan(spec).sizeInBits();
  }

  /** Returns a filter holding the given run of consecutive longs, the hardest keys for a hash. */
  private static LongBloomFilter filled(FilterSpec spec, long run) {
    LongBloomFilter filter = BloomFilters.createForLongs(spec);
    long end = (run + 1) * spec.capacity();
    for (long next = run * spec.capacity(); next < end; next += 10_000) {
      filter.addAll(LongStream.range(next, Math.min(end, next + 10_000)).toArray());
    }
    return filter;
  }

  private static long countPresent(LongBloomFilter filter, long first, long count) {
    long[] keys = new long[10_000];
    boolean[] results = new boolean[keys.length];
    long present = 0;
    for (long done = 0; done < count; done += keys.length) {
      long start = first + done;
      Arrays.setAll(keys, i -> start + i);
      present +=
          filter.mightContainAll(keys, 0, (int) Math.min(keys.length, count - done), results);
    }
    return present;
  }
}
