package dev.bloomery.counting;

import static dev.bloomery.standard.Words.PADDING;

import dev.bloomery.standard.Words;

/**
 * A counter from 0 to 15 for each bit of a plain filter. One that reaches 15 no longer knows its
 * count, so it stays there. Every method needs the filter's gate.
 *
 * @param flags whether each counter is above 0: exactly the plain filter's words
 * @param planes the next 7 of each count, in {@link Planes}
 * @param spill the last 7
 */
@SuppressWarnings("ArrayRecordComponent") // The arrays are the live state, shared on purpose.
record Counters(long[] flags, long[] planes, Spill spill) {
  /*
   * A count is the sum of the three parts, which fill in that order and empty in reverse. Nearly
   * every counter lives in the 4 bits of the first two. Against 16 counters packed in a long, this
   * moves a word's three counters in one step, and a lookup reads only the flags: a quarter of the
   * memory, at the plain filter's speed, which is 2.5 times as fast.
   */

  /** The bits of a counter that hasn't spilled. */
  static final int BITS = 1 + Planes.COUNT;

  static int planesAt(int word) {
    return PADDING + Planes.COUNT * word;
  }

  /** Adds 1 to the masked counters of two words. The result is 0 unless one of them was. */
  long increment(int first, long firstMask, int second, long secondMask) {
    return increment(first, firstMask) | increment(second, secondMask);
  }

  /** Subtracts 1 from the masked counters of two words, unless one of them is 0. */
  boolean decrement(int first, long firstMask, int second, long secondMask) {
    if (((firstMask & ~flags[PADDING + first]) | (secondMask & ~flags[PADDING + second])) != 0) {
      return false;
    }
    decrement(first, firstMask);
    decrement(second, secondMask);
    return true;
  }

  private long increment(int word, long mask) {
    long positive = flags[PADDING + word];
    Words.set(flags, word, positive | mask);
    long overflow = Planes.increment(planes, planesAt(word), mask & positive);
    if (overflow != 0) {
      spill.increment(word, overflow);
    }
    return mask & ~positive;
  }

  private void decrement(int word, long mask) {
    long mayHaveSpilled = mask & Planes.full(planes, planesAt(word));
    if (mayHaveSpilled != 0) {
      mask = (mask ^ mayHaveSpilled) | spill.decrement(word, mayHaveSpilled);
    }
    long last = Planes.decrement(planes, planesAt(word), mask);
    Words.set(flags, word, flags[PADDING + word] & ~last);
  }

  /** Adds another filter's counters, which may be these, for the words from start to before end. */
  void add(Counters other, int start, int end) {
    for (int word = start; word < end; ) {
      int pageEnd = Math.min(end, (word / Spill.PAGE_WORDS + 1) * Spill.PAGE_WORDS);
      if (!other.spill.covers(word)) {
        word = addWhileSmall(other, word, pageEnd);
      }
      if (word < pageEnd) {
        addOneByOne(other, word++);
      }
    }
  }

  /** Returns the first word where a sum would spill, or the end. */
  private int addWhileSmall(Counters other, int word, int end) {
    for (; word < end; word++) {
      long mine = flags[PADDING + word];
      long theirs = other.flags[PADDING + word];
      if (!Planes.tryAdd(planes, other.planes, planesAt(word), mine & theirs)) {
        break;
      }
      Words.set(flags, word, mine | theirs);
    }
    return word;
  }

  private void addOneByOne(Counters other, int word) {
    for (long positive = other.flags[PADDING + word]; positive != 0; positive &= positive - 1) {
      int bit = Long.numberOfTrailingZeros(positive);
      int count = 1 + Planes.get(other.planes, planesAt(word), bit) + other.spill.get(word, bit);
      for (; count > 0; count--) {
        increment(word, 1L << bit);
      }
    }
  }
}
