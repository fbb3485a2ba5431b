package dev.bloomery.spi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A {@link HashStrategy} with its seed fixed. The default methods define what a faster override
 * must return.
 */
@FunctionalInterface
public interface SeededHash {

  /** Hashes {@code length} bytes from {@code offset}. */
  long hash(byte[] bytes, int offset, int length);

  /** Hashes the 8 little-endian bytes of a long. */
  default long hashLong(long value) {
    return hash(littleEndian(8).putLong(0, value).array(), 0, 8);
  }

  /** Hashes 16 bytes: the little-endian bytes of {@code first}, then those of {@code second}. */
  default long hashLongPair(long first, long second) {
    return hash(littleEndian(16).putLong(0, first).putLong(8, second).array(), 0, 16);
  }

  /** Replaces each of the first {@code count} values with its {@link #hashLong}. */
  default void hashLongs(long[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = hashLong(values[i]);
    }
  }

  private static ByteBuffer littleEndian(int length) {
    return ByteBuffer.wrap(new byte[length]).order(ByteOrder.LITTLE_ENDIAN);
  }
}
