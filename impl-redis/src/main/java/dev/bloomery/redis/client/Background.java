package dev.bloomery.redis.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Daemon threads, which end when no client is open. */
final class Background {

  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, task -> daemon("deadlines", task));

  static {
    TIMER.setRemoveOnCancelPolicy(true);
    TIMER.setKeepAliveTime(1, SECONDS);
    TIMER.allowCoreThreadTimeOut(true);
  }

  private Background() {}

  /** Repeats a task that never blocks. */
  static Future<?> every(Duration period, Runnable task) {
    return TIMER.scheduleWithFixedDelay(task, period.toNanos(), period.toNanos(), NANOSECONDS);
  }

  static void start(String job, Runnable task) {
    daemon(job, task).start();
  }

  private static Thread daemon(String job, Runnable task) {
    Thread thread = new Thread(task, "bloomery-redis-" + job);
    thread.setDaemon(true);
    return thread;
  }
}
