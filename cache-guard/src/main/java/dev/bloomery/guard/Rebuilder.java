package dev.bloomery.guard;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bloomery.BloomFilter;
import dev.bloomery.guard.Generation.Condition;
import java.util.concurrent.CancellationException;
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

  /** The subject of the job under way. The fields after it change hands along with it. */
  private volatile @Nullable Generation<K> busyWith;

  private long wearWhenMeasured;
  private long backoff;
  private long notBefore = System.nanoTime();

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
  }

  /** Starts a job if one is due, or keeps the claim of the one under way alive. */
  void tend(Generation<K> generation, Condition condition, Runnable whenDone) {
    Generation<K> subject = busyWith;
    if (subject == generation) {
      generation.claimScan();
    } else if (subject == null && isDue(generation, condition) && generation.claimScan()) {
      busyWith = generation;
      Threads.create("scan", () -> work(generation, whenDone)).start();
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

  private void work(Generation<K> generation, Runnable whenDone) {
    try {
      // Another instance may have done the job just before this one got the claim.
      Condition condition = generation.condition();
      if (condition == Condition.UNFINISHED && generation.settled()) {
        finish(generation);
      } else if (condition == Condition.READY) {
        replaceIfOverfull(generation);
      }
      backoff = 0;
    } catch (Exception | Error e) {
      if (filter.get() == generation) {
        Threads.warn("The filter couldn't be rebuilt. It will be tried again.", e);
        backoff = Math.min(LONGEST_BACKOFF, Math.max(firstBackoff, 2 * backoff));
        notBefore = System.nanoTime() + backoff;
      }
    } finally {
      generation.releaseScan();
      busyWith = null;
      whenDone.run();
    }
  }

  private void finish(Generation<K> generation) throws Exception {
    BloomFilter<K> draft = generation.draft();
    long rows = scan(generation, key -> draft.add(form.normalise(key)));
    if (draft.stats().overCapacity()) {
      filter.replace(generation, HEADROOM * rows);
    } else {
      generation.finish(draft);
      counters.rebuilds.increment();
    }
  }

  private void replaceIfOverfull(Generation<K> generation) throws Exception {
    long wear = wear();
    if (generation.overfull()) {
      // Deleted rows still fill the filter, so only the database knows the size that is needed.
      filter.replace(generation, HEADROOM * scan(generation, key -> {}));
    }
    wearWhenMeasured = wear;
  }

  /** Returns the number of keys. It throws unless every one of them reached the sink. */
  private long scan(Generation<K> generation, Consumer<K> sink) throws Exception {
    long[] offeredAndTaken = new long[2];
    source.scan(
        key -> {
          offeredAndTaken[0]++;
          if (filter.get() != generation) {
            throw new CancellationException("the filter was replaced");
          }
          sink.accept(key);
          offeredAndTaken[1]++;
        });
    if (offeredAndTaken[0] != offeredAndTaken[1]) {
      throw new IllegalStateException("the key source swallowed an exception from its sink");
    }
    return offeredAndTaken[1];
  }
}
