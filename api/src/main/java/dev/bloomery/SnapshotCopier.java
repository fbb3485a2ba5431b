package dev.bloomery;

import dev.bloomery.spi.Snapshot;
import dev.bloomery.spi.SnapshotReader;
import java.io.EOFException;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.List;

/** Reads a snapshot straight from memory, which gives every storable type its {@code copy}. */
final class SnapshotCopier implements SnapshotReader {

  private final Snapshot snapshot;

  SnapshotCopier(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  @Override
  public int layoutVersion() {
    return snapshot.layoutVersion();
  }

  @Override
  public List<Long> geometry() {
    return snapshot.geometry();
  }

  @Override
  public long[] read(int padding, int words) throws IOException {
    LongBuffer copy = LongBuffer.wrap(new long[padding + words], padding, words);
    for (LongBuffer part : snapshot.payload()) {
      FilterWriter.transfer(part, copy);
    }
    if (copy.hasRemaining()) {
      throw new EOFException("the payload is shorter than its geometry says");
    }
    return copy.array();
  }
}
