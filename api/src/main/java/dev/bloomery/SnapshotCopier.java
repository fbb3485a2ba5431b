package dev.bloomery;

import dev.bloomery.spi.Snapshot;
import dev.bloomery.spi.SnapshotReader;
import java.io.EOFException;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.Iterator;
import java.util.List;

/** Reads a snapshot straight from memory, which gives every storable type its {@code copy}. */
final class SnapshotCopier implements SnapshotReader {

  private final Snapshot snapshot;
  private final Iterator<LongBuffer> parts;
  private LongBuffer part = LongBuffer.allocate(0);

  SnapshotCopier(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.parts = snapshot.payload().iterator();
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
    while (copy.hasRemaining()) {
      if (part.hasRemaining()) {
        FilterWriter.transfer(part, copy);
      } else if (parts.hasNext()) {
        part = parts.next();
      } else {
        throw new EOFException("the payload is shorter than its geometry says");
      }
    }
    return copy.array();
  }
}
