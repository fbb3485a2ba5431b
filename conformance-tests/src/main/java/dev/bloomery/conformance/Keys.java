package dev.bloomery.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bloomery.BloomFilter;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * An endless list of distinct keys of one shape. Checks name keys by their index in it.
 *
 * @param encoding a key's documented bytes, written apart from the API's own encoding
 */
record Keys<T>(String shape, KeyType<T> type, LongFunction<T> key, Function<T, byte[]> encoding) {

  private static final String PREFIX = "https://shop.example/catalogue/items?id=";
  private static final int CHUNK = 4096;

  static final Keys<Long> SEQUENTIAL =
      new Keys<>("sequential", KeyType.LONG, i -> i, Keys::littleEndian);

  /** Longs whose low 32 bits are all 0. */
  static final Keys<Long> STRIDED =
      new Keys<>("strided", KeyType.LONG, i -> i << 32, Keys::littleEndian);

  static final Keys<String> SHARED_PREFIX =
      new Keys<>("shared-prefix", KeyType.STRING, i -> PREFIX + i, key -> key.getBytes(UTF_8));

  /** An index in as few bytes as it takes: 1 to 4. */
  static final Keys<byte[]> SHORT =
      new Keys<>("short", KeyType.BYTES, i -> BigInteger.valueOf(i).toByteArray(), key -> key);

  static final List<Keys<?>> SHAPES = List.of(SEQUENTIAL, STRIDED, SHARED_PREFIX, SHORT);

  static long[] range(long from, int count) {
    long[] keys = new long[count];
    for (int i = 0; i < count; i++) {
      keys[i] = from + i;
    }
    return keys;
  }

  static byte[] littleEndian(long... values) {
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * values.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(values);
    return bytes.array();
  }

  byte[] bytes(long index) {
    return encoding.apply(key.apply(index));
  }

  List<T> list(long from, int count) {
    return LongStream.range(from, from + count).mapToObj(key).toList();
  }

  /** Adds keys in batches. */
  void add(BloomFilter<T> filter, long from, long count) {
    for (long done = 0; done < count; done += CHUNK) {
      int length = (int) Math.min(CHUNK, count - done);
      if (filter instanceof LongBloomFilter longs) {
        longs.addAll(unboxed(from + done, length));
      } else {
        filter.addAll(list(from + done, length));
      }
    }
  }

  /** Looks keys up in batches, and returns how many read as present. */
  long hits(BloomFilter<T> filter, long from, long count) {
    boolean[] answers = new boolean[(int) Math.min(CHUNK, count)];
    long hits = 0;
    for (long done = 0; done < count; done += CHUNK) {
      int length = (int) Math.min(CHUNK, count - done);
      hits +=
          filter instanceof LongBloomFilter longs
              ? longs.mightContainAll(unboxed(from + done, length), answers)
              : filter.mightContainAll(list(from + done, length), answers);
    }
    return hits;
  }

  private long[] unboxed(long from, int count) {
    if (equals(SEQUENTIAL)) {
      return range(from, count); // Most of a run's keys are these, so spare them the boxing.
    }
    long[] keys = new long[count];
    Arrays.setAll(keys, i -> (Long) key.apply(from + i));
    return keys;
  }
}
