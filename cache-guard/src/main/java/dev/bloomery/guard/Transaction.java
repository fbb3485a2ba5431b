package dev.bloomery.guard;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Your own transaction, from its start to its commit or rollback.
 *
 * @param <K> the type of the keys
 * @param <R> the type of its result
 * @param <E> what it may throw
 */
@FunctionalInterface
public interface Transaction<K, R extends @Nullable Object, E extends Exception> {

  /** Changes rows, registers the key of each, and only then commits. */
  R run(Keys<K> keys) throws E;

  /**
   * Takes the keys of the rows that a transaction inserts, updates or deletes.
   *
   * @param <K> the type of the keys
   */
  interface Keys<K> {

    /**
     * Registers a key.
     *
     * @throws GuardException if that wasn't acknowledged; don't commit then
     */
    default void register(K key) {
      registerAll(List.of(key));
    }

    /** Registers keys, faster than one at a time. */
    void registerAll(Collection<? extends K> keys);
  }
}
