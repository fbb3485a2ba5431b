package dev.bloomery.conformance;

import static dev.bloomery.conformance.Kit.assertBreaks;

import dev.bloomery.FilterFactory;
import dev.bloomery.conformance.Kit.Suite;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.HashStrategy;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults of sizing and indexing. */
class RateFaultsTest {

  private static final FilterProvider TEN_PERCENT_OVER =
      SlicedProvider.atTimesTarget(1.1, Sliced::new);

  @Test
  void tenPercentOverTarget() {
    assertBreaks(new Suite(TEN_PERCENT_OVER), Rule.F09, "capacity=100000, fpp=0.01,");
  }

  @Test
  void tenPercentOverTargetOnAServer() {
    Suite remote =
        new Suite(TEN_PERCENT_OVER) {
          @Override
          protected boolean isRemote() {
            return true;
          }
        };
    assertBreaks(remote, Rule.F09, "capacity=10000, fpp=0.01,");
  }

  /** The textbook size, with all of a key's bits in one block of 512. */
  @Test
  void sizingFormulaOfAnotherLayout() {
    class Blocked extends Sliced {
      Blocked(Parts parts) {
        super(parts);
      }

      @Override
      long position(long hash, int slice) {
        return (hash >>> 1) % (bits() / 512) * 512 + (mix(hash + slice) & 511);
      }
    }
    assertBreaks(new Suite(new SlicedProvider(Blocked::new)), Rule.F09, "fpp=0.000001");
  }

  @Test
  void plainDoubleHashing() {
    Suite suite = positions((hash, i, bits) -> ((hash >>> 32) + i * (hash & 0xFFFF_FFFFL)) % bits);
    assertBreaks(suite, Rule.F10, "capacity=100, fpp=0.000001");
  }

  /** The spread that these few filters cause must not excuse them. */
  @Test
  void oneKeyInFiveHundredFillsItsFilter() {
    class Fragile extends Sliced {
      Fragile(Parts parts) {
        super(parts);
      }

      @Override
      public boolean add(long hash) {
        if (config.capacity() == 1 && hash % 500 == 0) {
          Arrays.fill(words, -1);
        }
        return super.add(hash);
      }
    }
    assertBreaks(new Suite(new SlicedProvider(Fragile::new)), Rule.F10, "capacity=1, fpp=0.000001");
  }

  /** Half of the filter is out of reach when the hash's lowest bit is stuck. */
  @Test
  void trustInTheLowestBitOfMurmur3() {
    FilterProvider trusting =
        provider((hash, i, bits) -> (Sliced.mix(hash + i) >>> 1) % (bits / 2) * 2 + (hash & 1));
    Suite suite = new Suite(trusting, FilterFactory.installed().hash("murmur3"));
    assertBreaks(suite, Rule.F12, "seed=8");
  }

  @Test
  void mergedFilterIsOverTarget() {
    Suite suite = new Suite(SlicedProvider.atTimesTarget(4, Sliced::new));
    assertBreaks(suite, Rule.F28, "times the target");
  }

  @Test
  void hashThatReadsOnlyAPrefix() {
    HashFaultsTest.Hash prefixOnly =
        (b, at, n, seed) -> Kit.XXH3.hash(b, at, Math.min(n, 32), seed);
    Suite suite = new Suite(new SlicedProvider(), prefixOnly);
    assertBreaks(suite, Rule.F11, "shared-prefix keys");
  }

  @Test
  void biasedRangeReduction() {
    Suite suite = positions((hash, i, bits) -> (Sliced.mix(hash + i) >>> 33) % bits);
    assertBreaks(suite, Rule.F26, "the share of part 0");
  }

  @ParameterizedTest
  @ValueSource(ints = {31, 32})
  void indexesStopAtAPowerOfTwo(int power) {
    FilterProvider cutting =
        provider((hash, i, bits) -> (Sliced.mix(hash + i) >>> 1) % bits % (1L << power));
    assertBreaks(thorough(cutting, Kit.XXH3), Rule.F26, "the share of part 0");
  }

  @Test
  void lookupsCutTheirIndexesTo32Bits() {
    FilterProvider cutting =
        new SlicedProvider(
            parts ->
                new Sliced(parts) {
                  @Override
                  boolean isSet(long bit) {
                    return super.isSet(bit & 0xFFFF_FFFFL);
                  }
                });
    assertBreaks(thorough(cutting, Kit.XXH3), Rule.F13, "absent while a huge filter fills");
  }

  /** It takes all 500 million adds to show, so they go to the fastest filter. */
  @Test
  @EnabledIfSystemProperty(named = Effort.THOROUGH_PROPERTY, matches = "true")
  void hugeFilterHasOnly32BitsOfHash() {
    HashFaultsTest.Hash narrow =
        (b, at, n, seed) -> Sliced.mix(Kit.XXH3.hash(b, at, n, seed) >>> 32);
    Suite suite = thorough(FilterFactory.installed().type("blocked"), narrow);
    assertBreaks(suite, Rule.F13, "times the target");
  }

  @Test
  void absoluteValueOfTheLeastLong() {
    Suite suite = positions((hash, i, bits) -> Math.abs(hash * (2 * i + 1)) % bits);
    assertBreaks(suite, Rule.F04, "ArrayIndexOutOfBoundsException");
  }

  @Test
  void capacityCastToAnInt() {
    FilterProvider casting =
        new SlicedProvider() {
          @Override
          long keys(FilterConfig config) {
            return Math.max(1, (int) config.capacity());
          }
        };
    assertBreaks(new Suite(casting), Rule.F16, "capacity=9223372036854775807 was accepted");
  }

  @Test
  void planOfAnotherSize() {
    FilterProvider modest =
        new SlicedProvider() {
          @Override
          public HashFilter create(FilterConfig config) {
            return atTimesTarget(0.5, Sliced::new).create(config);
          }
        };
    assertBreaks(new Suite(modest), Rule.F17, "beside the plan's");
  }

  private static Suite thorough(FilterProvider provider, HashStrategy hash) {
    return new Suite(provider, hash) {
      @Override
      Effort effort() {
        return Effort.THOROUGH;
      }
    };
  }

  private static Suite positions(Positions positions) {
    return new Suite(provider(positions));
  }

  private static FilterProvider provider(Positions positions) {
    return new SlicedProvider(
        parts ->
            new Sliced(parts) {
              @Override
              long position(long hash, int slice) {
                return positions.of(hash, slice, bits());
              }
            });
  }

  private interface Positions {
    long of(long hash, int i, long bits);
  }
}
