package dev.bloomery.guard;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cached rows. A miss leaves a ticket in the key's place, and a load may only put its result in
 * place of that ticket. A write removes the ticket, so a load that raced with it stores nothing.
 */
interface ValueCache<V> {

  /** How long a ticket lasts. A slower load is returned to its caller, but not cached. */
  Duration TICKET_LIFE = Duration.ofSeconds(60);

  /** Looks up keys. Trouble with the cache is a miss without a ticket. */
  List<Lookup<V>> read(List<ByteBuffer> keys);

  /** Stores what loads found, where their tickets are still in place. */
  void fill(List<Fill<V>> fills);

  /** Drops these keys, and keeps them uncached for a time, in case their writer dies. */
  void suspend(List<ByteBuffer> keys, long writer, Duration time);

  /**
   * Drops these keys, and ends this writer's suspension. Like {@link #suspend}, it throws unless
   * that was acknowledged.
   */
  void invalidate(List<ByteBuffer> keys, long writer);

  /** A hit has a row, which is empty if "missing" was cached. A miss may have a ticket. */
  record Lookup<V>(boolean isHit, Optional<V> row, @Nullable Object ticket) {

    static <V> Lookup<V> hit(Optional<V> row) {
      return new Lookup<>(true, row, null);
    }

    static <V> Lookup<V> miss(@Nullable Object ticket) {
      return new Lookup<>(false, Optional.empty(), ticket);
    }
  }

  /** A load's result. With a life of zero, it only removes the ticket. */
  record Fill<V>(ByteBuffer key, Object ticket, Optional<V> row, Duration life) {}
}
