package dev.bloomery.spi;

import java.io.IOException;
import java.util.List;

/** A stored {@link Snapshot}, as a provider reads it back. It must read the whole payload. */
public interface SnapshotReader {

  /** Returns the layout version that the filter was stored with. */
  int layoutVersion();

  /** Returns the geometry that the filter was stored with. */
  List<Long> geometry();

  /**
   * Returns a new array of {@code padding} zeros and then the payload's next {@code words} longs.
   * The reader allocates it, so that a false size in a damaged file can't exhaust the heap.
   */
  long[] read(int padding, int words) throws IOException;

  /** Throws unless the filter was stored with the given layout version. */
  default void requireLayoutVersion(int known) throws IOException {
    if (layoutVersion() != known) {
      throw new IOException(
          "the filter has layout version %s, but this release reads version %s; upgrade to open it"
              .formatted(layoutVersion(), known));
    }
  }
}
