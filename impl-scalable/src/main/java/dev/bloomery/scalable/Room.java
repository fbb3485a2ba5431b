package dev.bloomery.scalable;

import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/**
 * How many more keys a stage may take. The gate guards the count. A writer that doesn't hold the
 * gate draws on an allowance of its own, taken from the count in advance, so racing writers neither
 * overfill the stage nor pay for another atomic operation.
 */
final class Room {

  /** Longs in a cache line. Each count is padded to have one to itself. */
  private static final int LINE = 8;

  /** Where an allowance keeps what is left of it, and the size of its next grant. */
  private static final int LEFT = LINE;

  private static final int NEXT_GRANT = LINE + 1;

  private static final long MAX_GRANT = 4096;

  /** A thread that stops adding strands at most one part in this many of the room. */
  private static final long MIN_SHARES = 256;

  private final long[] count = new long[2 * LINE];
  private volatile @Nullable ThreadLocal<long[]> allowances;

  Room(long keys) {
    set(keys);
  }

  /** Returns the room that is in no allowance. Needs the gate. */
  long get() {
    return count[LEFT];
  }

  /** Needs the gate. */
  void set(long keys) {
    count[LEFT] = keys;
  }

  /** Returns a live view of {@link #get}. */
  LongBuffer view() {
    return LongBuffer.wrap(count, LEFT, 1);
  }

  /** Takes room for one key from this thread's allowance, if it has any. */
  boolean tryDraw() {
    return adjustAllowance(-1);
  }

  /** Undoes {@link #tryDraw}. */
  void giveBack() {
    adjustAllowance(1);
  }

  private boolean adjustAllowance(int change) {
    ThreadLocal<long[]> all = allowances;
    long[] mine = all == null ? null : all.get();
    if (mine == null || mine[LEFT] + change < 0) {
      return false;
    }
    mine[LEFT] += change;
    return true;
  }

  /** Tops up this thread's allowance, by more each time it comes back. Needs the gate. */
  void grant() {
    long most = Math.min(MAX_GRANT, get() / MIN_SHARES);
    if (most == 0) {
      return;
    }
    ThreadLocal<long[]> all = allowances;
    if (all == null) {
      all = ThreadLocal.withInitial(() -> new long[2 * LINE]);
      allowances = all;
    }
    long[] mine = all.get();
    long grant = Math.min(most, mine[NEXT_GRANT]);
    mine[NEXT_GRANT] = 2 * grant + 1;
    mine[LEFT] += grant;
    set(get() - grant);
  }

  /** Cancels every allowance. Needs the gate. */
  void cancelAllowances() {
    allowances = null;
  }
}
