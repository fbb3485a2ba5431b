package dev.bloomery.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs numbered steps on several threads. Each thread takes the next number, so whichever threads
 * are running work on neighbouring steps, and collide, however the system schedules them.
 */
final class Race {

  private static final int THREADS = 4;

  private Race() {}

  /** Runs every step from 0 to before {@code steps}, and rethrows the first failure. */
  static void run(int steps, Step step) throws Exception {
    AtomicInteger next = new AtomicInteger();
    Phaser start = new Phaser(THREADS);
    List<Callable<Boolean>> racers = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      racers.add(
          () -> {
            start.arriveAndAwaitAdvance();
            try {
              for (int taken; (taken = next.getAndIncrement()) < steps; ) {
                step.run(taken);
              }
            } finally {
              next.set(steps); // After a failure, the others need not go on.
            }
            return true;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<Boolean> racer : threads.invokeAll(racers)) {
        racer.get();
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof AssertionError failure) {
        throw failure;
      }
      throw e;
    } finally {
      threads.shutdownNow();
    }
  }

  @FunctionalInterface
  interface Step {
    void run(int number) throws Exception;
  }
}
