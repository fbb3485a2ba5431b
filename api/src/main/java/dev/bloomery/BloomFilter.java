package dev.bloomery;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;

/**
 * A set that answers "certainly absent" or "maybe present". Once {@link #add} has returned, {@link
 * #mightContain} is true for that key on every thread. Up to its capacity, it says "maybe" to at
 * most the share {@code fpp} of all other keys.
 *
 * <p>Filters are thread-safe, and lookups in memory take no lock. Keys are never null. Filters in
 * memory are serializable; a type that can't be merged, copied or saved throws {@link
 * UnsupportedOperationException} from those methods.
 *
 * @param <T> the type of the keys
 */
public interface BloomFilter<T> extends AutoCloseable, Serializable {

  /** Adds a key, and returns true if it was certainly absent before. */
  boolean add(T key);

  /** Returns false if the key was certainly never added, and true if it may have been. */
  boolean mightContain(T key);

  /** Adds keys, faster than one at a time. If it throws, only some of them may have been added. */
  void addAll(Iterable<? extends T> keys);

  /** Adds keys, as {@link #addAll(Iterable)} does. */
  default void addAll(T[] keys) {
    addAll(Arrays.asList(keys));
  }

  /**
   * Looks up keys, faster than one at a time.
   *
   * @param results receives an answer for each key, in order, from index 0
   * @return how many of the answers are true
   */
  int mightContainAll(Collection<? extends T> keys, boolean[] results);

  /** Looks up keys, as {@link #mightContainAll(Collection, boolean[])} does. */
  default int mightContainAll(T[] keys, boolean[] results) {
    return mightContainAll(Arrays.asList(keys), results);
  }

  /**
   * Adds every key of {@code other}.
   *
   * @throws IllegalArgumentException with nothing changed, if the two differ in type, geometry,
   *     hash, seed or key type, or if a scalable filter would be too full to keep its rate
   */
  void merge(BloomFilter<T> other);

  /**
   * Returns an independent filter with the same spec and content.
   *
   * @throws IllegalStateException if the heap has no room for it
   */
  BloomFilter<T> copy();

  /** Measures the filter as it is now. This reads all of its bits. */
  FilterStats stats();

  /** Returns the spec in force, with its defaults filled in. */
  FilterSpec spec();

  /** Returns how keys are turned into bytes. */
  KeyType<T> keyType();

  /**
   * Saves the filter, replacing the file only once the new one is complete and on disk. Other
   * threads may go on adding: the file holds every key whose add had returned before this call.
   */
  void save(Path file) throws IOException;

  /** Writes the bytes that {@link #save} does, and leaves the stream open. */
  void writeTo(OutputStream out) throws IOException;

  /**
   * Returns the provider's {@link dev.bloomery.spi.HashFilter}, for code that builds on one type.
   *
   * @throws IllegalArgumentException if it is not of the given class
   */
  <U> U unwrap(Class<U> type);

  /** Releases the connections of a shared filter. It does nothing to a filter in memory. */
  @Override
  void close();
}
