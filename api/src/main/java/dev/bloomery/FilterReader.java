package dev.bloomery;

import static dev.bloomery.FilterWriter.CHUNK_WORDS;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.SnapshotReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.LongBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** Reads a filter's file: a checked header first, then the payload as its provider asks for it. */
final class FilterReader implements SnapshotReader {

  /**
   * A stream's length is unknown, so its header's claim is believed only once one word in this many
   * has arrived. Waiting for all of them would take twice the filter's memory.
   */
  private static final int PROOF_RATIO = 8;

  private final InputStream in;
  private final Header header;
  private final long totalBytes;
  private final CRC32C crc = new CRC32C();
  private final byte[] chunk;
  private long wordsLeft;
  private boolean lengthChecked;

  private FilterReader(InputStream in) throws IOException {
    byte[] headerBytes = Header.readBytes(in);
    this.in = in;
    this.header = Header.parse(headerBytes);
    this.wordsLeft = header.payloadWords();
    this.totalBytes = headerBytes.length + Long.BYTES * wordsLeft + Integer.BYTES;
    this.chunk = new byte[Long.BYTES * (int) Math.min(wordsLeft, CHUNK_WORDS)];
  }

  static FilterReader open(InputStream in) throws IOException {
    return new FilterReader(in);
  }

  /** Runs an action on a file's reader, and puts the file's name in any failure. */
  static <R> R open(Path file, Action<R> action) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      FilterReader reader = new FilterReader(Channels.newInputStream(channel));
      if (Files.isRegularFile(file)) {
        reader.checkLength(channel.size());
      }
      return action.apply(reader);
    } catch (FileSystemException e) {
      throw e;
    } catch (IOException e) {
      throw new IOException(file + ": " + (e.getMessage() == null ? e : e.getMessage()), e);
    }
  }

  private void checkLength(long actual) throws IOException {
    if (actual != totalBytes) {
      throw new IOException(
          "the filter is %s: its header calls for %s bytes, but the file has %s"
              .formatted(actual < totalBytes ? "truncated" : "damaged", totalBytes, actual));
    }
    lengthChecked = true;
  }

  FilterConfig config() {
    return header.config();
  }

  @Override
  public int layoutVersion() {
    return header.layoutVersion();
  }

  @Override
  public List<Long> geometry() {
    return header.geometry();
  }

  @Override
  public long[] read(int padding, int words) throws IOException {
    if (words < 0 || words > wordsLeft) {
      throw new IOException("the filter is damaged: its geometry doesn't fit its payload");
    }
    try {
      List<LongBuffer> proof = new ArrayList<>();
      for (int held = 0; !lengthChecked && held < words / PROOF_RATIO; held += CHUNK_WORDS) {
        LongBuffer part = nextChunk(words - held);
        proof.add(LongBuffer.allocate(part.remaining()).put(part).flip());
        requireHeap();
      }
      requireHeap();
      LongBuffer result = LongBuffer.wrap(new long[Math.addExact(padding, words)], padding, words);
      proof.forEach(result::put);
      proof.clear();
      while (result.hasRemaining()) {
        result.put(nextChunk(result.remaining()));
      }
      return result.array();
    } catch (OutOfMemoryError e) {
      throw new IOException("the filter " + Heap.shortage(totalBytes), e);
    }
  }

  private void requireHeap() throws IOException {
    if (!Heap.mayFit(totalBytes)) {
      throw new IOException("the filter " + Heap.shortage(totalBytes));
    }
  }

  private LongBuffer nextChunk(int wanted) throws IOException {
    int words = Math.min(wanted, CHUNK_WORDS);
    readFully(chunk, Long.BYTES * words);
    crc.update(chunk, 0, Long.BYTES * words);
    wordsLeft -= words;
    return Header.littleEndian(chunk).asLongBuffer().limit(words);
  }

  /** Checks that the whole payload was read, and was intact. */
  void finish() throws IOException {
    if (wordsLeft != 0) {
      throw new IOException("the filter is damaged: its payload is longer than its geometry says");
    }
    byte[] stored = new byte[Integer.BYTES];
    readFully(stored, stored.length);
    if (Header.littleEndian(stored).getInt() != (int) crc.getValue()) {
      throw new IOException("the filter is damaged: its payload doesn't match its checksum");
    }
  }

  private void readFully(byte[] bytes, int length) throws IOException {
    if (in.readNBytes(bytes, 0, length) < length) {
      throw new EOFException(
          "the filter is truncated: it ends before the %s bytes that its header calls for"
              .formatted(totalBytes));
    }
  }

  @FunctionalInterface
  interface Action<R> {
    R apply(FilterReader reader) throws IOException;
  }
}
