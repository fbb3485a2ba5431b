package dev.bloomery.redis.testing;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** Waits for what other threads and processes do. */
public final class Wait {

  private Wait() {}

  /** Polls until a condition holds without throwing, and fails after 30 seconds. */
  public static void until(String what, Callable<Boolean> condition) {
    long due = System.nanoTime() + SECONDS.toNanos(30);
    Exception last = null;
    while (System.nanoTime() - due < 0) {
      try {
        if (condition.call()) {
          return;
        }
      } catch (Exception e) {
        last = e;
      }
      millis(10);
    }
    throw new AssertionError("gave up waiting until " + what, last);
  }

  public static void millis(long millis) {
    long due = System.nanoTime() + MILLISECONDS.toNanos(millis);
    while (due - System.nanoTime() > 0) {
      LockSupport.parkNanos(due - System.nanoTime());
    }
  }
}
