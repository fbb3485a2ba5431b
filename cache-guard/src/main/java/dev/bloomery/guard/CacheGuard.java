package dev.bloomery.guard;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.guard.Generation.Verdict;
import dev.bloomery.guard.KeyForm.RowKey;
import dev.bloomery.guard.Loads.Request;
import dev.bloomery.guard.ValueCache.Lookup;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows through a Bloom filter, then a cache, then the database, so that requests for keys
 * that exist nowhere don't reach the database. A row written through {@link #write} is never
 * reported missing: doubt costs a query. It is thread-safe.
 *
 * <pre>{@code
 * CacheGuard<Long, String> users =
 *     CacheGuard.builder(KeyType.LONG, id -> findName(id))
 *         .allKeys(KeySource.jdbc(pool, "SELECT id FROM users", row -> row.getLong(1)))
 *         .inRedis(FilterSpec.parse("url=redis://127.0.0.1:6379, name=users"), Codec.STRING)
 *         .build();
 * }</pre>
 *
 * @param <K> the type of the keys
 * @param <V> the type of the rows
 */
public final class CacheGuard<K, V> implements AutoCloseable {

  private final Counters counters = new Counters();
  private final KeyForm<K> form;
  private final CurrentFilter<K> filter;
  private final ValueCache<V> cache;
  private final boolean cachesMissing;
  private final Loads<K, V> loads;
  private final Writes<K> writes;
  private final Auditor<K, V> auditor;
  private final Monitor<K> monitor;

  CacheGuard(
      KeyForm<K> form,
      KeySource<K> source,
      Home<K, V> home,
      FilterSpec spec,
      Loads.Settings<K, V> loading,
      Timing timing) {
    this.form = form;
    filter = new CurrentFilter<>(home, spec);
    cache = home.cache();
    cachesMissing = !loading.missingLife().isZero();
    loads = new Loads<>(loading, form, cache);
    writes = new Writes<>(form, filter, cache, timing.commitDeadline(), counters);
    auditor = new Auditor<>(form, filter, loads, counters);
    monitor =
        new Monitor<>(
            filter, writes, new Rebuilder<>(source, form, filter, counters, timing), timing);
    if (home instanceof LocalHome) {
      filter.replace(null); // A filter that can't fit the heap is refused now.
    }
    monitor.start();
  }

  /** Starts to describe a guard. It also needs a source of all keys, and a place to live. */
  public static <K, V> GuardBuilder<K, V> builder(KeyType<K> keyType, Loader<K, V> loader) {
    return new GuardBuilder<>(keyType, loader);
  }

  /**
   * Returns a key's row, or nothing if there is none.
   *
   * @throws GuardException if the database was needed, and failed or is overloaded
   */
  public Optional<V> get(K key) {
    Verdict verdict = filter.check(form.normalise(key));
    if (verdict == Verdict.ABSENT) {
      auditor.denied(key);
      return Optional.empty();
    }
    return fetch(List.of(form.of(key)), List.of(verdict)).get(0);
  }

  /** Returns the rows that exist, under the keys as given and in their order. See {@link #get}. */
  public Map<K, V> getAll(Collection<? extends K> keys) {
    Map<K, V> rows = new LinkedHashMap<>();
    // Repeats are dropped after the filter, since a denial costs less than remembering its key.
    Set<K> fetched = new HashSet<>();
    for (List<K> chunk : Chunks.of(List.<K>copyOf(keys), Chunks.KEYS)) {
      Verdict[] verdicts = filter.checkAll(chunk.stream().map(form::normalise).toList());
      List<RowKey<K>> passed = new ArrayList<>();
      List<Verdict> passedAs = new ArrayList<>();
      for (int i = 0; i < verdicts.length; i++) {
        if (verdicts[i] == Verdict.ABSENT) {
          auditor.denied(chunk.get(i));
        } else if (fetched.add(chunk.get(i))) {
          passed.add(form.of(chunk.get(i)));
          passedAs.add(verdicts[i]);
        }
      }
      Iterator<Optional<V>> found = fetch(passed, passedAs).iterator();
      passed.forEach(key -> found.next().ifPresent(row -> rows.put(key.given(), row)));
    }
    return rows;
  }

  /** Returns the rows of keys that the filter let through. */
  private List<Optional<V>> fetch(List<RowKey<K>> keys, List<Verdict> verdicts) {
    filter.requireOpen();
    List<ByteBuffer> names = new ArrayList<>(keys.size());
    keys.forEach(key -> names.add(key.bytes()));
    List<Lookup<V>> lookups = cache.read(names);

    List<Optional<V>> rows = new ArrayList<>(keys.size());
    Map<Integer, Request<K, V>> misses = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      if (verdicts.get(i) == Verdict.UNKNOWN) {
        counters.unknown.increment();
      }
      Lookup<V> lookup = lookups.get(i);
      // Another instance may cache "missing", though this one didn't opt in.
      if (lookup.isHit() && (lookup.row().isPresent() || cachesMissing)) {
        counters.cached.increment();
      } else {
        misses.put(i, new Request<>(keys.get(i), lookup.ticket()));
      }
      rows.add(lookup.row());
    }
    if (!misses.isEmpty()) {
      load(List.copyOf(misses.values()));
      misses.forEach(
          (i, request) -> {
            rows.set(i, request.row);
            if (request.row.isPresent()) {
              counters.loaded.increment();
            } else if (verdicts.get(i) == Verdict.MAYBE) {
              counters.falsePositives.increment();
            }
          });
    }
    return rows;
  }

  private void load(List<Request<K, V>> requests) {
    try {
      loads.loadAll(requests);
    } catch (GuardException.Overloaded e) {
      counters.overloaded.add(requests.size());
      throw e;
    }
  }

  /**
   * Runs a transaction that inserts, updates or deletes rows, and returns its result. It must
   * register each row's key before it commits, and commit before it returns. Afterwards those keys
   * are dropped from the cache, even if it threw.
   */
  public <R extends @Nullable Object, E extends Exception> R write(Transaction<K, R, E> transaction)
      throws E {
    return writes.run(transaction);
  }

  /**
   * Starts a new filter for every instance, and lets requests through until it has been filled.
   * Call it after rows were written behind the guard's back, as by a bulk import.
   *
   * @throws GuardException if Redis didn't acknowledge that
   */
  public void rebuild() {
    filter.requireOpen();
    try {
      filter.restart();
    } catch (RuntimeException e) {
      throw new GuardException("the rebuild wasn't started: " + e.getMessage(), e);
    }
    monitor.wake();
  }

  /** Waits until the state is {@link GuardState#FILTERING}, and returns false if time runs out. */
  public boolean awaitFiltering(Duration limit) throws InterruptedException {
    long start = System.nanoTime();
    while (monitor.state() != GuardState.FILTERING) {
      if (limit.compareTo(Duration.ofNanos(System.nanoTime() - start)) <= 0) {
        return false;
      }
      MILLISECONDS.sleep(5);
    }
    return true;
  }

  /** Returns the counters and the filter's state, without asking Redis. */
  public GuardStats stats() {
    return counters.snapshot(monitor.state());
  }

  /** Stops this instance's threads and connections. What is in Redis stays. */
  @Override
  public void close() {
    monitor.stop();
    writes.retrySettling();
    filter.close();
  }
}
