package dev.bloomery.standard;

import dev.bloomery.BloomFilter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;

/** A filter's true rate, worked out from its file and docs/format.md alone. */
final class SavedBits {

  private static final List<int[]> PATTERNS = new ArrayList<>();

  static {
    List<int[]> all = new ArrayList<>();
    for (int a = 1; a < 64; a++) {
      for (int b = 2 * a; a + b < 64; b++) {
        all.add(new int[] {a, b});
      }
    }
    for (int i = 0; i < 512; i++) {
      PATTERNS.add(all.get(i * 651 / 512));
    }
  }

  private final boolean blocked;
  private final long size;
  private final long perKey;
  private final LongBuffer words;

  SavedBits(BloomFilter<?> filter) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      filter.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    ByteBuffer file = ByteBuffer.wrap(out.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
    blocked = filter.spec().type().equals("blocked");
    size = file.getLong(40);
    perKey = file.getLong(48);
    words = file.position(file.getInt(12)).asLongBuffer().limit((int) file.getLong(16));
  }

  /** Tries every mask on the words of a small filter; in a large one, bit counts are as good. */
  double trueRate() {
    return trueRate(words.limit() <= 32);
  }

  double trueRate(boolean everyMask) {
    double sum = 0;
    if (!blocked) {
      for (int i = 0; i < words.limit(); i++) {
        sum += Long.bitCount(words.get(i));
      }
      return Math.pow(sum / size, (double) perKey);
    }
    for (int line = 0; line < words.limit(); line += 8) {
      sum += halfRate(line, everyMask) * halfRate(line + 4, everyMask);
    }
    return Math.pow(sum / size, (double) perKey);
  }

  private double halfRate(int first, boolean everyMask) {
    double rate = 0;
    for (int i = first; i < first + 4; i++) {
      long word = words.get(i);
      int set = Long.bitCount(word);
      rate += everyMask ? masksWithin(word) / 32768.0 : set * (set - 1) * (set - 2) / 249984.0;
    }
    return rate / 4;
  }

  private static int masksWithin(long word) {
    int masks = 0;
    for (int i = 0; word != 0 && i < 512; i++) {
      int[] bits = PATTERNS.get(i);
      masks +=
          Long.bitCount(word & Long.rotateRight(word, bits[0]) & Long.rotateRight(word, bits[1]));
    }
    return masks;
  }
}
