package dev.bloomery.spi;

/**
 * A thread-safe filter of 64-bit hashes. It knows nothing of key types or hash functions, and must
 * take any long as a hash.
 */
public interface HashFilter extends AutoCloseable {

  /** The most hashes in a batch call, unless {@link #batchSize} says otherwise. */
  int DEFAULT_BATCH_SIZE = 512;

  /**
   * Returns the settings in force, which never change: the config that the provider was given,
   * unless the filter is stored elsewhere and brings its own.
   */
  FilterConfig config();

  /** Adds a hash, and returns true if it was certainly absent before. */
  boolean add(long hash);

  /** Returns false only if the hash was certainly never added. In doubt, it returns true. */
  boolean mightContain(long hash);

  /** Measures the filter as it is now. */
  Usage usage();

  /** Returns the most hashes that a batch call may be given. */
  default int batchSize() {
    return DEFAULT_BATCH_SIZE;
  }

  /** Adds the first {@code count} hashes. It may overwrite them, but must not keep the array. */
  default void addAll(long[] hashes, int count) {
    for (int i = 0; i < count; i++) {
      add(hashes[i]);
    }
  }

  /**
   * Looks up the first {@code count} hashes, puts the answers in {@code results} from {@code
   * offset}, and returns how many are true. It may overwrite the hashes.
   */
  default int mightContainAll(long[] hashes, int count, boolean[] results, int offset) {
    int hits = 0;
    for (int i = 0; i < count; i++) {
      boolean hit = mightContain(hashes[i]);
      results[offset + i] = hit;
      hits += hit ? 1 : 0;
    }
    return hits;
  }

  /** Releases whatever the filter holds outside the heap. */
  @Override
  default void close() {}

  /** A filter with {@link Capability#STORE}. */
  interface Storable extends HashFilter {

    /** Returns the filter's state, holding every hash whose {@code add} has returned. */
    Snapshot snapshot();
  }

  /** A filter with {@link Capability#MERGE}. */
  interface Mergeable extends HashFilter {

    /**
     * Adds the content of {@code other}, which may be this filter. The caller has checked that it
     * has the same type, hash, seed and key type.
     *
     * @throws IllegalArgumentException with nothing changed, if the geometries differ
     */
    void merge(HashFilter other);
  }

  /** A filter with {@link Capability#REMOVE}. */
  interface Removable extends HashFilter {

    /** Undoes one add. Returns false, with nothing changed, if the hash is certainly absent. */
    boolean remove(long hash);

    /** Returns a smaller filter, of another type, that gives the same answers. */
    default HashFilter toPlain() {
      throw new UnsupportedOperationException("type " + config().type() + " has no plain form");
    }
  }

  /**
   * A measurement of a filter. Every figure is finite, however full the filter is.
   *
   * @param sizeInBits the size of its bits or counters
   * @param estimatedCount about how many distinct hashes it holds
   * @param expectedFpp the chance that it now says "maybe" to a hash that was never added
   * @param overCapacity whether it is too full to keep its target rate
   * @param saturatedCounters how many counters are stuck at their top
   */
  record Usage(
      long sizeInBits,
      long estimatedCount,
      double expectedFpp,
      boolean overCapacity,
      long saturatedCounters) {

    /** The usage of a filter without counters. */
    public Usage(long sizeInBits, long estimatedCount, double expectedFpp, boolean overCapacity) {
      this(sizeInBits, estimatedCount, expectedFpp, overCapacity, 0);
    }
  }
}
