package dev.bloomery.conformance;

import dev.bloomery.conformance.Sliced.Parts;
import dev.bloomery.spi.HashFilter;
import java.util.Arrays;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Faults of adding, looking up, merging and measuring. */
class BehaviourFaultsTest {

  private static void assertBreaks(Rule rule, String finding, Function<Parts, HashFilter> filter) {
    Kit.assertBreaks(new Kit.Suite(new SlicedProvider(filter)), rule, finding);
  }

  @Test
  void batchDropsItsLastKey() {
    assertBreaks(
        Rule.F01,
        "keys absent",
        parts ->
            new Sliced(parts) {
              @Override
              public void addAll(long[] hashes, int count) {
                super.addAll(hashes, count - 1);
              }
            });
  }

  @Test
  void fullFilterIgnoresAdds() {
    assertBreaks(
        Rule.F03,
        "absent past the capacity",
        parts ->
            new Sliced(parts) {
              long added;

              @Override
              public boolean add(long hash) {
                return added++ < config.capacity() && super.add(hash);
              }
            });
  }

  @Test
  void nonAtomicWrites() {
    assertBreaks(
        Rule.F05,
        "keys absent",
        parts ->
            new Sliced(parts) {
              @Override
              long or(int word, long mask) {
                long before = words[word];
                Pause.sometimes();
                words[word] = before | mask;
                return before;
              }
            });
  }

  @Test
  void lookupsShareScratch() {
    assertBreaks(
        Rule.F06,
        "a lone and a racing reader",
        parts ->
            new Sliced(parts) {
              volatile long scratch;

              @Override
              public boolean mightContain(long hash) {
                scratch = hash;
                Pause.sometimes();
                return super.mightContain(scratch);
              }
            });
  }

  @Test
  void batchLeavesStaleAnswers() {
    assertBreaks(
        Rule.F07,
        "in or after a batch",
        parts ->
            new Sliced(parts) {
              @Override
              public int mightContainAll(long[] hashes, int count, boolean[] results, int offset) {
                boolean[] fresh = new boolean[count];
                int hits = super.mightContainAll(hashes, count, fresh, 0);
                for (int i = 0; i < count; i++) {
                  results[offset + i] |= fresh[i];
                }
                return hits;
              }
            });
  }

  @Test
  void addAlwaysReturnsTrue() {
    assertBreaks(
        Rule.F08,
        "wrong result",
        parts ->
            new Sliced(parts) {
              @Override
              public boolean add(long hash) {
                super.add(hash);
                return true;
              }
            });
  }

  @Test
  void countIncludesDuplicates() {
    assertBreaks(Rule.F14, "added twice", parts -> new CountsAdds(parts, true));
  }

  @Test
  void countIsStaleAfterAMerge() {
    assertBreaks(Rule.F28, "estimatedCount after a merge", parts -> new CountsAdds(parts, false));
  }

  @Test
  void statedRateIsHalfTheRealOne() {
    assertBreaks(
        Rule.F14,
        "false positives in",
        parts ->
            new Sliced(parts) {
              @Override
              public Usage usage() {
                Usage real = super.usage();
                return new Usage(bits(), real.estimatedCount(), real.expectedFpp() / 2, false);
              }
            });
  }

  @Test
  void countIsInfiniteWhenFull() {
    assertBreaks(
        Rule.F15,
        "estimatedCount at 100 times",
        parts ->
            new Sliced(parts) {
              @Override
              public Usage usage() {
                double rate = super.usage().expectedFpp();
                double keys = -sliceBits * Math.log1p(-Math.pow(rate, 1.0 / slices));
                return new Usage(bits(), Math.round(keys), rate, true);
              }
            });
  }

  @Test
  void statedRateStopsAtTheTarget() {
    assertBreaks(
        Rule.F15,
        "expectedFpp, beside",
        parts ->
            new Sliced(parts) {
              @Override
              public Usage usage() {
                Usage real = super.usage();
                double rate = Math.min(real.expectedFpp(), config.fpp());
                return new Usage(bits(), real.estimatedCount(), rate, real.overCapacity());
              }
            });
  }

  @Test
  void overfillIsNotReported() {
    assertBreaks(
        Rule.F15,
        "overCapacity of",
        parts ->
            new Sliced(parts) {
              @Override
              public Usage usage() {
                Usage real = super.usage();
                return new Usage(bits(), real.estimatedCount(), real.expectedFpp(), false);
              }
            });
  }

  @Test
  void mergeIsNotAtomic() {
    assertBreaks(
        Rule.F27,
        "keys absent",
        parts ->
            new Sliced(parts) {
              @Override
              public void merge(HashFilter other) {
                for (int word = 0; word < words.length; word++) {
                  long merged = words[word] | ((Sliced) other).words[word];
                  Pause.sometimes();
                  words[word] = merged;
                }
              }
            });
  }

  @Test
  void mergeReplacesTheContent() {
    assertBreaks(
        Rule.F27,
        "absent after a merge",
        parts ->
            new Sliced(parts) {
              @Override
              public void merge(HashFilter other) {
                System.arraycopy(((Sliced) other).words, 0, words, 0, words.length);
              }
            });
  }

  @Test
  void mergeTakesAnySize() {
    assertBreaks(
        Rule.F29,
        "was accepted; allowed: an IllegalArgumentException",
        parts ->
            new Sliced(parts) {
              @Override
              public void merge(HashFilter other) {
                mergeBlindly(this, other);
              }
            });
  }

  @Test
  void mergeChecksTooLate() {
    assertBreaks(
        Rule.F29,
        "after a refused merge",
        parts ->
            new Sliced(parts) {
              @Override
              public void merge(HashFilter other) {
                mergeBlindly(this, other);
                super.merge(other);
              }
            });
  }

  private static void mergeBlindly(Sliced target, HashFilter source) {
    long[] theirs = Arrays.copyOf(((Sliced) source).words, target.words.length);
    Arrays.setAll(target.words, word -> target.words[word] | theirs[word]);
  }

  /** Counts calls where it should measure its bits. */
  static final class CountsAdds extends Sliced {
    private final boolean duplicatesToo;
    private long count;

    CountsAdds(Parts parts, boolean duplicatesToo) {
      super(parts);
      this.duplicatesToo = duplicatesToo;
    }

    @Override
    public boolean add(long hash) {
      boolean changed = super.add(hash);
      count += changed || duplicatesToo ? 1 : 0;
      return changed;
    }

    @Override
    public Usage usage() {
      Usage real = super.usage();
      return new Usage(bits(), count, real.expectedFpp(), real.overCapacity());
    }
  }
}
