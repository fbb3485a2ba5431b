package dev.bloomery.guard;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bloomery.guard.Generation.Verdict;
import dev.bloomery.guard.KeyForm.RowKey;
import dev.bloomery.guard.Loads.Request;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Checks a sample of denials against the database, to find rows written behind the guard's back.
 */
final class Auditor<K, V> {

  private static final int DENIALS_PER_AUDIT = 1000;
  private static final long PAUSE = MILLISECONDS.toNanos(100);

  private static final long FUTILE_PAUSE = HOURS.toNanos(1);

  private final KeyForm<K> form;
  private final CurrentFilter<K> filter;
  private final Loads<K, V> loads;
  private final Counters counters;
  private final AtomicBoolean busy = new AtomicBoolean();
  private volatile @Nullable RowKey<K> lastHealed;
  private volatile long notBefore = System.nanoTime();

  Auditor(KeyForm<K> form, CurrentFilter<K> filter, Loads<K, V> loads, Counters counters) {
    this.form = form;
    this.filter = filter;
    this.loads = loads;
    this.counters = counters;
  }

  /** Counts a denial. The sample is random, so that no pattern of requests escapes it. */
  void denied(K key) {
    counters.denied.increment();
    if (ThreadLocalRandom.current().nextInt(DENIALS_PER_AUDIT) == 0) {
      offer(key);
    }
  }

  private void offer(K given) {
    if (System.nanoTime() - notBefore < 0 || !loads.hasRoom()) {
      return;
    }
    RowKey<K> key = form.of(given);
    if (!busy.compareAndSet(false, true)) {
      return;
    }
    if (counters.audits.sum() >= counters.denied.sum() / DENIALS_PER_AUDIT) {
      busy.set(false);
      return;
    }
    counters.audits.increment();
    notBefore = System.nanoTime() + PAUSE;
    Threads.create("audit", () -> audit(key)).start();
  }

  private void audit(RowKey<K> key) {
    try {
      // The normal form is this guard's own copy; the caller may have reused a byte array.
      K spelling = key.given() instanceof byte[] ? key.normal() : key.given();
      RowKey<K> own = new RowKey<>(spelling, key.normal(), key.bytes());
      if (isWronglyDenied(own)) {
        heal(own);
      }
    } catch (RuntimeException e) {
      // Requests meet the same trouble and report it. A later audit tries again.
    } finally {
      busy.set(false);
    }
  }

  private boolean isWronglyDenied(RowKey<K> key) {
    Request<K, V> request = new Request<>(key, null);
    loads.loadAll(List.of(request));
    // A row written through the guard since the denial is in the filter by now.
    return request.row.isPresent() && filter.check(key.normal()) == Verdict.ABSENT;
  }

  private void heal(RowKey<K> key) {
    RowKey<K> previous = lastHealed;
    lastHealed = key;
    if (previous != null && isWronglyDenied(previous)) {
      // Rebuilding again and again would only keep the guard from filtering.
      Threads.warn(
          "A row is still denied after a rebuild. Does the key source list every key that the"
              + " loader finds, and does the column's collation need a normaliser?");
      lastHealed = null;
      notBefore = System.nanoTime() + FUTILE_PAUSE;
      return;
    }
    Threads.warn("Found a row that wasn't written through the guard. Rebuilding the filter.");
    // Where there is one such row there are more, so adding this key wouldn't do.
    filter.restart();
    counters.healed.increment();
  }
}
