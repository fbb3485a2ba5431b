package dev.bloomery.cli.keys;

import java.io.IOException;
import java.io.OutputStream;

/** Some keys' hashes, and where their text is. It is valid only while a {@link Sink} has it. */
public final class KeyBatch {

  private final long[] hashes;
  private final int[] starts;
  private final int[] ends;
  private byte[] text = {};
  private int count;

  KeyBatch(int size) {
    hashes = new long[size];
    starts = new int[size];
    ends = new int[size];
  }

  /** Returns the hashes, which the caller may overwrite. */
  public long[] hashes() {
    return hashes;
  }

  public int count() {
    return count;
  }

  /** Writes one key as it was read, in UTF-8, and a line feed. */
  public void printKey(int index, OutputStream out) throws IOException {
    out.write(text, starts[index], ends[index] - starts[index]);
    out.write('\n');
  }

  /** Adds a key, and returns true if the batch is then full. */
  boolean add(long hash, int start, int end) {
    hashes[count] = hash;
    starts[count] = start;
    ends[count] = end;
    return ++count == hashes.length;
  }

  void drain(byte[] text, Sink sink) throws IOException {
    if (count > 0) {
      this.text = text;
      sink.accept(this);
      count = 0;
    }
  }

  /** Takes every key that has arrived, before the reader waits for more. */
  @FunctionalInterface
  public interface Sink {
    void accept(KeyBatch batch) throws IOException;
  }
}
