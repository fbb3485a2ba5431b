package dev.bloomery;

/** A filter of longs that takes them without boxing. */
public interface LongBloomFilter extends BloomFilter<Long> {

  /** Adds a key, and returns true if it was certainly absent before. */
  boolean add(long key);

  /** Returns false if the key was certainly never added, and true if it may have been. */
  boolean mightContain(long key);

  /** Adds keys, faster than one at a time. */
  default void addAll(long[] keys) {
    addAll(keys, 0, keys.length);
  }

  /** Adds {@code length} keys from {@code offset}. */
  void addAll(long[] keys, int offset, int length);

  /**
   * Looks up keys, faster than one at a time.
   *
   * @param results receives an answer for each key, in order, from index 0
   * @return how many of the answers are true
   */
  default int mightContainAll(long[] keys, boolean[] results) {
    return mightContainAll(keys, 0, keys.length, results);
  }

  /** Looks up {@code length} keys from {@code offset}. The answers start at index 0. */
  int mightContainAll(long[] keys, int offset, int length, boolean[] results);

  @Override
  LongBloomFilter copy();
}
