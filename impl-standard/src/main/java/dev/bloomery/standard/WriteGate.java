package dev.bloomery.standard;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Lets plain and atomic writers share one array of bits without losing any. Readers never use it.
 */
public final class WriteGate {
  /*
   * A version counter that is odd while a writer holds the gate. There are two ways to write:
   *
   * Alone: hold the gate, and use plain stores. Batches and merges always do, and so do single
   * adds until two writers first meet: taking the gate costs less than an atomic OR of each word.
   *
   * Shared: read an even version, OR the bits in atomically, and read the version again. If it
   * moved, a plain store may have overwritten them, so do it again. Shared writers don't write to
   * the gate, so they scale with cores.
   *
   * Why nothing is lost: a shared writer touches the word and then reads the version, and a holder
   * changes the version and then reads the word. All four accesses are volatile, or (in a batch)
   * have a full fence between them, so at least one side sees the other. Either the holder's store
   * includes the bits, or the shared writer repeats. That also covers a shared writer that found its
   * bits already set, perhaps by another one that is about to be overwritten.
   */

  private static final VarHandle VERSION;
  private static final AtomicLong NEXT_RANK = new AtomicLong();
  private static final int SPINS = 256;
  private static final int SHARED_ATTEMPTS = 4;
  private static final long PARK_NANOS = 20_000;

  static {
    try {
      VERSION = MethodHandles.lookup().findVarHandle(WriteGate.class, "version", long.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  // The padding keeps the version off the cache lines of neighbouring objects, which lookups read.
  @SuppressWarnings({"unused", "MultiVariableDeclaration"})
  private long p0, p1, p2, p3, p4, p5;

  private volatile long version;

  @SuppressWarnings({"unused", "MultiVariableDeclaration"})
  private long q0, q1, q2, q3, q4, q5, q6;

  /** The order in which two gates are taken. */
  private final long rank = NEXT_RANK.getAndIncrement();

  /** Only a hint for speed: any mix of the two ways to write is safe. */
  private boolean contended;

  /** Parks all waiters but one, which polls the version. */
  private final ReentrantLock waiters = new ReentrantLock();

  /** Creates an open gate. */
  public WriteGate() {}

  /**
   * Takes the gate for one add, unless writers have ever met here. The holder must read words with
   * volatile loads. If this returns false, call {@link #addShared}.
   */
  public boolean tryEnter() {
    return !contended && tryTake();
  }

  /** Takes the gate, waiting if need be. It is not reentrant. */
  public void enter() {
    if (!tryTake()) {
      waitAndTake();
    }
  }

  /** Takes the gate for a holder that reads words with plain loads, while others may share it. */
  public void enterForBatch() {
    enter();
    VarHandle.fullFence();
  }

  /** Reads something that only holders of the gate change. */
  public <T> T read(Supplier<T> reader) {
    enter();
    try {
      return reader.get();
    } finally {
      exit();
    }
  }

  /** Runs an action while holding this gate and another, which may be the same, for a batch. */
  public void holdWith(WriteGate other, Runnable action) {
    if (other.rank < rank) {
      other.holdWith(this, action);
      return;
    }
    enterForBatch();
    try {
      if (other == this) {
        action.run();
      } else {
        other.holdWith(other, action);
      }
    } finally {
      exit();
    }
  }

  /**
   * Releases the gate. The fence keeps the holder's stores from waiting in its core's buffer after
   * its add has returned, where another thread's lookup would miss them.
   */
  public void exit() {
    VERSION.setRelease(this, (long) VERSION.get(this) + 1);
    VarHandle.fullFence();
  }

  /** Adds a hash beside other writers, and returns true if that changed a bit. */
  public boolean addShared(Target target, long hash) {
    long before = version;
    if (!contended || isHeld(before)) {
      contended = true;
      return addAgain(target, hash);
    }
    boolean changed = target.addAtomically(hash);
    return version == before ? changed : addAgain(target, hash) || changed;
  }

  /** Apart from the first attempt, to keep that short enough for two cache misses to overlap. */
  private boolean addAgain(Target target, long hash) {
    boolean changed = false;
    for (int attempt = 0; attempt < SHARED_ATTEMPTS; attempt++) {
      long before = awaitOpen();
      if (isHeld(before)) {
        break;
      }
      changed |= target.addAtomically(hash);
      if (version == before) {
        return changed;
      }
    }
    enter();
    try {
      return target.addAlone(hash) || changed;
    } finally {
      exit();
    }
  }

  private boolean tryTake() {
    long seen = version;
    return !isHeld(seen) && VERSION.compareAndSet(this, seen, seen + 1);
  }

  private void waitAndTake() {
    waiters.lock();
    try {
      while (!tryTake()) {
        if (isHeld(awaitOpen())) {
          LockSupport.parkNanos(PARK_NANOS);
        }
      }
    } finally {
      waiters.unlock();
    }
  }

  /** Spins for about as long as a batch holds the gate, and returns the last version seen. */
  private long awaitOpen() {
    long seen = version;
    for (int spin = 0; isHeld(seen) && spin < SPINS; spin++) {
      Thread.onSpinWait();
      seen = version;
    }
    return seen;
  }

  private static boolean isHeld(long version) {
    return (version & 1) != 0;
  }

  /** Something that can add a hash in both ways. Each method returns true if a bit changed. */
  public interface Target {

    /** Adds a hash while the caller holds the gate. */
    boolean addAlone(long hash);

    /** Adds a hash with atomic operations only. It may be repeated. */
    boolean addAtomically(long hash);
  }
}
