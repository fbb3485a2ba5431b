package dev.bloomery.scalable;

import java.nio.LongBuffer;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * How many more keys a stage may take. The gate guards the count. Writers that don't hold the gate
 * draw on small allowances, one for each group of threads, so they neither overfill the stage nor
 * queue on one counter.
 */
final class Room {

  /** Longs in a cache line. Each count has one to itself. */
  private static final int LINE = 8;

  private static final int GROUPS = 16;
  private static final long MAX_ALLOWANCE = 1024;

  private final long[] count = new long[2 * LINE];
  private volatile @Nullable AtomicLongArray allowances;

  Room(long keys) {
    set(keys);
  }

  /** Returns the room that is in no allowance. Needs the gate. */
  long get() {
    return count[LINE];
  }

  /** Needs the gate. */
  void set(long keys) {
    count[LINE] = keys;
  }

  /** Returns a live view of {@link #get}. */
  LongBuffer view() {
    return LongBuffer.wrap(count, LINE, 1);
  }

  /** Takes room for one key from this thread's allowance, if it has any. */
  boolean tryDraw() {
    AtomicLongArray all = allowances;
    return all != null && all.getAndUpdate(slot(), left -> Math.max(0, left - 1)) > 0;
  }

  /** Gives this thread an allowance, which shrinks as the stage fills. Needs the gate. */
  void grant() {
    AtomicLongArray all = allowances;
    if (all == null) {
      all = new AtomicLongArray((GROUPS + 1) * LINE);
      allowances = all;
    }
    long allowance = Math.min(MAX_ALLOWANCE, get() / (2 * GROUPS));
    set(get() - allowance);
    all.addAndGet(slot(), allowance);
  }

  /** Takes back every allowance, and returns whether there were any. Needs the gate. */
  boolean reclaim() {
    AtomicLongArray all = allowances;
    if (all == null) {
      return false;
    }
    allowances = null;
    for (int slot = LINE; slot < all.length(); slot += LINE) {
      set(get() + all.getAndSet(slot, 0));
    }
    return true;
  }

  private static int slot() {
    return LINE * (1 + (int) (Thread.currentThread().getId() % GROUPS));
  }
}
