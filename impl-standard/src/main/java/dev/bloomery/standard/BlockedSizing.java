package dev.bloomery.standard;

import dev.bloomery.standard.Sizing.Target;

/** The model of a blocked filter's rate, and the search for the smallest one that is enough. */
final class BlockedSizing {
  /*
   * A word with c bits set passes a probe with chance f(c) = C(c,3) / C(64,3). A line passes with
   * chance r = A * B, where A and B are the means of f over its two halves, and a filter of L lines
   * with P probes has the rate S^P, where S is the mean of r over its lines.
   *
   * The number of probes that land in a line is binomial. Given that load, the halves are
   * independent, and a Markov chain gives the exact distribution of c, so the mean of S is exact.
   * Loads in different words or lines are negatively associated, so treating them as independent
   * bounds the variance of S from above. The 99.9% point comes from the log-normal with that mean
   * and variance; PromiseTest checks it against the true rates of many filters.
   */

  static final Sizing<BlockedLayout> SIZING = new Sizing<>(BlockedSizing::smallest);

  /** Below this rate for one probe, a further probe saves more than 12% of the optimum size. */
  private static final double LEAST_PROBE_RATE = 0.0035;

  private static final double Z_999 = 3.0903;

  /** A line at half this load already passes 3 probes in 4, beyond any allowed rate. */
  private static final int MAX_LOAD = 512;

  /** E[r] and an upper bound on E[r^2], by the line's load. */
  private static final double[] RATE = new double[MAX_LOAD + 1];

  private static final double[] SQUARED_RATE = new double[MAX_LOAD + 1];

  static {
    double[] bitsSet = new double[Long.SIZE + 1];
    bitsSet[0] = 1;
    for (int load = 1; load <= MAX_LOAD; load++) {
      landOneProbe(bitsSet);
      double mean = 0;
      double meanSquare = 0;
      for (int c = 0; c <= Long.SIZE; c++) {
        mean += bitsSet[c] * wordRate(c);
        meanSquare += bitsSet[c] * wordRate(c) * wordRate(c);
      }
      double halfSquare = meanSquare / 4 + mean * mean * 3 / 4;
      RATE[load] = mean * mean;
      SQUARED_RATE[load] = halfSquare * halfSquare;
    }
  }

  private BlockedSizing() {}

  /** Returns f(c). */
  static double wordRate(int c) {
    return c * (c - 1.0) * (c - 2.0) / (64.0 * 63 * 62);
  }

  /** Updates the distribution of c for one more probe in the line, which picks 1 word in 4. */
  private static void landOneProbe(double[] bitsSet) {
    for (int c = Long.SIZE - 1; c >= 0; c--) {
      double clear = Long.SIZE - c;
      double picked = bitsSet[c] / 4 / (64.0 * 63 * 62);
      double[] gains = {
        3 * clear * c * (c - 1), 3 * clear * (clear - 1) * c, clear * (clear - 1) * (clear - 2)
      };
      for (int gain = 1; gain <= 3 && c + gain <= Long.SIZE; gain++) {
        bitsSet[c + gain] += picked * gains[gain - 1];
        bitsSet[c] -= picked * gains[gain - 1];
      }
    }
  }

  static BlockedLayout nearest(long n, double p) {
    long lines = leastLines(n, Sizing.target(p, 0));
    return new BlockedLayout(lines < 0 ? BlockedLayout.MAX_LINES : (int) lines, probes(p));
  }

  private static BlockedLayout smallest(long n, Target target) {
    long lines = leastLines(n, target);
    if (lines < 0) {
      throw Words.tooLarge(n, target.p());
    }
    return new BlockedLayout((int) lines, probes(target.p()));
  }

  private static int probes(double p) {
    return (int) Math.ceil(StrictMath.log(p) / StrictMath.log(LEAST_PROBE_RATE));
  }

  private static long leastLines(long n, Target target) {
    int probes = probes(target.p());
    return Sizing.least(
        BlockedLayout.MAX_LINES,
        lines -> {
          LogNormal rate = rate(lines, probes, n);
          return rate.mean() <= target.mean() && rate.quantile() <= target.quantile();
        });
  }

  static double meanRate(BlockedLayout layout, long n) {
    return rate(layout.lines(), layout.probes(), n).mean();
  }

  // StrictMath, because filters sized on different machines must agree in order to merge.
  private static LogNormal rate(long lines, int probes, long n) {
    double landed = (double) n * probes;
    if (landed / lines > MAX_LOAD / 2.0) {
      return new LogNormal(0, 0);
    }
    double mean = 0;
    double meanSquare = 0;
    if (lines == 1) {
      mean = RATE[(int) landed];
      meanSquare = SQUARED_RATE[(int) landed];
    } else {
      double chance = StrictMath.exp(landed * StrictMath.log1p(-1.0 / lines));
      for (int load = 0; load <= MAX_LOAD && load <= landed; load++) {
        mean += chance * RATE[load];
        meanSquare += chance * SQUARED_RATE[load];
        chance *= (landed - load) / (load + 1) / (lines - 1);
      }
    }
    double variance = StrictMath.log1p(Math.max(0, meanSquare / (mean * mean) - 1) / lines);
    return new LogNormal(
        probes * (StrictMath.log(mean) - variance / 2), probes * Math.sqrt(variance));
  }

  private record LogNormal(double mu, double sigma) {
    double mean() {
      return StrictMath.exp(mu + sigma * sigma / 2);
    }

    double quantile() {
      return StrictMath.exp(mu + Z_999 * sigma);
    }
  }
}
