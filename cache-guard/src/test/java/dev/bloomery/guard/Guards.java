package dev.bloomery.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.redis.testing.Wait;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;

/** What several tests do with guards. */
final class Guards {

  private Guards() {}

  static <K, V> CacheGuard<K, V> filtering(GuardBuilder<K, V> builder) {
    CacheGuard<K, V> guard = builder.build();
    Wait.until("the guard filters", () -> guard.stats().state() == GuardState.FILTERING);
    return guard;
  }

  static List<Long> absentIds(int count) {
    return LongStream.range(Users.ABSENT, Users.ABSENT + count).boxed().toList();
  }

  /** Waits until the guard judges 200 absent ids itself, and checks that it denies most. */
  static void awaitDenials(CacheGuard<Long, String> guard) {
    Wait.until(
        "the guard denies absent ids",
        () -> {
          GuardStats before = guard.stats();
          if (before.state() != GuardState.FILTERING) {
            return false;
          }
          assertThat(guard.getAll(absentIds(200))).isEmpty();
          GuardStats after = guard.stats();
          return after.unknown() == before.unknown() && after.denied() - before.denied() > 180;
        });
  }

  static <T> Future<T> inThread(Callable<T> job) {
    FutureTask<T> task = new FutureTask<>(job);
    Threads.create("test", task).start();
    return task;
  }

  /** Starts a job, and returns once its thread has come to wait for something. */
  static <T> Future<T> untilBlocked(Callable<T> job) {
    return until(Thread.State.WAITING, job);
  }

  static <T> Future<T> until(Thread.State state, Callable<T> job) {
    FutureTask<T> task = new FutureTask<>(job);
    Thread thread = Threads.create("test", task);
    thread.start();
    Wait.until("the thread waits", () -> thread.getState() == state);
    return task;
  }
}
