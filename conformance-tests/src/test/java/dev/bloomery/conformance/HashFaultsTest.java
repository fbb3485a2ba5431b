package dev.bloomery.conformance;

import static dev.bloomery.conformance.Kit.XXH3;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bloomery.FilterFactory;
import dev.bloomery.conformance.HashConformance.ReferenceVector;
import dev.bloomery.spi.HashStrategy;
import dev.bloomery.spi.SeededHash;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opentest4j.TestAbortedException;

/** Faults of hash functions. Most are XXH3 with one thing wrong. */
class HashFaultsTest {

  static long xxh3(byte[] bytes, int offset, int length, long seed) {
    return XXH3.hash(bytes, offset, length, seed);
  }

  private static HashConformance suite(Hash function, ReferenceVector... vectors) {
    return new HashConformance() {
      @Override
      protected String hashName() {
        return function.name();
      }

      @Override
      protected FilterFactory factory() {
        return FilterFactory.empty().with(function);
      }

      @Override
      protected List<ReferenceVector> referenceVectors() {
        return List.of(vectors);
      }
    };
  }

  private static void assertBreaks(Rule rule, String finding, Hash function) {
    Kit.assertBreaks(suite(function), rule, finding);
  }

  @Test
  void stateCarriesOverBetweenCalls() {
    AtomicLong state = new AtomicLong();
    assertBreaks(
        Rule.H01, "a second call", (b, at, n, seed) -> state.addAndGet(xxh3(b, at, n, seed)));
  }

  @Test
  void keyIsUsedAsScratch() {
    assertBreaks(
        Rule.H01,
        "after it was hashed",
        (b, at, n, seed) -> {
          long hash = xxh3(b, at, n, seed);
          Arrays.fill(b, at, at + n, (byte) 0);
          return hash;
        });
  }

  @Test
  void offsetIsIgnored() {
    assertBreaks(Rule.H02, "offset 1", (b, at, n, seed) -> xxh3(b, 0, n, seed));
  }

  @Test
  void longsAreBigEndian() {
    assertBreaks(Rule.H03, "hashLong gave", new BigEndianLongs());
  }

  @Test
  void wrongEncodingAlsoBreaksAFilter() {
    Kit.Suite suite = new Kit.Suite(new SlicedProvider(), XXH3, new BigEndianLongs());
    Kit.assertBreaks(suite, Rule.F02, "long keys not found");
  }

  @Test
  void seedIsCastToAnInt() {
    assertBreaks(
        Rule.H04, "bit 32 of seed", (b, at, n, seed) -> xxh3(b, at, n, seed & 0xFFFF_FFFFL));
  }

  @Test
  void seedIsOnlyXoredOntoTheResult() {
    assertBreaks(Rule.H04, "changed alike", (b, at, n, seed) -> xxh3(b, at, n, 0) ^ seed);
  }

  @Test
  void bytesPassThroughACharset() {
    assertBreaks(
        Rule.H06,
        "allowed",
        (b, at, n, seed) -> xxh3(new String(b, at, n, US_ASCII).getBytes(US_ASCII), 0, n, seed));
  }

  @Test
  void paddingHidesTheLength() {
    assertBreaks(
        Rule.H05,
        "1 and 2 zero bytes have the same hash",
        (b, at, n, seed) -> {
          byte[] padded = ByteBuffer.allocate((n + 7) & -8).put(b, at, n).array();
          return xxh3(padded, 0, padded.length, seed);
        });
  }

  @Test
  void loneByteLosesItsSign() {
    assertBreaks(
        Rule.H05,
        "bit 7 of 1 zero bytes",
        (b, at, n, seed) ->
            n == 1 ? xxh3(new byte[] {(byte) (b[at] & 0x7F)}, 0, 1, seed) : xxh3(b, at, n, seed));
  }

  @Test
  void orderOfBytesIsIgnored() {
    assertBreaks(
        Rule.H05,
        "64-bit collisions",
        (b, at, n, seed) -> {
          long sum = 0;
          for (int i = at; i < at + n; i++) {
            sum += b[i];
          }
          return Sliced.mix(Sliced.mix(seed + n) + sum);
        });
  }

  @Test
  void emptyKeyIsTakenForAZeroByte() {
    assertBreaks(
        Rule.H05,
        "0 and 1 zero bytes have the same hash",
        (b, at, n, seed) -> n == 0 ? xxh3(new byte[1], 0, 1, seed) : xxh3(b, at, n, seed));
  }

  @Test
  void fnvHasNoFinalMix() {
    assertBreaks(
        Rule.H06,
        "flipped bit 0",
        (b, at, n, seed) -> {
          long hash = 0xCBF29CE484222325L ^ seed;
          for (int i = at; i < at + n; i++) {
            hash = (hash ^ (b[i] & 0xFF)) * 0x100000001B3L;
          }
          return hash;
        });
  }

  /** Mixed out to 64 bits, so that it avalanches, and only collisions give it away. */
  @ParameterizedTest
  @ValueSource(ints = {32, 36})
  void fewBitsOfEntropy(int bits) {
    assertBreaks(
        Rule.H07,
        "64-bit collisions",
        (b, at, n, seed) -> Sliced.mix(xxh3(b, at, n, seed) >>> (Long.SIZE - bits)));
  }

  @Test
  void oneBitRepeatsAnother() {
    assertBreaks(
        Rule.H07,
        "independent bits",
        (b, at, n, seed) -> {
          long hash = xxh3(b, at, n, seed);
          return (hash & ~1L) | (hash >>> 32 & 1);
        });
  }

  @Test
  void threadsShareScratch() {
    AtomicLong scratch = new AtomicLong();
    assertBreaks(
        Rule.H08,
        "racing thread",
        (b, at, n, seed) -> {
          scratch.set(xxh3(b, at, n, seed));
          Pause.sometimes();
          return scratch.get();
        });
  }

  @Test
  void threadsShareTheLastSeed() {
    AtomicLong lastSeed = new AtomicLong();
    assertBreaks(
        Rule.H08,
        "racing thread",
        (b, at, n, seed) -> {
          lastSeed.set(seed);
          Pause.sometimes();
          return xxh3(b, at, n, lastSeed.get());
        });
  }

  /** As commons-codec once did with MurmurHash3. */
  @Test
  void signOfTheSeedIsExtended() {
    long seed = 0x8000_0000L;
    ReferenceVector right =
        new ReferenceVector("80ff", seed, xxh3(new byte[] {-128, -1}, 0, 2, seed));
    Kit.run(suite(HashFaultsTest::xxh3, right), Rule.H09);
    Kit.assertBreaks(
        suite((b, at, n, s) -> xxh3(b, at, n, s << 32 >> 32), right), Rule.H09, "'80ff'");
  }

  @Test
  void noReferenceVectorsIsASkip() {
    assertThatThrownBy(() -> Kit.run(suite(HashFaultsTest::xxh3), Rule.H09))
        .isInstanceOf(TestAbortedException.class);
  }

  @FunctionalInterface
  interface Hash extends HashStrategy {
    @Override
    default String name() {
      return "faulty";
    }
  }

  private static final class BigEndianLongs implements Hash {
    @Override
    public long hash(byte[] bytes, int offset, int length, long seed) {
      return xxh3(bytes, offset, length, seed);
    }

    @Override
    public SeededHash withSeed(long seed) {
      return new SeededHash() {
        @Override
        public long hash(byte[] bytes, int offset, int length) {
          return xxh3(bytes, offset, length, seed);
        }

        @Override
        public long hashLong(long value) {
          return hash(ByteBuffer.allocate(8).putLong(value).array(), 0, 8);
        }
      };
    }
  }
}
