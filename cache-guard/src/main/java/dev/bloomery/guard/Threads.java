package dev.bloomery.guard;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** A guard's threads. Nobody waits for them, so they tell of trouble in the log. */
final class Threads {

  private static final Logger LOG = System.getLogger(CacheGuard.class.getName());

  private Threads() {}

  static Thread create(String job, Runnable task) {
    Thread thread = new Thread(task, "bloomery-guard-" + job);
    thread.setDaemon(true);
    return thread;
  }

  static void warn(String message) {
    LOG.log(Level.WARNING, message);
  }

  static void warn(String message, Throwable cause) {
    LOG.log(Level.WARNING, message, cause);
  }
}
