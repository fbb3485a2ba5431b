package dev.bloomery.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.bloomery.conformance.HashConformance.ReferenceVector;
import dev.bloomery.spi.HashStrategy;
import dev.bloomery.spi.SeededHash;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** That a hash is one function of a key and a seed, however it is called. */
final class HashChecks {

  /** Every length up to where common hashes change their method, and some around block sizes. */
  static final int[] LENGTHS =
      IntStream.concat(IntStream.rangeClosed(0, 260), IntStream.of(511, 512, 1_024, 1_025, 4_099))
          .toArray();

  private static final long[] SEEDS = {0, 1, -1, 1L << 31, 1L << 32, Long.MIN_VALUE};

  private HashChecks() {}

  static void determinism(HashStrategy hash) {
    List<byte[]> keys = keyOfEachLength();
    for (long seed : SEEDS) {
      long[] first = keys.stream().mapToLong(key -> of(hash, key.clone(), seed)).toArray();
      // In another order, and through one array for each length, as a cache by identity would fail.
      for (int i = keys.size() - 1; i >= 0; i--) {
        byte[] key = keys.get(i);
        byte[] reused = new byte[key.length];
        of(hash, reused, seed);
        System.arraycopy(key, 0, reused, 0, key.length);
        requireEqual(first[i], of(hash, reused, seed), "a second call", key, seed);
        assertThat(reused).as("a key after it was hashed").isEqualTo(key);
      }
    }
  }

  static void slices(HashStrategy hash) {
    SplittableRandom random = new SplittableRandom(Trial.SEED);
    for (byte[] key : keyOfEachLength()) {
      for (int offset = 0; offset <= 17; offset++) {
        long seed = SEEDS[offset % SEEDS.length];
        byte[] around = randomBytes(random, offset + key.length + random.nextInt(3) * 9);
        System.arraycopy(key, 0, around, offset, key.length);
        long whole = of(hash, key, seed);
        String route = "a slice at offset " + offset;
        requireEqual(whole, hash.hash(around, offset, key.length, seed), route, key, seed);
        requireEqual(whole, hash.withSeed(seed).hash(around, offset, key.length), route, key, seed);
      }
    }
  }

  static void routes(HashStrategy hash) {
    long[] values = new SplittableRandom(Trial.SEED).longs(1_100).toArray();
    System.arraycopy(SEEDS, 0, values, 0, SEEDS.length);
    // All are made first, so that one seed kept in a shared field shows.
    List<SeededHash> allSeeded = Arrays.stream(SEEDS).mapToObj(hash::withSeed).toList();
    for (int s = 0; s < SEEDS.length; s++) {
      long seed = SEEDS[s];
      SeededHash seeded = allSeeded.get(s);
      for (byte[] key : keyOfEachLength()) {
        requireEqual(of(hash, key, seed), seeded.hash(key, 0, key.length), "withSeed", key, seed);
      }
      for (int i = 1; i < values.length; i++) {
        byte[] one = Keys.littleEndian(values[i - 1]);
        requireEqual(of(hash, one, seed), seeded.hashLong(values[i - 1]), "hashLong", one, seed);
        byte[] two = Keys.littleEndian(values[i - 1], values[i]);
        long pair = seeded.hashLongPair(values[i - 1], values[i]);
        requireEqual(of(hash, two, seed), pair, "hashLongPair", two, seed);
      }
      for (int count : new int[] {0, 1, 7, 8, 9, 512, 1_025}) {
        long[] batch = values.clone();
        seeded.hashLongs(batch, count);
        for (int i = 0; i < values.length; i++) {
          byte[] key = Keys.littleEndian(values[i]);
          long expected = i < count ? of(hash, key, seed) : values[i];
          requireEqual(expected, batch[i], "hashLongs of " + count + ", at " + i, key, seed);
        }
      }
    }
  }

  static void threads(HashStrategy hash) throws Exception {
    long seed = Trial.SEED;
    SeededHash seeded = hash.withSeed(seed);
    List<byte[]> keys = keyOfEachLength().subList(0, 128);
    long[] ofKeys = keys.stream().mapToLong(key -> of(hash, key, seed)).toArray();
    // A second seed shows a cache of the latest one.
    long[] ofKeysReseeded = keys.stream().mapToLong(key -> of(hash, key, ~seed)).toArray();
    long[] ofLongs = IntStream.range(0, keys.size()).mapToLong(seeded::hashLong).toArray();
    long[] ofPairs =
        IntStream.range(0, keys.size()).mapToLong(i -> seeded.hashLongPair(i, -i)).toArray();
    Race.run(
        10_000,
        step -> {
          long[] batch = Keys.range(0, keys.size());
          seeded.hashLongs(batch, batch.length);
          int wrong = 0;
          for (int i = 0; i < keys.size(); i++) {
            byte[] key = keys.get(i);
            boolean right =
                of(hash, key, seed) == ofKeys[i]
                    && of(hash, key, ~seed) == ofKeysReseeded[i]
                    && seeded.hash(key, 0, key.length) == ofKeys[i]
                    && seeded.hashLong(i) == ofLongs[i]
                    && seeded.hashLongPair(i, -i) == ofPairs[i]
                    && batch[i] == ofLongs[i];
            wrong += right ? 0 : 1;
          }
          Trial.requireNone(wrong, keys.size(), "keys got another hash on a racing thread");
        });
  }

  static void reference(HashStrategy hash, List<ReferenceVector> vectors) {
    for (ReferenceVector vector : vectors) {
      byte[] key = HexFormat.of().parseHex(vector.keyHex());
      requireEqual(vector.hash(), of(hash, key, vector.seed()), "the plugin", key, vector.seed());
    }
  }

  static long of(HashStrategy hash, byte[] key, long seed) {
    return hash.hash(key, 0, key.length, seed);
  }

  static byte[] randomBytes(SplittableRandom random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static List<byte[]> keyOfEachLength() {
    SplittableRandom random = new SplittableRandom(Trial.SEED);
    return Arrays.stream(LENGTHS).mapToObj(length -> randomBytes(random, length)).toList();
  }

  private static void requireEqual(long wanted, long got, String route, byte[] key, long seed) {
    if (got != wanted) {
      fail(
          "%s gave 0x%016x, not 0x%016x, with seed %s for the %s bytes '%s'",
          route, got, wanted, seed, key.length, HexFormat.of().formatHex(key));
    }
  }
}
