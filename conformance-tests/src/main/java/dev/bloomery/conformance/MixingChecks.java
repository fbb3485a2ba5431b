package dev.bloomery.conformance;

import static dev.bloomery.conformance.HashChecks.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.bloomery.spi.HashStrategy;
import dev.bloomery.spi.SeededHash;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** That a hash's output looks random, as far as a filter can tell. */
final class MixingChecks {

  /** The default seed, and one with no pattern: the fraction of the golden ratio. */
  private static final long[] SEEDS = {0, 0x9E3779B97F4A7C15L};

  private static final int[] AVALANCHE_LENGTHS = {3, 4, 8, 12, 16, 31, 64, 200, 300};
  private static final int AVALANCHE_BITS = 64;
  private static final double AVALANCHE_TOLERANCE = 0.02;
  private static final int WINDOW_BITS = 24;
  private static final int WINDOW_KEYS = 1 << 20;

  private MixingChecks() {}

  /** A seed that is only XORed or added onto the result leaves the same keys colliding. */
  static void seed(HashStrategy hash) {
    SplittableRandom random = new SplittableRandom(Trial.SEED);
    int[] lengths = {1, 3, 8, 16, 40, 200, 300};
    Bounds bounds = Bounds.PER_ASSERTION.split(2 * Long.SIZE * lengths.length);
    for (int length : lengths) {
      byte[] key = randomBytes(random, length);
      long base = random.nextLong();
      SeededHash first = hash.withSeed(base);
      for (int bit = 0; bit < Long.SIZE; bit++) {
        SeededHash second = hash.withSeed(base ^ 1L << bit);
        long[] xors = new long[32];
        long[] differences = new long[xors.length];
        for (int i = 0; i < xors.length; i++) {
          key[0] = (byte) i;
          xors[i] = first.hash(key, 0, length) ^ second.hash(key, 0, length);
          differences[i] = first.hash(key, 0, length) - second.hash(key, 0, length);
        }
        // A seed that is XORed into the key swaps hashes in pairs, which is harmless.
        long allowed = xors.length / 2 + mostCollisions(bounds, xors.length);
        assertThat(Math.max(collisions(xors), collisions(differences)))
            .as(
                "of 32 keys of %s bytes, those changed alike by bit %s of seed %s",
                length, bit, base)
            .isLessThanOrEqualTo(allowed);
      }
    }
  }

  /** Hashes zeros of each length, and those zeros with each one bit set. */
  static void everyBit(HashStrategy hash) {
    for (long seed : SEEDS) {
      SeededHash seeded = hash.withSeed(seed);
      LongStream.Builder hashes = LongStream.builder();
      // Chance excuses one collision among all pairs. Among these few, it is under 1e-13.
      Map<Long, Integer> zerosByHash = new HashMap<>();
      for (int length : HashChecks.LENGTHS) {
        byte[] key = new byte[length];
        long ofZeros = seeded.hash(key, 0, length);
        hashes.add(ofZeros);
        Integer earlier = zerosByHash.put(ofZeros, length);
        if (earlier != null) {
          fail("%s and %s zero bytes have the same hash, with seed %s", earlier, length, seed);
        }
        for (int bit = 0; bit < Byte.SIZE * length; bit++) {
          long flipped = hashFlipped(seeded, key, bit);
          hashes.add(flipped);
          if (flipped == ofZeros) {
            fail(
                "bit %s of %s zero bytes doesn't change the hash, with seed %s", bit, length, seed);
          }
        }
      }
      requireFewCollisions(hashes.build().toArray(), "keys with at most 1 bit set, seed " + seed);
    }
  }

  static void avalanche(HashStrategy hash) {
    int samples = Effort.requested(false).pick(0, 8_192, 262_144);
    int comparisons = 2 * SEEDS.length * AVALANCHE_LENGTHS.length * AVALANCHE_BITS * Long.SIZE;
    int most = Bounds.PER_ASSERTION.split(comparisons).most(samples, 0.5 + AVALANCHE_TOLERANCE);
    SplittableRandom random = new SplittableRandom(Trial.SEED);
    for (long seed : SEEDS) {
      for (int length : AVALANCHE_LENGTHS) {
        int bits = Byte.SIZE * length;
        // Of a long key, the bits at both ends, since the last ones are mixed the least.
        for (int i = 0; i < Math.min(bits, AVALANCHE_BITS); i++) {
          int in = i % 2 == 0 ? i / 2 : bits - 1 - i / 2;
          int[] flips = countFlips(hash.withSeed(seed), random, length, in, samples);
          for (int out = 0; out < Long.SIZE; out++) {
            if (flips[out] > most || flips[out] < samples - most) {
              fail(
                  "bit %s of %s-byte keys flipped bit %s of the hash in %s of %s tries, with seed"
                      + " %s; allowed: %s to %s",
                  in, length, out, flips[out], samples, seed, samples - most, most);
            }
          }
        }
      }
    }
  }

  private static int[] countFlips(
      SeededHash hash, SplittableRandom random, int length, int bit, int samples) {
    int[] flips = new int[Long.SIZE];
    byte[] key = new byte[length];
    for (int sample = 0; sample < samples; sample++) {
      random.nextBytes(key);
      long change = hash.hash(key, 0, length) ^ hashFlipped(hash, key, bit);
      for (; change != 0; change &= change - 1) {
        flips[Long.numberOfTrailingZeros(change)]++;
      }
    }
    return flips;
  }

  /**
   * No test can draw enough keys to see 64 bits collide. So this one looks three ways: for whole
   * collisions, for uneven windows of bits, and for bits that the others determine.
   */
  static void entropy(HashStrategy hash) {
    int count = Effort.requested(false).pick(0, 1 << 20, 1 << 25);
    for (long seed : SEEDS) {
      SeededHash seeded = hash.withSeed(seed);
      for (Keys<?> keys : Keys.SHAPES) {
        long[] hashes = new long[count];
        for (int i = 0; i < count; i++) {
          byte[] key = keys.bytes(i);
          hashes[i] = seeded.hash(key, 0, key.length);
        }
        String what = keys.shape() + " keys, seed " + seed;
        requireEvenWindows(hashes, what);
        assertThat(rank(hashes)).as("independent bits in hashes of %s", what).isEqualTo(Long.SIZE);
        requireFewCollisions(hashes, what);
      }
    }
  }

  /** Collisions in a window vary less than a Poisson count with their mean does. */
  private static void requireEvenWindows(long[] hashes, String what) {
    double slots = 1 << WINDOW_BITS;
    double expected = WINDOW_KEYS + slots * Math.expm1(WINDOW_KEYS * Math.log1p(-1 / slots));
    int allowed = Bounds.PER_ASSERTION.mostEvents(expected);
    for (int lowest = 0; lowest < Long.SIZE; lowest += Byte.SIZE) {
      BitSet seen = new BitSet(1 << WINDOW_BITS);
      for (int i = 0; i < WINDOW_KEYS; i++) {
        seen.set((int) Long.rotateRight(hashes[i], lowest) & ((1 << WINDOW_BITS) - 1));
      }
      assertThat(WINDOW_KEYS - seen.cardinality())
          .as("collisions in the %s bits from bit %s, among 2^20 %s", WINDOW_BITS, lowest, what)
          .isLessThanOrEqualTo(allowed);
    }
  }

  /** Returns the rank over GF(2). For 1,024 random rows it is short of 64 once in 2^960 times. */
  private static int rank(long[] hashes) {
    long[] basis = new long[Long.SIZE];
    for (int i = 1; i <= 1_024; i++) {
      long row = hashes[i] ^ hashes[0];
      while (row != 0) {
        int lead = Long.numberOfLeadingZeros(row);
        if (basis[lead] == 0) {
          basis[lead] = row;
        }
        row ^= basis[lead];
      }
    }
    return (int) Arrays.stream(basis).filter(row -> row != 0).count();
  }

  private static void requireFewCollisions(long[] hashes, String what) {
    assertThat(collisions(hashes))
        .as("64-bit collisions among %s %s", hashes.length, what)
        .isLessThanOrEqualTo(mostCollisions(Bounds.PER_ASSERTION, hashes.length));
  }

  private static long mostCollisions(Bounds bounds, int hashes) {
    return bounds.mostEvents(hashes * (hashes - 1.0) / 2 * 0x1p-64);
  }

  /** Sorts the values, and returns how many repeat an earlier one. */
  private static long collisions(long[] values) {
    Arrays.sort(values);
    return IntStream.range(1, values.length).filter(i -> values[i] == values[i - 1]).count();
  }

  private static long hashFlipped(SeededHash hash, byte[] key, int bit) {
    byte original = key[bit / Byte.SIZE];
    key[bit / Byte.SIZE] = (byte) (original ^ 1 << (bit % Byte.SIZE));
    long flipped = hash.hash(key, 0, key.length);
    key[bit / Byte.SIZE] = original;
    return flipped;
  }
}
