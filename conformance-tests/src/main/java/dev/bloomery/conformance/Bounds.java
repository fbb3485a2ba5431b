package dev.bloomery.conformance;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * How far chance alone may carry a count.
 *
 * @param risk the chance that a correct plugin goes past one bound
 */
record Bounds(double risk) {

  /**
   * A run makes under 200 statistical assertions for each hash, counting those that {@link #split}
   * one risk as one. So with up to 50 hashes, a correct plugin fails under once in a million runs.
   */
  static final Bounds PER_ASSERTION = new Bounds(1e-10);

  /** Returns bounds for this many comparisons, which together have this one's risk. */
  Bounds split(int comparisons) {
    return new Bounds(risk / comparisons);
  }

  /** Returns the most successes in independent trials. */
  int most(int trials, double chance) {
    return BinomialDistribution.of(trials, chance).inverseSurvivalProbability(risk);
  }

  /** Returns the fewest successes in independent trials. */
  int fewest(int trials, double chance) {
    return BinomialDistribution.of(trials, chance).inverseCumulativeProbability(risk);
  }

  /** Returns the most rare events, given how many are expected. */
  int mostEvents(double expected) {
    return PoissonDistribution.of(expected).inverseSurvivalProbability(risk);
  }

  /**
   * Returns the most false positives in all of a pool of filters whose mean rate is the target.
   *
   * <p>If the filters all had one rate, the total would be binomial. They don't, small ones least
   * of all, so Student's t on the filters' own counts allows for their spread. The t bound is exact
   * for normal counts and errs towards passing for counts skewed to the right, as a filter's are.
   * The binomial bound covers counts too small to show a spread. With the test for outliers, this
   * takes the risk twice.
   */
  long mostPooled(long[] hitsPerFilter, int probesPerFilter, double target) {
    int filters = hitsPerFilter.length;
    int probes = Math.multiplyExact(filters, probesPerFilter);
    if (hasImpossibleOutliers(hitsPerFilter, probesPerFilter * target)) {
      return most(probes, target);
    }
    double mean = Arrays.stream(hitsPerFilter).average().orElseThrow();
    double squares = Arrays.stream(hitsPerFilter).mapToDouble(h -> (h - mean) * (h - mean)).sum();
    double t = TDistribution.of(filters - 1).inverseSurvivalProbability(risk);
    double withSpread = probes * target + t * Math.sqrt(squares / (filters - 1) * filters);
    return Math.max(most(probes, target), (long) withSpread);
  }

  /**
   * A few very bad filters widen the t bound by more than they add to the total. But by Markov's
   * inequality, a filter reaches h hits with a chance of at most expected / h, whatever the spread.
   */
  private boolean hasImpossibleOutliers(long[] hitsPerFilter, double expectedEach) {
    long[] sorted = Arrays.stream(hitsPerFilter).sorted().toArray();
    int filters = sorted.length;
    for (int worst = 1; worst <= filters && sorted[filters - worst] > expectedEach; worst++) {
      double chance = expectedEach / sorted[filters - worst];
      if (BinomialDistribution.of(filters, chance).survivalProbability(worst - 1)
          < risk / filters) {
        return true;
      }
    }
    return false;
  }
}
