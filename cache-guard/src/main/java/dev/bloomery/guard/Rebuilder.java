package dev.bloomery.guard;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bloomery.BloomFilter;
import dev.bloomery.guard.Generation.Condition;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Scans the database, one job at a time: to finish a new filter, or to size an overfull one. */
final class Rebuilder<K> {

  /** A new filter has room for as many rows again. */
  private static final int HEADROOM = 2;

  /** Measuring after this share of the capacity costs about 100 bytes read for each key. */
  private static final int MEASUREMENTS_PER_CAPACITY = 64;

  private static final long LONGEST_BACKOFF = SECONDS.toNanos(30);

  private final KeySource<K> source;
  private final KeyForm<K> form;
  private final CurrentFilter<K> filter;
  private final Counters counters;
  private final long firstBackoff;

  private final AtomicReference<@Nullable Job> job = new AtomicReference<>();
  private Duration patience;
  private volatile long wearWhenMeasured;
  private volatile long backoff;
  private volatile long notBefore = System.nanoTime();

  Rebuilder(
      KeySource<K> source,
      KeyForm<K> form,
      CurrentFilter<K> filter,
      Counters counters,
      Timing timing) {
    this.source = source;
    this.form = form;
    this.filter = filter;
    this.counters = counters;
    this.firstBackoff = timing.tick().toNanos();
    this.patience = timing.scanStall();
  }

  /** Starts a job if one is due, or keeps the claim of the one under way alive. */
  void tend(Generation<K> generation, Condition condition, Runnable whenDone) {
    Job running = job.get();
    if (running == null) {
      if (isDue(generation, condition) && generation.claimScan()) {
        Job next = new Job(generation);
        job.set(next);
        Threads.create("scan", () -> work(next, whenDone)).start();
      }
    } else if (running.idleTime().compareTo(patience) > 0) {
      // It may only be slow, so it runs on, and the next is given twice as long.
      Threads.warn("The scan has given no key for " + patience + ". Starting another.");
      patience = patience.multipliedBy(2);
      job.compareAndSet(running, null);
    } else if (running.generation == generation) {
      generation.claimScan();
    }
  }

  private boolean isDue(Generation<K> generation, Condition condition) {
    if (System.nanoTime() - notBefore < 0) {
      return false;
    }
    return condition == Condition.UNFINISHED
        ? generation.settled()
        : wear() - wearWhenMeasured > generation.capacity() / MEASUREMENTS_PER_CAPACITY;
  }

  /** Counts what fills the filter here, and what shows that it was filled elsewhere. */
  private long wear() {
    return counters.registered.sum() + counters.falsePositives.sum();
  }

  private void work(Job self, Runnable whenDone) {
    Generation<K> generation = self.generation;
    try {
      // Another instance may have done the job just before this one got the claim.
      Condition condition = generation.condition();
      if (condition == Condition.UNFINISHED && generation.settled()) {
        finish(self);
      } else if (condition == Condition.READY) {
        replaceIfOverfull(self);
      }
      backoff = 0;
    } catch (Exception | Error e) {
      if (filter.get() == generation) {
        Threads.warn("The filter couldn't be rebuilt. It will be tried again.", e);
        backoff = Math.min(LONGEST_BACKOFF, Math.max(firstBackoff, 2 * backoff));
        notBefore = System.nanoTime() + backoff;
      }
    } finally {
      if (job.get() == self) {
        generation.releaseScan();
        job.compareAndSet(self, null);
      }
      whenDone.run();
    }
  }

  private void finish(Job self) throws Exception {
    Generation<K> generation = self.generation;
    BloomFilter<K> draft = generation.draft();
    long rows = scan(self, key -> draft.add(form.normalise(key)));
    if (draft.stats().overCapacity()) {
      filter.replace(generation, HEADROOM * rows);
    } else {
      generation.finish(draft);
      counters.rebuilds.increment();
    }
  }

  private void replaceIfOverfull(Job self) throws Exception {
    Generation<K> generation = self.generation;
    long wear = wear();
    if (generation.overfull()) {
      // Deleted rows still fill the filter, so only the database knows the size that is needed.
      filter.replace(generation, HEADROOM * scan(self, key -> {}));
    }
    wearWhenMeasured = wear;
  }

  /** Returns the number of keys. It throws unless every one of them reached the sink. */
  private long scan(Job self, Consumer<K> sink) throws Exception {
    long[] taken = new long[1];
    source.scan(
        key -> {
          self.offered.setOpaque(self.offered.getPlain() + 1);
          if (filter.get() != self.generation) {
            throw new CancellationException("the filter was replaced");
          }
          sink.accept(key);
          taken[0]++;
        });
    if (self.offered.get() != taken[0]) {
      throw new IllegalStateException("the key source swallowed an exception from its sink");
    }
    return taken[0];
  }

  /** One scan. Its own thread counts the keys, and the monitor's watches that count. */
  private final class Job {
    final Generation<K> generation;
    final AtomicLong offered = new AtomicLong();
    private long lastSeen;
    private long lastMoved = System.nanoTime();

    Job(Generation<K> generation) {
      this.generation = generation;
    }

    Duration idleTime() {
      long seen = offered.get();
      if (seen != lastSeen) {
        lastSeen = seen;
        lastMoved = System.nanoTime();
      }
      return Duration.ofNanos(System.nanoTime() - lastMoved);
    }
  }
}
