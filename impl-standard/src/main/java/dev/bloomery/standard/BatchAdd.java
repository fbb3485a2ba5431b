package dev.bloomery.standard;

import static dev.bloomery.standard.BlockedLayout.firstMask;
import static dev.bloomery.standard.BlockedLayout.secondMask;
import static dev.bloomery.standard.Words.PADDING;

/**
 * A batch on its way into {@link BlockedBits}: every probe of every hash, in order, each with its
 * place. Making it needs no gate, and it lasts until this thread's next batch.
 */
public final class BatchAdd {

  private static final Scratch PROBES = new Scratch();

  private final long[] words;
  private final int probesEach;
  private final int size;
  private final long[] probes;
  private final long[] places;

  /** Prepares the first {@code count} hashes, and may overwrite them. */
  public BatchAdd(BlockedBits bits, long[] hashes, int count) {
    this.words = bits.words();
    this.probesEach = bits.layout().probes();
    this.size = count * probesEach;
    this.probes = probesEach == 1 ? hashes : spread(hashes, count, probesEach);
    this.places = bits.locate(probes, size);
  }

  private static long[] spread(long[] hashes, int count, int each) {
    long[] probes = PROBES.atLeast(count * each);
    for (int probe = 0; probe < each; probe++) {
      if (probe > 0) {
        BlockedLayout.advance(hashes, count);
      }
      for (int i = 0, at = probe; i < count; i++, at += each) {
        probes[at] = hashes[i];
      }
    }
    return probes;
  }

  /** Returns the number of probes. */
  public int size() {
    return size;
  }

  /** Returns one probe. */
  public long probe(int i) {
    return probes[i];
  }

  /** Returns the number of a probe's first word. */
  public int firstWord(int i) {
    return (int) places[i] - PADDING;
  }

  /** Returns the number of a probe's second word. */
  public int secondWord(int i) {
    return (int) (places[i] >>> 32) - PADDING;
  }

  /** Sets the bits. It needs {@link WriteGate#enterForBatch}. */
  public void set() {
    set(/* noteChanges= */ false);
  }

  /** Does {@link #set}, and returns how many hashes changed a bit, as if added one by one. */
  public int setAndCount() {
    set(/* noteChanges= */ true);
    long[] changes = places;
    int count = size / probesEach;
    if (probesEach > 1) {
      for (int i = 0, at = 0; i < count; i++, at += probesEach) {
        long any = changes[at] | changes[at + 1];
        for (int probe = 2; probe < probesEach; probe++) {
          any |= changes[at + probe];
        }
        changes[i] = any;
      }
    }
    // Counting apart from setting takes a fifth less time. Each term is 1 unless its change is 0.
    long changed = 0;
    for (int i = 0; i < count; i++) {
      changed += (changes[i] | -changes[i]) >>> 63;
    }
    return (int) changed;
  }

  /** If asked, it replaces each place with a number that is 0 unless the probe changed a bit. */
  private void set(boolean noteChanges) {
    long[] words = this.words;
    long[] probes = this.probes;
    long[] places = this.places;
    for (int i = 0, size = this.size; i < size; i++) {
      long place = places[i];
      long probe = probes[i];
      long firstMask = firstMask(probe);
      long secondMask = secondMask(probe);
      long first = words[(int) place];
      words[(int) place] = first | firstMask;
      long second = words[(int) (place >>> 32)];
      words[(int) (place >>> 32)] = second | secondMask;
      if (noteChanges) {
        places[i] = (firstMask & ~first) | (secondMask & ~second);
      }
    }
  }
}
