package dev.bloomery.standard;

import static dev.bloomery.standard.BlockedLayout.firstMask;
import static dev.bloomery.standard.BlockedLayout.firstWord;
import static dev.bloomery.standard.BlockedLayout.missing;
import static dev.bloomery.standard.BlockedLayout.nextProbe;
import static dev.bloomery.standard.BlockedLayout.secondMask;
import static dev.bloomery.standard.BlockedLayout.secondWord;
import static dev.bloomery.standard.Words.PADDING;

import dev.bloomery.spi.SnapshotReader;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.LongBuffer;

/**
 * An array of bits in the {@link BlockedLayout}. Its owner keeps a {@link WriteGate}, and holds it
 * round each method whose name ends in "Alone". Batches go through {@link BatchAdd} and {@link
 * BatchLookup}.
 */
public final class BlockedBits implements WriteGate.Target {

  private static final Scratch PLACES = new Scratch();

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

  /** Returns whether any of the arrays, from an index on, has all of a hash's bits. */
  public static boolean anyContains(BlockedBits[] arrays, int from, long hash) {
    int i = nextPassing(arrays, from, hash);
    while (i < arrays.length && !arrays[i].passesLater(hash)) {
      i = nextPassing(arrays, i + 1, hash);
    }
    return i < arrays.length;
  }

  /**
   * Returns the index of the next array that passes a probe, or their number. The masks are the
   * same in each, and the loop is short enough for their cache misses to overlap.
   */
  private static int nextPassing(BlockedBits[] arrays, int from, long probe) {
    long firstMask = firstMask(probe);
    long secondMask = secondMask(probe);
    for (int i = from; i < arrays.length; i++) {
      BlockedBits bits = arrays[i];
      long[] words = bits.words;
      long lines = bits.lines;
      long first = Words.get(words, (int) firstWord(probe, lines));
      long second = Words.get(words, (int) secondWord(probe, lines));
      if (((firstMask & ~first) | (secondMask & ~second)) == 0) {
        return i;
      }
    }
    return arrays.length;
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
    return (isZero(missing(probe, Words.get(words, firstAt), Words.get(words, secondAt))) & 1) != 0;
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

  /** Returns the array itself, with its padding. */
  long[] words() {
    return words;
  }

  /**
   * Returns each probe's two array indexes in one long, and starts their line on its way. The
   * result lasts until this thread's next call.
   */
  long[] locate(long[] batch, int count) {
    long[] places = PLACES.atLeast(count);
    long lines = this.lines;
    for (int i = 0; i < count; i++) {
      long probe = batch[i];
      places[i] =
          (firstWord(probe, lines) | secondWord(probe, lines) << 32) + PADDING * 0x1_0000_0001L;
    }
    if (Words.outgrowsCache(words)) {
      Words.prefetch(words, places, count);
    }
    return places;
  }

  /** Returns 1 or 0 by arithmetic, which the JIT can't turn into a branch. */
  static int isZero(long value) {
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
