package dev.bloomery.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The two error rates of the kit's test of a rate. */
class BoundsTest {

  /**
   * A risk of 1e-10 can't be observed, so this asks for 1e-2, of simulated pools whose mean is the
   * target. The spread is the standard deviation of the filters' rates over their mean.
   */
  @ParameterizedTest
  @CsvSource({"16, 0.01, 0.01", "16, 20, 1", "32, 1000, 0.02", "32, 300, 0.3", "256, 10, 2"})
  void falseAlarmsStayWithinTheRisk(int filters, double hitsEach, double spread) {
    int runs = 5_000;
    int probes = 1_000_000;
    Bounds bounds = new Bounds(0.01);
    UniformRandomProvider random = new SplittableRandom(1)::nextLong;
    ContinuousDistribution.Sampler means =
        GammaDistribution.of(1 / (spread * spread), hitsEach * spread * spread)
            .createSampler(random);
    int alarms = 0;
    for (int run = 0; run < runs; run++) {
      long[] hits = new long[filters];
      Arrays.setAll(
          hits, i -> PoissonDistribution.of(means.sample()).createSampler(random).sample());
      long allowed = bounds.mostPooled(hits, probes, hitsEach / probes);
      alarms += Arrays.stream(hits).sum() > allowed ? 1 : 0;
    }
    assertThat(alarms).isLessThanOrEqualTo(new Bounds(1e-6).most(runs, bounds.risk()));
  }

  /** Real filters, in one cell of the many. No miss in 459 shows 99% power with 99% confidence. */
  @Test
  void tenPercentOverIsCaughtEveryTime() {
    Kit.Suite suite = new Kit.Suite(SlicedProvider.atTimesTarget(1.1, Sliced::new));
    int runs = Effort.requested(false).pick(0, 5, 459);
    for (int seed = 0; seed < runs; seed++) {
      try (Trial trial = new Trial(suite, suite.factory(), Rule.F09, "xxh3", new RateReport())) {
        Measurement measured = RateChecks.measureOne(trial, Cell.of(1_000, 0.01).withSeed(seed));
        assertThat(measured.passed()).as("%s", measured).isFalse();
      }
    }
  }
}
