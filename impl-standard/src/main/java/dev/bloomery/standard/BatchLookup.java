package dev.bloomery.standard;

import static dev.bloomery.standard.BlockedBits.isZero;
import static dev.bloomery.standard.BlockedLayout.missing;

import dev.bloomery.spi.HashFilter;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Looks up batches in {@link BlockedBits}, as {@link HashFilter#mightContainAll} does. No loop here
 * branches on an answer, which would be a coin toss.
 */
public final class BatchLookup {

  private static final Scratch SURVIVORS = new Scratch();

  private BatchLookup() {}

  /** Looks up a batch in one array. */
  public static int in(BlockedBits bits, long[] hashes, int count, boolean[] results, int offset) {
    VarHandle.acquireFence();
    if (bits.layout().probes() == 1) {
      return answer(bits, hashes, count, results, offset);
    }
    int[] found = new int[count];
    int hits = find(bits, hashes, count, found);
    Arrays.fill(results, offset, offset + count, false);
    for (int i = 0; i < hits; i++) {
      results[offset + found[i]] = true;
    }
    return hits;
  }

  /** Looks up a batch in several arrays. Each sees only the hashes that those before it lack. */
  public static int inAny(
      BlockedBits[] arrays, long[] hashes, int count, boolean[] results, int offset) {
    if (arrays.length == 1) {
      return in(arrays[0], hashes, count, results, offset);
    }
    VarHandle.acquireFence();
    Arrays.fill(results, offset, offset + count, false);
    int[] owners = new int[count];
    Arrays.setAll(owners, i -> offset + i);
    int[] found = new int[count];
    int left = count;
    for (BlockedBits bits : arrays) {
      for (int i = find(bits, hashes, left, found) - 1; i >= 0; i--) {
        int at = found[i];
        results[owners[at]] = true;
        left--;
        hashes[at] = hashes[left];
        owners[at] = owners[left];
      }
    }
    return count - left;
  }

  /** Lists the indexes of the hashes that pass every probe, in order, and returns how many do. */
  private static int find(BlockedBits bits, long[] hashes, int count, int[] found) {
    int passed = select(bits, hashes, count, found);
    int probes = bits.layout().probes();
    if (probes == 1 || passed == 0) {
      return passed;
    }
    long[] survivors = SURVIVORS.atLeast(count);
    for (int i = 0; i < passed; i++) {
      survivors[i] = hashes[found[i]];
    }
    int[] kept = new int[passed];
    for (int left = probes; left > 1; left--) {
      BlockedLayout.advance(survivors, passed);
      int before = passed;
      passed = select(bits, survivors, before, kept);
      for (int i = 0; passed < before && i < passed; i++) {
        survivors[i] = survivors[kept[i]];
        found[i] = found[kept[i]];
      }
    }
    return passed;
  }

  /** Lists the indexes of the probes that pass, and returns how many do. */
  private static int select(BlockedBits bits, long[] probes, int count, int[] passing) {
    long[] words = bits.words();
    long[] places = bits.locate(probes, count);
    int passed = 0;
    for (int i = 0; i < count; i++) {
      passing[passed] = i;
      passed += passes(words, places[i], probes[i]);
    }
    return passed;
  }

  /** Gives each probe's own answer. */
  private static int answer(
      BlockedBits bits, long[] probes, int count, boolean[] results, int offset) {
    long[] words = bits.words();
    long[] places = bits.locate(probes, count);
    int passed = 0;
    for (int i = 0; i < count; i++) {
      int pass = passes(words, places[i], probes[i]);
      results[offset + i] = (pass & 1) != 0;
      passed += pass;
    }
    return passed;
  }

  private static int passes(long[] words, long place, long probe) {
    return isZero(missing(probe, words[(int) place], words[(int) (place >>> 32)]));
  }
}
