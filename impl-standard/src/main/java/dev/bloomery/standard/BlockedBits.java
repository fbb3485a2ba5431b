package dev.bloomery.standard;

import static dev.bloomery.standard.BlockedLayout.advance;
import static dev.bloomery.standard.BlockedLayout.firstMask;
import static dev.bloomery.standard.BlockedLayout.firstWord;
import static dev.bloomery.standard.BlockedLayout.nextProbe;
import static dev.bloomery.standard.BlockedLayout.secondMask;
import static dev.bloomery.standard.BlockedLayout.secondWord;
import static dev.bloomery.standard.Words.PADDING;

import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.SnapshotReader;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.LongBuffer;

/**
 * An array of bits in the {@link BlockedLayout}. Its owner keeps a {@link WriteGate}, and holds it
 * round each method whose name ends in "Alone". Batches have at most {@link
 * HashFilter#DEFAULT_BATCH_SIZE} hashes, which are left as they are.
 */
public final class BlockedBits implements WriteGate.Target {

  /** Reused, since a new array for each batch would push the filter out of the cache. */
  private static final ThreadLocal<long[]> PLACES =
      ThreadLocal.withInitial(() -> new long[HashFilter.DEFAULT_BATCH_SIZE]);

  private final BlockedLayout layout;
  private final long[] words;

  // Copied from the layout to save a dependent load in every call.
  private final long lines;
  private final int probes;

  /** Creates an array with no bit set. */
  public BlockedBits(BlockedLayout layout) {
    this(layout, Words.allocate(layout.words()));
  }

  /** Takes over an array from {@link Words#allocate} or {@link Words#read}. */
  public BlockedBits(BlockedLayout layout, long[] words) {
    if (words.length != PADDING + layout.words()) {
      throw new IllegalArgumentException(words.length + " words don't fit " + layout);
    }
    this.layout = layout;
    this.words = words;
    this.lines = layout.lines();
    this.probes = layout.probes();
  }

  /** Reads the next array of a stored filter. */
  public static BlockedBits read(BlockedLayout layout, SnapshotReader stored) throws IOException {
    return new BlockedBits(layout, Words.read(stored, layout.words()));
  }

  /** Returns the layout. */
  public BlockedLayout layout() {
    return layout;
  }

  /** Returns one word. */
  public long word(int number) {
    return Words.get(words, number);
  }

  /** Returns a live view of the words. */
  public LongBuffer view() {
    return Words.view(words);
  }

  /** Measures the bits. */
  public Fill measure() {
    VarHandle.acquireFence();
    return layout.measure(word -> words[PADDING + word]);
  }

  /** Returns whether all of a hash's bits are set. */
  public boolean contains(long hash) {
    // A one-probe lookup has no branch on the answer, so none to mispredict.
    return probes == 1 ? passes(hash) : passes(hash) && passesLater(hash);
  }

  /**
   * Returns whether any of the arrays, from an index on, has all of a hash's bits. The first
   * probe's masks are the same in each, and the loop is short enough for their cache misses to
   * overlap.
   */
  public static boolean anyContains(BlockedBits[] arrays, int from, long hash) {
    long firstMask = firstMask(hash);
    long secondMask = secondMask(hash);
    for (int i = from; i < arrays.length; i++) {
      BlockedBits bits = arrays[i];
      long[] words = bits.words;
      long lines = bits.lines;
      long first = Words.get(words, (int) firstWord(hash, lines));
      long second = Words.get(words, (int) secondWord(hash, lines));
      if (((firstMask & ~first) | (secondMask & ~second)) == 0 && bits.passesLater(hash)) {
        return true;
      }
    }
    return false;
  }

  /** Tries every probe but the first. */
  private boolean passesLater(long probe) {
    for (int left = probes; left > 1; left--) {
      probe = nextProbe(probe);
      if (!passes(probe)) {
        return false;
      }
    }
    return true;
  }

  // Here and below, fields are read once: the JIT reloads them after every opaque access.
  private boolean passes(long probe) {
    long[] words = this.words;
    int firstAt = (int) firstWord(probe, lines);
    int secondAt = (int) secondWord(probe, lines);
    return isZero(missing(probe, Words.get(words, firstAt), Words.get(words, secondAt))) != 0;
  }

  private static long missing(long probe, long first, long second) {
    return (firstMask(probe) & ~first) | (secondMask(probe) & ~second);
  }

  @Override
  public boolean addAlone(long hash) {
    int probes = this.probes;
    long changed = setAlone(hash);
    for (int left = probes; left > 1; left--) {
      hash = nextProbe(hash);
      changed |= setAlone(hash);
    }
    return changed != 0;
  }

  private long setAlone(long probe) {
    long[] words = this.words;
    int firstAt = (int) firstWord(probe, lines);
    int secondAt = (int) secondWord(probe, lines);
    return Words.orAlone(words, firstAt, firstMask(probe))
        | Words.orAlone(words, secondAt, secondMask(probe));
  }

  @Override
  public boolean addAtomically(long hash) {
    int probes = this.probes;
    long changed = setAtomically(hash);
    for (int left = probes; left > 1; left--) {
      hash = nextProbe(hash);
      changed |= setAtomically(hash);
    }
    return changed != 0;
  }

  private long setAtomically(long probe) {
    long[] words = this.words;
    int firstAt = (int) firstWord(probe, lines);
    int secondAt = (int) secondWord(probe, lines);
    return Words.orAtomically(words, firstAt, firstMask(probe))
        | Words.orAtomically(words, secondAt, secondMask(probe));
  }

  /**
   * Does the part of a batch add that needs no gate. The result is for {@link #addAllAlone}, and
   * lasts until this thread's next batch call.
   */
  public long[] prepareAdd(long[] hashes, int count) {
    long[] places = PLACES.get();
    if (probes > 1 && Words.outgrowsCache(words)) {
      long[] later = hashes.clone();
      for (int left = probes; left > 1; left--) {
        advance(later, count);
        locate(later, count, places);
      }
    }
    locate(hashes, count, places);
    return places;
  }

  /**
   * Adds a prepared batch.
   *
   * @param counted whether to spend time on the result
   * @return if counted, how many of the hashes changed a bit, as if added one by one
   */
  public int addAllAlone(long[] hashes, int count, long[] places, boolean counted) {
    int changed = 0;
    if (probes > 1) {
      for (int i = 0; i < count; i++) {
        changed += addAlone(hashes[i]) ? 1 : 0;
      }
      return changed;
    }
    long[] words = this.words;
    for (int i = 0; i < count; i++) {
      int firstAt = (int) places[i];
      int secondAt = (int) (places[i] >>> 32);
      long probe = hashes[i];
      if (counted) {
        changed += 1 - isZero(missing(probe, words[firstAt], words[secondAt]));
      }
      words[firstAt] |= firstMask(probe);
      words[secondAt] |= secondMask(probe);
    }
    return changed;
  }

  /** Looks up a batch, as {@link HashFilter#mightContainAll} does. */
  public int containsAll(long[] hashes, int count, boolean[] results, int offset) {
    VarHandle.acquireFence();
    return narrow(hashes, count, results, offset, probes);
  }

  /** Tries one probe on every hash, and the remaining probes only on those that pass. */
  @SuppressWarnings("ShortCircuitBoolean") // A branch on the answers would be a coin toss.
  private int narrow(long[] batch, int count, boolean[] results, int offset, int probesLeft) {
    long[] places = PLACES.get();
    locate(batch, count, places);
    int passed = test(batch, count, places, results, offset);
    if (probesLeft == 1 || passed == 0) {
      return passed;
    }
    // One spare element lets both loops run without a branch.
    long[] survivors = new long[passed + 1];
    for (int i = 0, kept = 0; i < count; i++) {
      survivors[kept] = batch[i];
      kept += results[offset + i] ? 1 : 0;
    }
    advance(survivors, passed);
    boolean[] confirmed = new boolean[passed + 1];
    int hits = narrow(survivors, passed, confirmed, 0, probesLeft - 1);
    for (int i = 0, kept = 0; hits < passed && i < count; i++) {
      boolean survived = results[offset + i];
      results[offset + i] = survived & confirmed[kept];
      kept += survived ? 1 : 0;
    }
    return hits;
  }

  private int test(long[] batch, int count, long[] places, boolean[] results, int offset) {
    long[] words = this.words;
    int passed = 0;
    for (int i = 0; i < count; i++) {
      long place = places[i];
      int pass = isZero(missing(batch[i], words[(int) place], words[(int) (place >>> 32)]));
      results[offset + i] = (pass & 1) != 0;
      passed += pass;
    }
    return passed;
  }

  /** Puts each probe's two array indexes in one long, and starts their line on its way. */
  private void locate(long[] batch, int count, long[] places) {
    long lines = this.lines;
    for (int i = 0; i < count; i++) {
      long probe = batch[i];
      places[i] =
          (firstWord(probe, lines) | secondWord(probe, lines) << 32) + PADDING * 0x1_0000_0001L;
    }
    if (Words.outgrowsCache(words)) {
      Words.prefetch(words, places, count);
    }
  }

  /** Returns 1 or 0 by arithmetic, which the JIT can't turn into a branch. */
  private static int isZero(long value) {
    return Long.numberOfLeadingZeros(value) >>> 6;
  }

  /** ORs in another array of the same layout, taking the gate for a chunk at a time. */
  public void merge(BlockedBits other, WriteGate gate) {
    layout.requireSame(other.layout);
    Words.merge(words, other.words, gate);
  }

  /** ORs in another array of the same layout. */
  public void mergeAlone(BlockedBits other) {
    layout.requireSame(other.layout);
    Words.or(words, other.words, 0, words.length);
  }
}
