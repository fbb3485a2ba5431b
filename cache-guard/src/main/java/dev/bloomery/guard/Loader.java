package dev.bloomery.guard;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/**
 * Reads one row from the primary database. It must see every commit made before it was called.
 *
 * @param <K> the type of the keys
 * @param <V> the type of the rows
 */
@FunctionalInterface
public interface Loader<K, V> {

  /** Returns the row, or nothing if there is certainly none. In doubt, it must throw. */
  Optional<V> load(K key) throws Exception;

  /**
   * Reads several rows in one query.
   *
   * @param <K> the type of the keys
   * @param <V> the type of the rows
   */
  @FunctionalInterface
  interface Batch<K, V> {

    /** Returns the rows that exist, of at most 500 keys. */
    Map<K, V> loadAll(Collection<K> keys) throws Exception;
  }
}
