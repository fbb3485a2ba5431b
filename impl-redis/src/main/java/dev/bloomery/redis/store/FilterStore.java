package dev.bloomery.redis.store;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bloomery.redis.client.Command;
import dev.bloomery.redis.client.RedisClient;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.standard.BlockedFilter;
import dev.bloomery.standard.BlockedLayout;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One name in one Redis, and the filters that bear it one after another. */
public final class FilterStore implements AutoCloseable {

  private static final long RETRY_PAUSE = MILLISECONDS.toNanos(5);

  /** The lock outlasts the calls that its holder makes between two extensions. */
  private static final int LOCK_TIMEOUTS = 4;

  private final Keys keys;
  private final RedisClient client;

  /** Checks the name and the connection's settings. It connects only when first used. */
  public FilterStore(FilterConfig config) {
    keys = new Keys(config.require("name"));
    client = new RedisClient(config);
  }

  /** Returns the name's keys. */
  public Keys keys() {
    return keys;
  }

  /** Returns the connection. */
  public RedisClient client() {
    return client;
  }

  /** Returns the filter that has the name, after a short wait for one that is being installed. */
  public Optional<StoredFilter> open() {
    await(client.timeout(), () -> client.send(Command.of("EXISTS", keys.lock())).number() == 0);
    return read();
  }

  private Optional<StoredFilter> read() {
    List<?> fields = client.send(Command.of("HGETALL", keys.manifest())).list();
    return fields.isEmpty()
        ? Optional.empty()
        : Optional.of(new StoredFilter(client, keys, Manifest.parse(keys, fields)));
  }

  /** Returns the filter that has the name, which is a new, empty one if none had it. */
  public StoredFilter createIfAbsent(FilterConfig resolved) {
    return replace(null, resolved, /* scanned= */ false);
  }

  /**
   * Replaces a filter, or the lack of one, with a filter that takes adds but denies nothing until
   * it is {@linkplain StoredFilter#finish finished}. If another process was first, returns its
   * filter.
   */
  public StoredFilter replaceWithUnfinished(@Nullable StoredFilter old, FilterConfig resolved) {
    return replace(old, resolved, /* scanned= */ true);
  }

  private StoredFilter replace(@Nullable StoredFilter old, FilterConfig resolved, boolean scanned) {
    Manifest manifest = Manifest.describe(resolved, BlockedLayout.sizedFor(resolved), scanned);
    try (Lease lock = lock()) {
      return read()
          .filter(found -> old == null || found.id() != old.id())
          .orElseGet(() -> new Installer(client, keys, manifest).installEmpty(lock));
    }
  }

  /** Gives the name to a copy of a local filter. */
  public void publish(BlockedFilter local) {
    Manifest manifest =
        Manifest.describe(local.config(), local.bits().layout(), /* scanned= */ false);
    Installer installer = new Installer(client, keys, manifest);
    try {
      installer.stage(local.bits());
      try (Lease lock = lock()) {
        installer.installStaged(lock);
      }
    } catch (RuntimeException e) {
      installer.discardStaged();
      throw e;
    }
  }

  /** Deletes the filter and any remains of one, and returns whether it had a manifest. */
  public boolean delete() {
    // It takes no lock, so that it works on a server too full to store one.
    Installer.clearShards(client, keys, 0);
    return client.send(Command.of("UNLINK", keys.manifest())).number() == 1;
  }

  private Lease lock() {
    Duration term = client.timeout().multipliedBy(LOCK_TIMEOUTS);
    Lease lock = new Lease(client, keys.lock(), term);
    if (!await(term.plus(client.timeout()), lock::take)) {
      throw new IllegalStateException(keys + " is being stored by another process: try again");
    }
    return lock;
  }

  private static boolean await(Duration limit, BooleanSupplier done) {
    long due = System.nanoTime() + limit.toNanos();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - due > 0 || Thread.currentThread().isInterrupted()) {
        return false;
      }
      LockSupport.parkNanos(RETRY_PAUSE);
    }
    return true;
  }

  @Override
  public void close() {
    client.close();
  }
}
