package dev.bloomery.standard;

import dev.bloomery.spi.SnapshotReader;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.LongBuffer;

/** Access to a filter's padded array of words. Word numbers don't count the padding. */
public final class Words {

  /**
   * G1 starts a large array at a region boundary, so its 16-byte header and this many words put
   * word 0 at the start of a cache line.
   */
  public static final int PADDING = 6;

  /** The most words in one array: just under 16 GiB. */
  public static final int MAX = Integer.MAX_VALUE - 63;

  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
  private static final int MERGE_CHUNK = 4096;

  /** 1 MiB. A smaller array stays in the CPU's nearer caches, where fetching ahead only costs. */
  private static final int CACHED_WORDS = 1 << 17;

  private Words() {}

  /** Returns an array of zeros. */
  public static long[] allocate(int words) {
    return new long[PADDING + words];
  }

  /** Returns the refusal of a filter that would need more than {@link #MAX} words. */
  public static IllegalArgumentException tooLarge(long n, double p) {
    return new IllegalArgumentException(
        "capacity=%s with fpp=%s needs more than the 16 GiB that one filter can have"
            .formatted(n, p));
  }

  /** Reads an array from a stored filter. */
  public static long[] read(SnapshotReader stored, int words) throws IOException {
    return stored.read(PADDING, words);
  }

  /** Returns a live view for a snapshot. */
  public static LongBuffer view(long[] array) {
    VarHandle.acquireFence();
    return LongBuffer.wrap(array, PADDING, array.length - PADDING).asReadOnlyBuffer();
  }

  /** Reads a word for a lookup. A plain read could be hoisted out of a caller's polling loop. */
  public static long get(long[] array, int word) {
    return (long) WORD.getOpaque(array, PADDING + word);
  }

  /** Writes a word while holding the {@link WriteGate}. */
  public static void set(long[] array, int word, long value) {
    array[PADDING + word] = value;
  }

  /** Sets bits while holding the {@link WriteGate}, and returns those that were clear. */
  static long orAlone(long[] array, int word, long mask) {
    long before = (long) WORD.getVolatile(array, PADDING + word);
    set(array, word, before | mask);
    return mask & ~before;
  }

  /** Sets bits atomically, and returns those that were clear. */
  static long orAtomically(long[] array, int word, long mask) {
    long before = (long) WORD.getVolatile(array, PADDING + word);
    while ((mask & ~before) != 0) {
      long witness = (long) WORD.compareAndExchange(array, PADDING + word, before, before | mask);
      if (witness == before) {
        break;
      }
      before = witness;
    }
    return mask & ~before;
  }

  /** ORs one array into another, opening the gate between chunks so adds don't wait long. */
  static void merge(long[] into, long[] from, WriteGate gate) {
    for (int start = 0, end; start < into.length; start = end) {
      end = start + Math.min(MERGE_CHUNK, into.length - start);
      gate.enterForBatch();
      try {
        or(into, from, start, end);
      } finally {
        gate.exit();
      }
    }
  }

  static void or(long[] into, long[] from, int start, int end) {
    for (int i = start; i < end; i++) {
      into[i] |= from[i];
    }
  }

  /** Returns whether batches gain from loading their words ahead. */
  public static boolean outgrowsCache(long[] array) {
    return array.length > CACHED_WORDS;
  }

  /**
   * Brings words into the cache. Java has no prefetch, but a loop that does nothing except load
   * keeps many misses in flight, which more than halves the time of a batch on a large filter.
   *
   * @param places array indexes, in the low 32 bits of each long
   */
  public static void prefetch(long[] array, long[] places, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += array[(int) places[i]];
    }
    // The JIT would drop the loads if nothing depended on them. The padding is 0 already.
    if (sum == 0x5DEECE66DB10031L) {
      WORD.setOpaque(array, 0, 0L);
    }
  }
}
