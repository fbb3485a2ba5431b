package dev.bloomery.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.redis.testing.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/** A writer and a reader on each guard. Closing it fails if any committed row was missed. */
final class Traffic implements AutoCloseable {

  private static final int ENOUGH = 20;

  private final List<Long> committed;
  private final List<Future<?>> threads = new ArrayList<>();
  private final List<AtomicLong> writes = new ArrayList<>();
  private final List<AtomicLong> reads = new ArrayList<>();
  private volatile boolean stopped;

  Traffic(Users users, List<CacheGuard<Long, String>> guards) throws Exception {
    committed = new CopyOnWriteArrayList<>(users.ids());
    for (CacheGuard<Long, String> guard : guards) {
      Random random = new Random(threads.size());
      writes.add(repeat(() -> write(users, guard)));
      reads.add(repeat(() -> read(guard, random)));
    }
  }

  private boolean write(Users users, CacheGuard<Long, String> guard) throws Exception {
    try {
      return committed.add(users.insert(guard, () -> Wait.millis(2), () -> {}));
    } catch (GuardException notRegistered) {
      return false;
    }
  }

  /** Asks for the newest rows, which a rollback forgets, and for any other. */
  private boolean read(CacheGuard<Long, String> guard, Random random) {
    int size = committed.size();
    List<Long> newest = new ArrayList<>();
    for (int back = 1; back <= ENOUGH; back++) {
      newest.add(committed.get(size - back));
    }
    assertThat(guard.getAll(newest)).containsOnlyKeys(newest);
    long any = committed.get(random.nextInt(size));
    assertThat(guard.get(any)).as("row %s", any).isPresent();
    return true;
  }

  private AtomicLong repeat(Callable<Boolean> step) {
    AtomicLong successes = new AtomicLong();
    threads.add(
        Guards.inThread(
            () -> {
              while (!stopped) {
                successes.addAndGet(step.call() ? 1 : 0);
                Wait.millis(2);
              }
              return null;
            }));
    return successes;
  }

  void awaitWrites() {
    awaitProgress(writes);
  }

  void awaitReads() {
    awaitProgress(reads);
  }

  private void awaitProgress(List<AtomicLong> counters) {
    List<Long> goals = counters.stream().map(counter -> counter.get() + ENOUGH).toList();
    for (int i = 0; i < goals.size(); i++) {
      AtomicLong counter = counters.get(i);
      long goal = goals.get(i);
      Wait.until(
          "traffic flows",
          () -> counter.get() >= goal || threads.stream().anyMatch(Future::isDone));
    }
  }

  @Override
  public void close() throws ExecutionException, InterruptedException {
    stopped = true;
    for (Future<?> thread : threads) {
      thread.get();
    }
  }
}
