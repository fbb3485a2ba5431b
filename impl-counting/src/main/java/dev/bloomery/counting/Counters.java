package dev.bloomery.counting;

import dev.bloomery.standard.Words;

/**
 * Operations on an array of 4-bit counters, one for each bit of a plain filter. Writes need the
 * filter's gate. A counter that reaches 15 no longer knows its count, so it stays there.
 */
final class Counters {
  /*
   * The 64 counters of plain word w fill the longs 4w to 4w + 3. That of bit j is in long j % 4, at
   * the shift j - j % 4, so folding each counter onto its lowest bit and interleaving the four longs
   * gives the plain word back with no gathering.
   */

  static final int BITS = 4;

  private static final long TOP = 15;
  private static final long LOW_BITS = 0x1111_1111_1111_1111L;
  private static final long HIGH_BITS = LOW_BITS << 3;

  private Counters() {}

  /** Returns the product of the counters that a 3-bit mask picks: 0 if and only if one is. */
  static int product(long[] counters, int word, long mask) {
    int low = Long.numberOfTrailingZeros(mask);
    int middle = Long.numberOfTrailingZeros(mask & (mask - 1));
    int high = 63 - Long.numberOfLeadingZeros(mask);
    return count(counters, word, low) * count(counters, word, middle) * count(counters, word, high);
  }

  private static int count(long[] counters, int word, int bit) {
    return (int) (Words.get(counters, BITS * word + (bit & 3)) >>> (bit & 60)) & (int) TOP;
  }

  /**
   * Moves the counters that a 3-bit mask picks by one step, and returns their product before.
   *
   * @param steps {@link Steps#UP} or {@link Steps#DOWN}
   */
  static int step(long[] counters, int word, long mask, long[] steps) {
    int low = Long.numberOfTrailingZeros(mask);
    int middle = Long.numberOfTrailingZeros(mask & (mask - 1));
    int high = 63 - Long.numberOfLeadingZeros(mask);
    return stepOne(counters, word, low, steps)
        * stepOne(counters, word, middle, steps)
        * stepOne(counters, word, high, steps);
  }

  private static int stepOne(long[] counters, int word, int bit, long[] steps) {
    int at = Words.PADDING + BITS * word + (bit & 3);
    long sixteen = counters[at];
    int count = (int) (sixteen >>> (bit & 60)) & (int) TOP;
    counters[at] = sixteen + (steps[count] << (bit & 60));
    return count;
  }

  /** Returns a word of the plain filter: a bit is set where its counter isn't 0. */
  static long plainWord(long[] counters, int word) {
    long plain = 0;
    for (int part = 0; part < BITS; part++) {
      long sixteen = Words.get(counters, BITS * word + part);
      long pairs = sixteen | sixteen >>> 2;
      plain |= ((pairs | pairs >>> 1) & LOW_BITS) << part;
    }
    return plain;
  }

  static long countSaturated(long[] counters) {
    long saturated = 0;
    for (long sixteen : counters) {
      long pairs = sixteen & sixteen >>> 2;
      saturated += Long.bitCount(pairs & pairs >>> 1 & LOW_BITS);
    }
    return saturated;
  }

  /** Adds one range of an array to another, counter by counter, stopping each at the top. */
  static void add(long[] into, long[] from, int start, int end) {
    for (int i = start; i < end; i++) {
      long a = into[i];
      long b = from[i];
      long lowSum = (a & ~HIGH_BITS) + (b & ~HIGH_BITS);
      long carries = ((a & b) | ((a | b) & lowSum)) & HIGH_BITS;
      into[i] = (lowSum ^ ((a ^ b) & HIGH_BITS)) | carries | (carries - (carries >>> 3));
    }
  }

  /** What to add to a counter, by its value. */
  static final class Steps {
    static final long[] UP = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0};
    static final long[] DOWN = {0, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0};

    private Steps() {}
  }
}
