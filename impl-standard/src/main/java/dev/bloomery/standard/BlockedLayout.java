package dev.bloomery.standard;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider.Cost;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Where a hash's bits lie in a blocked filter. docs/format.md specifies it.
 *
 * @param lines the number of 64-byte lines
 * @param probes how many lines a key sets bits in
 */
public record BlockedLayout(int lines, int probes) {
  /*
   * A probe is 64 bits: the hash itself at first, and then each one remixed into the next. It picks
   * one line, so it costs one cache miss, a word in each half of that line, and 3 bits in each word:
   *
   *   bits  0-8   the first word's pattern      bits 17-18  which word of the second half
   *   bits  9-14  its rotation                  bits 19-24  the second word's rotation
   *   bits 15-16  which word of the first half  bits 25-33  its pattern
   *   bits 28-63  the line, by multiplication
   *
   * A mask is a rotated pattern from a table. That takes half the instructions of three shifts,
   * which C2 can't vectorise, and its three bits never coincide. The pattern numbers take the bits
   * least to be trusted, since an uneven choice of pattern does no harm: bit 0, which MurmurHash3
   * leaves at 0 when a short key's length equals the seed, and the bits shared with the line.
   */

  /** The version of this layout in stored filters. */
  public static final int VERSION = 1;

  /** The number of 64-bit words in a line. */
  public static final int LINE_WORDS = 8;

  /** The most lines in a filter. */
  public static final int MAX_LINES = Words.MAX / LINE_WORDS;

  static final int PROBE_BITS = 6;

  private static final int MAX_PROBES = 16;
  private static final long[] PATTERNS = patterns();

  /** Checks that both numbers are in range. */
  public BlockedLayout {
    if (lines < 1 || lines > MAX_LINES || probes < 1 || probes > MAX_PROBES) {
      throw new IllegalArgumentException(
          "a blocked filter can't have " + lines + " lines and " + probes + " probes");
    }
  }

  /**
   * Returns the smallest layout that keeps the promise for n keys at rate p.
   *
   * @throws IllegalArgumentException if none can
   */
  public static BlockedLayout sizedFor(long n, double p) {
    return BlockedSizing.SIZING.layoutFor(n, p);
  }

  /** Returns the smallest layout for a config's capacity and rate. */
  public static BlockedLayout sizedFor(FilterConfig config) {
    return sizedFor(config.capacity(), config.fpp());
  }

  /**
   * Sizes as {@link #sizedFor(long, double)} does, but never refuses: it disregards the floor that
   * a 64-bit hash sets, and stops at the largest layout.
   */
  public static BlockedLayout nearestTo(long n, double p) {
    return BlockedSizing.nearest(n, p);
  }

  /** Returns the layout that {@link #geometry} describes. */
  public static BlockedLayout of(List<Long> geometry) {
    if (geometry.size() != 2) {
      throw new IllegalArgumentException(geometry + " is not the geometry of a blocked filter");
    }
    return new BlockedLayout(Math.toIntExact(geometry.get(0)), Math.toIntExact(geometry.get(1)));
  }

  /** Returns the numbers that a stored filter keeps. */
  public List<Long> geometry() {
    return List.of((long) lines, (long) probes);
  }

  /** Returns the number of 64-bit words. */
  public int words() {
    return lines * LINE_WORDS;
  }

  /** Returns m. */
  public long sizeInBits() {
    return (long) words() * Long.SIZE;
  }

  /** Returns the size and the mean rate with n keys. */
  public Cost cost(long n) {
    double rate = BlockedSizing.meanRate(this, n) + Sizing.hashFloor(n);
    return new Cost(sizeInBits(), PROBE_BITS * probes, rate);
  }

  /** Measures a filter with this layout, given a way to read each of its words. */
  public Fill measure(IntToLongFunction words) {
    return Fill.ofBlocked(this, words);
  }

  /** Throws {@link IllegalArgumentException} unless filters of the two layouts can merge. */
  public void requireSame(BlockedLayout other) {
    if (lines != other.lines || probes != other.probes) {
      throw Sizing.unlikeGeometry(this, other);
    }
  }

  /** Returns the number of the first word that a probe touches. */
  public int firstWord(long probe) {
    return (int) firstWord(probe, lines);
  }

  /** Returns the number of the second word that a probe touches. */
  public int secondWord(long probe) {
    return (int) secondWord(probe, lines);
  }

  // These two stay in longs, so that a loop over them vectorises. With + in place of |, C2 works
  // each index out twice: as an int for its check, and as a long for its address.
  static long firstWord(long probe, long lines) {
    return lineStart(probe, lines) | (probe >>> 15 & 3);
  }

  static long secondWord(long probe, long lines) {
    return lineStart(probe, lines) | (probe >>> 17 & 3) | 4;
  }

  private static long lineStart(long probe, long lines) {
    return (((probe >>> 28) * lines) >>> 36) << 3;
  }

  /** Returns the 3 bits that a probe sets in its first word. */
  public static long firstMask(long probe) {
    return Long.rotateLeft(PATTERNS[(int) probe & 511], (int) probe >>> 9);
  }

  /** Returns the 3 bits that a probe sets in its second word. */
  public static long secondMask(long probe) {
    return Long.rotateLeft(PATTERNS[(int) (probe >>> 25) & 511], (int) probe >>> 19);
  }

  /** Returns 0 if a probe's two words have all of its bits. */
  static long missing(long probe, long first, long second) {
    return (firstMask(probe) & ~first) | (secondMask(probe) & ~second);
  }

  /** Returns the probe after this one. The first probe is the hash itself. */
  public static long nextProbe(long probe) {
    long mixed = (probe ^ probe >>> 32) * 0x9E3779B97F4A7C15L + 0xD1B54A32D192ED03L;
    return mixed ^ mixed >>> 32;
  }

  /** Replaces each probe of a batch with the next. */
  static void advance(long[] batch, int count) {
    for (int i = 0; i < count; i++) {
      batch[i] = nextProbe(batch[i]);
    }
  }

  @Override
  public String toString() {
    return sizeInBits() + " bits with " + probes + (probes == 1 ? " probe" : " probes");
  }

  /** Picks 512, evenly, of the 651 ways to set 3 bits of 64 that differ by more than a rotation. */
  private static long[] patterns() {
    long[] all = new long[651];
    int count = 0;
    for (int gap = 1; gap < Long.SIZE; gap++) {
      for (int nextGap = gap; gap < Long.SIZE - gap - nextGap; nextGap++) {
        all[count++] = 1L | 1L << gap | 1L << (gap + nextGap);
      }
    }
    long[] chosen = new long[512];
    for (int i = 0; i < chosen.length; i++) {
      chosen[i] = all[i * all.length / chosen.length];
    }
    return chosen;
  }
}
