package dev.bloomery.standard;

import dev.bloomery.standard.Sizing.Target;

/** The model of a standard filter's rate, and the search for the smallest one that is enough. */
final class StandardSizing {
  /*
   * A filter with X bits set has the rate (X/m)^k, where X is the number of bins that nk balls
   * occupy. Both figures below are upper bounds that are tight for large m. StrictMath, because
   * filters sized on different machines must agree in order to merge.
   */

  static final Sizing<StandardLayout> SIZING = new Sizing<>(StandardSizing::smallest);

  private static final double LN_1000 = StrictMath.log(1000);

  private StandardSizing() {}

  private static StandardLayout smallest(long n, Target target) {
    int textbookK = (int) Math.round(-StrictMath.log(target.mean()) / StrictMath.log(2));
    StandardLayout best = null;
    for (int k = Math.max(1, textbookK - 2); k <= textbookK + 1; k++) {
      int hashes = k;
      long words =
          Sizing.least(
              Words.MAX,
              tried ->
                  meanRate(tried * Long.SIZE, hashes, n) <= target.mean()
                      && quantileRate(tried * Long.SIZE, hashes, n) <= target.quantile());
      if (words > 0 && (best == null || words < best.words())) {
        best = new StandardLayout(words * Long.SIZE, k);
      }
    }
    if (best == null) {
      throw Words.tooLarge(n, target.p());
    }
    return best;
  }

  /**
   * Bounds the mean rate. Bits are negatively associated, so a query with j distinct positions
   * passes with a chance of at most q^j, where q is the chance that one bit is set.
   */
  static double meanRate(long m, int k, long n) {
    double q = -StrictMath.expm1(logClear(m, k, n));
    double[] passWithDistinct = new double[k + 1];
    passWithDistinct[0] = 1;
    for (int drawn = 1; drawn <= k; drawn++) {
      for (int j = drawn; j >= 1; j--) {
        passWithDistinct[j] =
            passWithDistinct[j] * j / m + passWithDistinct[j - 1] * (m - j + 1) / m * q;
      }
      passWithDistinct[0] = 0;
    }
    double rate = 0;
    for (double part : passWithDistinct) {
      rate += part;
    }
    return rate;
  }

  /**
   * Bounds the rate of 99.9% of filters. X is distributed as a sum of independent coin flips, so
   * Bernstein's inequality applies with its exact variance.
   */
  static double quantileRate(long m, int k, long n) {
    double balls = (double) n * k;
    double clear = StrictMath.exp(logClear(m, k, n));
    double set = -StrictMath.expm1(logClear(m, k, n));
    double pairs = StrictMath.expm1(balls * StrictMath.log1p(-1 / ((m - 1.0) * (m - 1.0))));
    double variance = Math.max(0, m * clear * set + m * (m - 1.0) * clear * clear * pairs);
    double margin = LN_1000 / 3 + Math.sqrt(LN_1000 * LN_1000 / 9 + 2 * LN_1000 * variance);
    return StrictMath.pow(Math.min(m * set + margin, Math.min(balls, (double) m)) / m, k);
  }

  private static double logClear(long m, int k, long n) {
    return (double) n * k * StrictMath.log1p(-1.0 / m);
  }
}
