package dev.bloomery.standard;

import dev.bloomery.spi.HashFilter.Usage;
import java.util.function.IntToLongFunction;

/**
 * How full a filter is, measured from its bits.
 *
 * @param keys about how many distinct hashes set those bits
 * @param rate the chance that another hash finds all of its bits set
 */
public record Fill(double keys, double rate) {

  private static final double[] WORD_RATE = new double[Long.SIZE + 1];

  static {
    for (int bitsSet = 0; bitsSet <= Long.SIZE; bitsSet++) {
      WORD_RATE[bitsSet] = BlockedSizing.wordRate(bitsSet);
    }
  }

  static Fill ofBlocked(BlockedLayout layout, IntToLongFunction words) {
    long bitsSet = 0;
    double lineRates = 0;
    for (int line = 0; line < layout.words(); line += BlockedLayout.LINE_WORDS) {
      double firstHalf = 0;
      double secondHalf = 0;
      for (int word = line; word < line + 4; word++) {
        int first = Long.bitCount(words.applyAsLong(word));
        int second = Long.bitCount(words.applyAsLong(word + 4));
        bitsSet += first + second;
        firstHalf += WORD_RATE[first];
        secondHalf += WORD_RATE[second];
      }
      lineRates += firstHalf * secondHalf / 16;
    }
    double landed = draws(bitsSet, layout.sizeInBits(), BlockedLayout.PROBE_BITS);
    return new Fill(
        landed / layout.probes(), Math.pow(lineRates / layout.lines(), layout.probes()));
  }

  static Fill ofStandard(StandardLayout layout, long bitsSet) {
    return new Fill(
        draws(bitsSet, layout.bits(), 1) / layout.hashes(),
        Math.pow((double) bitsSet / layout.bits(), layout.hashes()));
  }

  /** Returns how many draws of some bits each leave this many set; finite when all are. */
  private static double draws(long bitsSet, long m, int bitsPerDraw) {
    double share = Math.min((double) bitsSet, m - 0.5) / m;
    return Math.log1p(-share) / Math.log1p((double) -bitsPerDraw / m);
  }

  /** Returns the fill of this and a later filter, which got only the keys that this one denied. */
  public Fill followedBy(Fill later) {
    double offered = later.keys / Math.max(0.5, 1 - rate);
    return new Fill(keys + offered, rate + later.rate - rate * later.rate);
  }

  /** Returns the statistics of a filter with this fill, counting collisions of 64-bit hashes. */
  public Usage usage(long sizeInBits, double targetRate, long saturatedCounters) {
    double total = Math.min(1, rate + Sizing.hashFloor(Math.round(keys)));
    return new Usage(sizeInBits, Math.round(keys), total, total > targetRate, saturatedCounters);
  }
}
