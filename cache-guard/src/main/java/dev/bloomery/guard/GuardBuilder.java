package dev.bloomery.guard;

import static java.util.Objects.requireNonNull;

import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Describes a {@link CacheGuard}. It needs {@link #allKeys}, and either {@link #inRedis} or {@link
 * #inProcess}.
 *
 * @param <K> the type of the keys
 * @param <V> the type of the rows
 */
public final class GuardBuilder<K, V> {

  private static final long DEFAULT_CAPACITY = 1_000_000;
  private static final Duration LONGEST = Duration.ofDays(3650);

  private final KeyType<K> keyType;
  private final Loader<K, V> loader;
  private Loader.@Nullable Batch<K, V> batchLoader;
  private @Nullable KeySource<K> source;
  private @Nullable FilterSpec spec;
  private @Nullable Codec<V> codec;
  private long maxCachedRows = 100_000;
  private UnaryOperator<K> normaliser = UnaryOperator.identity();
  private Duration ttl = Duration.ofMinutes(5);
  private Duration missingTtl = Duration.ZERO;
  private int maxLoads = 16;
  private Duration maxLoadWait = Duration.ofSeconds(2);
  private Duration commitDeadline = Duration.ofSeconds(10);

  GuardBuilder(KeyType<K> keyType, Loader<K, V> loader) {
    this.keyType = requireNonNull(keyType, "keyType");
    this.loader = requireNonNull(loader, "loader");
  }

  /** Says how to list every key, to build the filter. */
  public GuardBuilder<K, V> allKeys(KeySource<K> source) {
    this.source = requireNonNull(source, "source");
    return this;
  }

  /**
   * Keeps the filter and the cache in Redis, shared by every guard with the same name. It needs
   * {@code bloomery-impl-redis}.
   *
   * @param spec a spec of type {@code redis}, without a seed. Its capacity, a million by default,
   *     is only the least: the filter grows with the table.
   */
  public GuardBuilder<K, V> inRedis(FilterSpec spec, Codec<V> codec) {
    this.spec = checked(spec, "redis");
    this.codec = requireNonNull(codec, "codec");
    return this;
  }

  /** Keeps the filter and the cache here. That is right only if no other process writes rows. */
  public GuardBuilder<K, V> inProcess() {
    return inProcess(FilterSpec.defaults());
  }

  /** As {@link #inProcess()}, with a least capacity, a rate or a hash. */
  public GuardBuilder<K, V> inProcess(FilterSpec spec) {
    this.spec = checked(spec, "blocked");
    this.codec = null;
    return this;
  }

  private static FilterSpec checked(FilterSpec given, String type) {
    if (!given.get("type").orElse(type).equals(type)) {
      throw new IllegalArgumentException(
          "this guard's filter has type=" + type + ", not " + given.type() + ": leave type out");
    }
    if (!given.get("seed").orElse("random").equals("random")) {
      throw new IllegalArgumentException(
          "a guard draws a random seed for each filter: leave it out");
    }
    FilterSpec typed = given.with("type", type);
    FilterSpec sized =
        given.get("capacity").isPresent() ? typed : typed.withCapacity(DEFAULT_CAPACITY);
    BloomFilters.plan(sized); // Refuses an unknown key, a missing plugin or an impossible size.
    return sized;
  }

  /** Lets {@link CacheGuard#getAll} load many rows in one query, instead of one in each. */
  public GuardBuilder<K, V> batchLoader(Loader.Batch<K, V> batchLoader) {
    this.batchLoader = requireNonNull(batchLoader, "batchLoader");
    return this;
  }

  /**
   * Maps keys to one spelling exactly when the database takes them as equal, such as to lower case
   * for a case-insensitive column. Without it keys compare by their bytes. Loaders get the caller's
   * spelling.
   */
  public GuardBuilder<K, V> normaliser(UnaryOperator<K> normaliser) {
    this.normaliser = requireNonNull(normaliser, "normaliser");
    return this;
  }

  /** Sets how long a row stays cached: 5 minutes by default. */
  public GuardBuilder<K, V> ttl(Duration ttl) {
    this.ttl = atLeast(1, "ttl", ttl);
    return this;
  }

  /**
   * Also caches "missing", which is off by default. If a write's invalidation is lost, its row can
   * then be reported missing for this long.
   */
  public GuardBuilder<K, V> cacheMissingFor(Duration ttl) {
    this.missingTtl = atLeast(1, "cacheMissingFor", ttl);
    return this;
  }

  /** Sets how many rows a cache in this process holds: 100,000 by default. */
  public GuardBuilder<K, V> maxCachedRows(long rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("maxCachedRows must be at least 1, not " + rows);
    }
    this.maxCachedRows = rows;
    return this;
  }

  /**
   * Sets how many loads this instance runs at once, and how long another waits for its turn before
   * it throws {@link GuardException.Overloaded}: 16 and 2 seconds by default.
   */
  public GuardBuilder<K, V> maxLoads(int atOnce, Duration wait) {
    if (atOnce < 1) {
      throw new IllegalArgumentException("maxLoads must be at least 1, not " + atOnce);
    }
    this.maxLoads = atOnce;
    this.maxLoadWait = atLeast(0, "the wait of maxLoads", wait);
    return this;
  }

  /**
   * Sets how long a rebuild in Redis waits for open transactions before it scans: 10 seconds by
   * default. A longer transaction keeps its rows too, as long as its guard can reach Redis. Give
   * every instance the same value.
   */
  public GuardBuilder<K, V> commitDeadline(Duration deadline) {
    this.commitDeadline = atLeast(100, "commitDeadline", deadline);
    return this;
  }

  private static Duration atLeast(long millis, String name, Duration value) {
    if (value.compareTo(Duration.ofMillis(millis)) < 0 || value.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "%s must be from %s ms to 10 years, not %s".formatted(name, millis, value));
    }
    return value;
  }

  /** Returns a running guard. It waits for neither Redis nor the database. */
  public CacheGuard<K, V> build() {
    if (source == null) {
      throw new IllegalStateException("say how to list every key, with allKeys(...)");
    }
    if (spec == null) {
      throw new IllegalStateException(
          "say where the filter and the cache live: inRedis(...), or inProcess() if no other"
              + " process writes rows");
    }
    Timing timing = new Timing(commitDeadline);
    Home<K, V> home =
        codec == null
            ? new LocalHome<>(keyType, new LocalCache<V>(maxCachedRows))
            : new RedisHome<>(spec, keyType, codec, timing);
    return new CacheGuard<>(
        new KeyForm<>(keyType, normaliser),
        source,
        home,
        spec,
        new Loads.Settings<>(loader, batchLoader, maxLoads, maxLoadWait, ttl, missingTtl),
        timing);
  }
}
