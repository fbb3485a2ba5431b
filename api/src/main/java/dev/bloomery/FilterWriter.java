package dev.bloomery;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.Snapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.LongBuffer;
import java.util.zip.CRC32C;

/** Writes a filter's file: header, payload, checksum. */
final class FilterWriter {

  /** Small enough to stay in the CPU's cache between the copy, the checksum and the write. */
  static final int CHUNK_WORDS = 16 * 1024;

  private FilterWriter() {}

  static void write(FilterConfig config, Snapshot snapshot, OutputStream out) throws IOException {
    long words = snapshot.words();
    out.write(new Header(config, snapshot.layoutVersion(), snapshot.geometry(), words).toBytes());

    // The checksum is taken over the copy, since other threads may be changing the original.
    byte[] chunk = new byte[Long.BYTES * (int) Math.min(words, CHUNK_WORDS)];
    LongBuffer chunkWords = Header.littleEndian(chunk).asLongBuffer();
    CRC32C crc = new CRC32C();
    long wordsLeft = words;
    for (LongBuffer part : snapshot.payload()) {
      wordsLeft -= part.remaining();
      while (wordsLeft >= 0 && part.hasRemaining()) {
        int length = Long.BYTES * transfer(part, chunkWords.clear());
        crc.update(chunk, 0, length);
        out.write(chunk, 0, length);
      }
    }
    if (wordsLeft != 0) {
      throw new IllegalStateException("type " + config.type() + " miscounted its payload");
    }
    out.write(Header.littleEndian(new byte[Integer.BYTES]).putInt((int) crc.getValue()).array());
    out.flush();
  }

  /** Moves as many words as one buffer has and the other takes, and returns how many. */
  static int transfer(LongBuffer from, LongBuffer to) {
    int words = Math.min(from.remaining(), to.remaining());
    to.put(from.slice().limit(words));
    from.position(from.position() + words);
    return words;
  }
}
