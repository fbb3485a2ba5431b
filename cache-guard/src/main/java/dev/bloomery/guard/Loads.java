package dev.bloomery.guard;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bloomery.guard.KeyForm.RowKey;
import dev.bloomery.guard.ValueCache.Fill;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The way to the database: one load for a key at a time, and only so many loads at once. */
final class Loads<K, V> {
  /*
   * A request that finds a load of its key under way can't simply take the result: that load may
   * have read the database before a write which returned before the request began. It takes a row
   * if both hold the same cache ticket, since a write would have removed it. Otherwise, and always
   * for "missing", it waits for that load to end and shares the next, which began after it did.
   */

  /** What the builder says about loads. */
  record Settings<K, V>(
      Loader<K, V> loader,
      Loader.@Nullable Batch<K, V> batchLoader,
      int maxAtOnce,
      Duration maxWait,
      Duration rowLife,
      Duration missingLife) {}

  /** A key to load, and then its row. */
  static final class Request<K, V> {
    final RowKey<K> key;
    final @Nullable Object ticket;
    Optional<V> row = Optional.empty();
    private boolean waitedOnce;

    Request(RowKey<K> key, @Nullable Object ticket) {
      this.key = key;
      this.ticket = ticket;
    }
  }

  private record Flight<K, V>(Request<K, V> request, Thread pilot, CompletableFuture<Void> done) {}

  private final Settings<K, V> settings;
  private final KeyForm<K> form;
  private final ValueCache<V> cache;
  private final Semaphore permits;
  private final Map<ByteBuffer, Flight<K, V>> flights = new ConcurrentHashMap<>();

  Loads(Settings<K, V> settings, KeyForm<K> form, ValueCache<V> cache) {
    this.settings = settings;
    this.form = form;
    this.cache = cache;
    this.permits = new Semaphore(settings.maxAtOnce(), /* fair= */ true);
  }

  boolean hasRoom() {
    return permits.availablePermits() > 0;
  }

  /** Gives each request its row. */
  void loadAll(List<Request<K, V>> requests) {
    try {
      for (List<Request<K, V>> chunk :
          Chunks.of(requests, settings.batchLoader() == null ? 1 : Chunks.KEYS)) {
        for (List<Request<K, V>> left = chunk; !left.isEmpty(); ) {
          left = loadOrJoin(left);
        }
      }
    } catch (RuntimeException e) {
      // Or a flood that overloads the database would also fill the cache with tickets.
      fillCache(requests, row -> Duration.ZERO);
      throw e;
    }
  }

  /** Returns the requests that must go again. It ends its own flights before it waits for any. */
  private List<Request<K, V>> loadOrJoin(List<Request<K, V>> requests) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    List<Request<K, V>> own = new ArrayList<>();
    Map<Request<K, V>, Flight<K, V>> joined = new HashMap<>();
    for (Request<K, V> request : requests) {
      Flight<K, V> other =
          flights.putIfAbsent(
              request.key.bytes(), new Flight<>(request, Thread.currentThread(), done));
      if (other == null) {
        own.add(request);
      } else {
        joined.put(request, other);
      }
    }
    if (!own.isEmpty()) {
      fly(own, done);
    }
    List<Request<K, V>> again = new ArrayList<>();
    joined.forEach(
        (request, flight) -> {
          Request<K, V> other = await(flight);
          boolean sameTicket = request.ticket != null && request.ticket.equals(other.ticket);
          boolean beganLater = request.waitedOnce || flight.done() == done;
          if (beganLater || (sameTicket && other.row.isPresent())) {
            request.row = other.row;
          } else {
            request.waitedOnce = true;
            again.add(request);
          }
        });
    return again;
  }

  private void fly(List<Request<K, V>> own, CompletableFuture<Void> done) {
    Throwable failure = null;
    try {
      query(own);
      fillCache(own, row -> row.isPresent() ? settings.rowLife() : settings.missingLife());
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    } finally {
      // Removed first, so that those who waited find only later flights.
      own.forEach(request -> flights.remove(request.key.bytes()));
      if (failure == null) {
        done.complete(null);
      } else {
        done.completeExceptionally(failure);
      }
    }
  }

  private void query(List<Request<K, V>> requests) {
    acquirePermit();
    try {
      Loader.Batch<K, V> batchLoader = settings.batchLoader();
      if (batchLoader == null || requests.size() == 1) {
        Request<K, V> only = requests.get(0);
        only.row = requireNonNull(settings.loader().load(only.key.given()), "it returned null");
      } else {
        // The database may spell a key otherwise than the request did.
        Map<ByteBuffer, V> rows = new HashMap<>();
        batchLoader
            .loadAll(requests.stream().map(request -> request.key.given()).toList())
            .forEach((key, row) -> rows.put(form.of(key).bytes(), row));
        requests.forEach(
            request -> request.row = Optional.ofNullable(rows.get(request.key.bytes())));
      }
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (Exception e) {
      throw new GuardException("the loader failed: " + e, e);
    } finally {
      permits.release();
    }
  }

  private void acquirePermit() {
    try {
      if (!permits.tryAcquire(settings.maxWait().toNanos(), NANOSECONDS)) {
        throw new GuardException.Overloaded(
            "the database is overloaded: %s loads were running, and no turn came within %s ms"
                .formatted(settings.maxAtOnce(), settings.maxWait().toMillis()));
      }
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  private void fillCache(List<Request<K, V>> loaded, Function<Optional<V>, Duration> lifeOf) {
    List<Fill<V>> fills = new ArrayList<>();
    for (Request<K, V> request : loaded) {
      if (request.ticket != null) {
        Duration life = lifeOf.apply(request.row);
        fills.add(new Fill<>(request.key.bytes(), request.ticket, request.row, life));
      }
    }
    cache.fill(fills);
  }

  private Request<K, V> await(Flight<K, V> flight) {
    if (flight.pilot().equals(Thread.currentThread()) && !flight.done().isDone()) {
      throw new IllegalStateException("the loader asked the guard for the key that it is loading");
    }
    try {
      flight.done().get();
      return flight.request();
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof GuardException.Overloaded overloaded) {
        throw new GuardException.Overloaded(String.valueOf(overloaded.getMessage()));
      }
      throw new GuardException("another thread's load of the key failed", e.getCause());
    }
  }

  private static GuardException interrupted(InterruptedException e) {
    Thread.currentThread().interrupt();
    return new GuardException("the thread was interrupted while it waited for a load", e);
  }
}
