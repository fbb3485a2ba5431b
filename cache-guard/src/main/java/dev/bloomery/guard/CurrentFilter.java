package dev.bloomery.guard;

import dev.bloomery.FilterSpec;
import dev.bloomery.guard.Generation.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The generation that this instance uses, and the moves from one to the next. */
final class CurrentFilter<K> {

  /** A write may follow another instance's filter, find that broken too, and start its own. */
  private static final int ADD_ATTEMPTS = 4;

  private final Home<K, ?> home;
  private final FilterSpec spec;
  private volatile @Nullable Generation<K> generation;
  private volatile @Nullable RuntimeException lastFailure;
  private volatile boolean closed;

  CurrentFilter(Home<K, ?> home, FilterSpec spec) {
    this.home = home;
    this.spec = spec.with("seed", "random");
  }

  @Nullable Generation<K> get() {
    return generation;
  }

  Verdict check(K key) {
    Generation<K> current = generation;
    return current == null ? Verdict.UNKNOWN : current.check(key);
  }

  Verdict[] checkAll(List<K> keys) {
    Generation<K> current = generation;
    return current == null ? Verdict.allUnknown(keys.size()) : current.checkAll(keys);
  }

  /** Adds keys to a filter that is whole, starting one if need be. Otherwise it throws. */
  void addAll(List<K> keys) {
    for (int attempt = 0; attempt < ADD_ATTEMPTS; attempt++) {
      Generation<K> current = generation;
      if (current != null && current.addAll(keys)) {
        return;
      }
      replace(current);
    }
    throw new IllegalStateException("Redis keeps losing the filter. Is it short of memory?");
  }

  /** Moves on from a generation, or from none, unless that has happened already. */
  void replace(@Nullable Generation<K> old) {
    replace(old, old == null ? 0 : old.capacity());
  }

  /** Callers that queued behind a failed attempt share it, so that their waits don't add up. */
  @SuppressWarnings("ReferenceEquality")
  void replace(@Nullable Generation<K> old, long capacity) {
    RuntimeException earlier = lastFailure;
    synchronized (this) {
      requireOpen();
      if (generation != old) {
        return;
      }
      RuntimeException failure = lastFailure;
      if (failure != null && failure != earlier) {
        throw new IllegalStateException(failure.getMessage(), failure);
      }
      try {
        generation = home.successor(old, withRoomFor(capacity));
      } catch (RuntimeException e) {
        lastFailure = e;
        throw e;
      }
    }
  }

  /** Moves to a generation whose scan has yet to start. */
  synchronized void restart() {
    requireOpen();
    Generation<K> old = generation;
    generation = home.restart(withRoomFor(old == null ? 0 : old.capacity()));
  }

  private FilterSpec withRoomFor(long capacity) {
    return spec.withCapacity(Math.max(spec.capacity(), capacity));
  }

  void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the guard is closed");
    }
  }

  synchronized void close() {
    closed = true;
    generation = null;
    home.close();
  }
}
