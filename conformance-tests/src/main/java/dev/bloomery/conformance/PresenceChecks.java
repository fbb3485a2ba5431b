package dev.bloomery.conformance;

import static dev.bloomery.conformance.Trial.answers;
import static dev.bloomery.conformance.Trial.requireNone;
import static dev.bloomery.conformance.Trial.requirePresent;
import static dev.bloomery.conformance.Trial.requireSame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilter;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.HashStrategy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What one thread sees of adds and lookups. */
final class PresenceChecks {

  private static final List<String> TEXTS =
      List.of("", "a", "Zoë-", "東京-", "\uD83C\uDF38-", "\uD800-", "\0", "long ".repeat(200));

  private static final List<Keys<?>> KEY_TYPES =
      List.of(
          new Keys<>("text", KeyType.STRING, PresenceChecks::text, key -> key.getBytes(UTF_8)),
          new Keys<>("bytes", KeyType.BYTES, PresenceChecks::highBytes, key -> key),
          new Keys<>("long", KeyType.LONG, i -> i * Long.MAX_VALUE, Keys::littleEndian),
          new Keys<>("uuid", KeyType.UUID, i -> new UUID(-i, i << 7), PresenceChecks::standard),
          new Keys<>(
              "custom",
              KeyType.of("reversed", (Long key) -> Keys.littleEndian(Long.reverse(key))),
              i -> i,
              key -> Keys.littleEndian(Long.reverse(key))));

  private PresenceChecks() {}

  static void everyKeyType(Trial trial) {
    int count = trial.effort.pick(100, 2_000, 20_000);
    double lowest = trial.accepts(count, 1e-12) ? 1e-12 : 1e-6;
    for (double fpp : new double[] {0.5, 0.01, lowest}) {
      KEY_TYPES.forEach(keys -> addBothWays(trial, keys, count, fpp));
    }
  }

  private static <T> void addBothWays(Trial trial, Keys<T> keys, int count, double fpp) {
    BloomFilter<T> filter = trial.create(trial.spec(count, fpp), keys.type());
    List<T> all = keys.list(0, count);
    all.subList(0, count / 2).forEach(filter::add);
    filter.addAll(all.subList(count / 2, count));
    String absent = keys.type() + " keys absent";
    requireNone(all.stream().filter(key -> !filter.mightContain(key)).count(), count, absent);
    requireNone(count - keys.hits(filter, 0, count), count, absent + " in a batch");
  }

  static void documentedBytes(Trial trial) {
    KEY_TYPES.forEach(keys -> findByBytes(trial, keys));
  }

  private static <T> void findByBytes(Trial trial, Keys<T> keys) {
    int count = 100;
    BloomFilter<T> filter = trial.create(trial.spec(count, 1e-6), keys.type());
    keys.list(0, count / 2).forEach(filter::add);
    keys.add(filter, count / 2, count / 2);
    HashStrategy hash = trial.factory.hash(trial.hash);
    HashFilter hashes = filter.unwrap(HashFilter.class);
    long missing =
        LongStream.range(0, count)
            .mapToObj(keys::bytes)
            .filter(bytes -> !hashes.mightContain(hash.hash(bytes, 0, bytes.length, Trial.SEED)))
            .count();
    requireNone(missing, count, keys.type() + " keys not found by the hash of their bytes");
  }

  static void farPastCapacity(Trial trial) {
    int keys = trial.effort.pick(10_000, 100_000, 1_000_000);
    for (int capacity : new int[] {1, 10, keys / 100}) {
      LongBloomFilter filter = trial.filled(capacity, keys);
      LongStream.range(keys, keys + 200).forEach(filter::add);
      requirePresent(filter, 0, keys + 200, "past the capacity");
    }
  }

  static void extremeHashes(Trial trial) {
    long[] extremes =
        IntStream.range(0, Long.SIZE)
            .mapToObj(bit -> 1L << bit)
            .flatMapToLong(power -> LongStream.of(power, power - 1, -power, ~power))
            .distinct()
            .toArray();
    for (int capacity : new int[] {1, 1_000, 100_003}) {
      HashFilter singly = trial.longs(capacity, 1e-4).unwrap(HashFilter.class);
      HashFilter batched = trial.longs(capacity, 1e-4).unwrap(HashFilter.class);
      for (long hash : extremes) {
        singly.add(hash);
        batched.addAll(new long[] {hash}, 1);
        assertThat(singly.mightContainAll(new long[] {hash}, 1, new boolean[1], 0))
            .as("hits in a batch of the added hash 0x%016x", hash)
            .isOne();
      }
      long lost =
          Arrays.stream(extremes)
              .filter(hash -> !singly.mightContain(hash) || !batched.mightContain(hash))
              .count();
      requireNone(lost, extremes.length, "extreme hashes absent");
    }
  }

  static void batchEqualsSingle(Trial trial) {
    int count = trial.effort.pick(1_100, 20_000, 200_000);
    // High rates make false positives common, so that the answers show the filters' bits.
    for (double fpp : new double[] {0.25, 1e-3}) {
      LongBloomFilter singly = trial.longs(count / 2, fpp);
      LongBloomFilter batched = trial.longs(count / 2, fpp);
      long[] keys = Keys.range(0, 2 * count);
      Arrays.stream(keys, 0, count).forEach(singly::add);
      for (int at = 0, length = 0; at < count; at += length, length = 2 * length + 1) {
        length = Math.min(length, count - at);
        batched.addAll(keys, at, length);
      }
      assertThat(Arrays.equals(keys, Keys.range(0, 2 * count))).as("keys unchanged").isTrue();

      boolean[] expected = new boolean[keys.length];
      for (int i = 0; i < keys.length; i++) {
        expected[i] = singly.mightContain(keys[i]);
      }
      requireSame(expected, answers(singly, keys), "between single and batch lookups");
      requireSame(expected, answers(batched, keys), "between single and batch adds");
      for (int length : new int[] {0, 1, 2, 63, 511, 512, 513, 1_025}) {
        lookUpSlice(singly, keys, count - length / 2, length, expected);
      }
    }
  }

  private static void lookUpSlice(
      LongBloomFilter filter, long[] keys, int from, int length, boolean[] expected) {
    for (boolean stale : new boolean[] {false, true}) {
      boolean[] results = new boolean[length + 8];
      Arrays.fill(results, stale);
      boolean[] wanted = results.clone();
      System.arraycopy(expected, from, wanted, 0, length);
      int hits = filter.mightContainAll(keys, from, length, results);
      requireSame(wanted, results, "in or after a batch of " + length);
      assertThat((long) hits)
          .as("hits returned by a batch of %s", length)
          .isEqualTo(IntStream.range(0, length).filter(i -> wanted[i]).count());
    }
  }

  static void addResult(Trial trial) {
    int count = trial.effort.pick(600, 10_000, 100_000);
    LongBloomFilter filter = trial.longs(count / 3, 0.05);
    int wrong = 0;
    for (long key = 0; key < count; key++) {
      boolean wasAbsent = !filter.mightContain(key);
      wrong += filter.add(key) == wasAbsent && !filter.add(key) ? 0 : 1;
    }
    requireNone(wrong, count, "keys got a wrong result from their first or second add");
  }

  private static String text(long index) {
    return TEXTS.get((int) (index % TEXTS.size())) + (index < TEXTS.size() ? "" : index);
  }

  private static byte[] highBytes(long index) {
    byte[] bytes = new byte[(int) (index % 300)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (0x80 | (index / 300 + i));
    }
    return bytes;
  }

  private static byte[] standard(UUID key) {
    return ByteBuffer.allocate(16)
        .putLong(key.getMostSignificantBits())
        .putLong(key.getLeastSignificantBits())
        .array();
  }
}
