package dev.bloomery.conformance;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Gives up the core in the middle of a race, as the system may. A faulty plugin then loses its race
 * whether or not a second core is free.
 */
final class Pause {

  private Pause() {}

  /** Sleeps, since the system is free to ignore a yield. */
  static void now() {
    LockSupport.parkNanos(50_000);
  }

  static void sometimes() {
    if (ThreadLocalRandom.current().nextInt(4_096) == 0) {
      now();
    }
  }
}
