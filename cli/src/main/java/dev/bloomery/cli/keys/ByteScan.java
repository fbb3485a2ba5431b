package dev.bloomery.cli.keys;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches bytes eight at a time. */
final class ByteScan {

  private static final long ONES = 0x0101010101010101L;
  private static final long TOP_BITS = ONES << 7;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private ByteScan() {}

  static boolean isAscii(byte[] bytes, int from, int to) {
    long seen = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      seen |= (long) WORDS.get(bytes, at);
    }
    for (; at < to; at++) {
      seen |= bytes[at];
    }
    return (seen & TOP_BITS) == 0;
  }

  /** Finds the next byte from NUL to CR. There must be one, with seven more bytes after it. */
  static int nextControlByte(byte[] bytes, int from) {
    for (int at = from; ; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long found = (word - ('\r' + 1) * ONES) & ~word & TOP_BITS;
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
  }
}
