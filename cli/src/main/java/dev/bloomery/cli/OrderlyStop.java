package dev.bloomery.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;

/**
 * While it is open, Ctrl-C or a kill interrupts this thread and lets it clean up. Otherwise the JVM
 * would halt, and leave a temporary file as large as the filter.
 */
final class OrderlyStop implements AutoCloseable {

  private static final int PATIENCE_SECONDS = 10;

  private final CountDownLatch closed = new CountDownLatch(1);

  OrderlyStop() {
    Thread worker = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(worker)));
  }

  private void stop(Thread worker) {
    if (closed.getCount() > 0) {
      worker.interrupt();
      try {
        boolean unused = closed.await(PATIENCE_SECONDS, SECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
