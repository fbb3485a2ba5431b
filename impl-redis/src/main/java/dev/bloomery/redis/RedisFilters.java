package dev.bloomery.redis;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.redis.store.FilterStore;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.standard.BlockedFilter;
import java.util.Optional;

/**
 * Creates, publishes, downloads and deletes filters in Redis. To open one that exists, give its
 * spec to {@link dev.bloomery.BloomFilters#create}.
 *
 * <pre>{@code
 * FilterSpec spec = FilterSpec.parse("type=redis, url=redis://127.0.0.1:6379, name=users");
 * RedisFilters.create(spec.withCapacity(1_000_000), KeyType.STRING).close(); // once
 * BloomFilter<String> users = BloomFilters.create(spec, KeyType.STRING);     // in each process
 * }</pre>
 *
 * <p>A lookup never throws: in doubt it says "maybe". An add, and these methods, throw {@link
 * java.io.UncheckedIOException} if Redis can't be reached or refuses, {@link IllegalStateException}
 * if the filter is missing or no longer whole, and {@link IllegalArgumentException} for a spec that
 * is invalid or contradicts the filter. Here a spec may leave out {@code type=redis}.
 */
public final class RedisFilters {

  private RedisFilters() {}

  /**
   * Creates an empty filter, and returns a handle to close after use. A filter that already has the
   * name is opened instead, and never emptied.
   *
   * <p>Don't call this at every start-up. After Redis has lost the filter, that would make an empty
   * one, which denies every key that was added before.
   */
  public static <T> BloomFilter<T> create(FilterSpec spec, KeyType<T> keyType) {
    return create(spec, keyType, FilterFactory.installed());
  }

  /** Creates a filter whose hash comes from a factory of your own, which has the type redis. */
  public static <T> BloomFilter<T> create(
      FilterSpec spec, KeyType<T> keyType, FilterFactory factory) {
    FilterConfig given = check(spec, factory).withKeyType(keyType.name());
    FilterConfig resolved = given.withDefaults().with("capacity", given.capacity());
    factory.hash(resolved.hash());
    return factory.wrap(
        RedisFilter.connect(given, store -> store.createIfAbsent(resolved)), keyType);
  }

  /**
   * Stores a copy of a local filter of type {@code blocked}, in place of any filter of that name.
   * Nobody sees a part of it, and an upload that fails leaves the old filter as it was. Handles on
   * the old filter become {@link RedisFilterState#REPLACED}.
   */
  public static void publish(BloomFilter<?> local, FilterSpec spec) {
    if (!local.spec().type().equals("blocked")) {
      throw new IllegalArgumentException(
          "only a filter of type=blocked can be published, and this one has type="
              + local.spec().type());
    }
    BlockedFilter bits = local.unwrap(BlockedFilter.class);
    try (FilterStore store =
        new FilterStore(RedisFilter.inForce(check(spec), bits.config(), "the local filter"))) {
      store.publish(bits);
    }
  }

  /**
   * Returns a local filter of type {@code blocked} with the same bits. The filter must be ready.
   */
  public static <T> BloomFilter<T> download(FilterSpec spec, KeyType<T> keyType) {
    return download(spec, keyType, FilterFactory.installed());
  }

  /** Downloads a filter whose hash comes from a factory of your own, which has the type redis. */
  public static <T> BloomFilter<T> download(
      FilterSpec spec, KeyType<T> keyType, FilterFactory factory) {
    // The front refuses another key type or a missing hash before the bits are fetched.
    try (BloomFilter<T> shared = factory.wrap(RedisFilter.open(check(spec, factory)), keyType)) {
      return factory.wrap(shared.unwrap(RedisFilter.class).stored.download(), keyType);
    }
  }

  /** Asks Redis whether the filter behind a handle can be trusted now. */
  public static RedisFilterState state(BloomFilter<?> shared) {
    return RedisFilterState.valueOf(shared.unwrap(RedisFilter.class).stored.health().name());
  }

  /** Returns the name of a stored filter's key type, or nothing if there is no such filter. */
  public static Optional<String> keyTypeName(FilterSpec spec) {
    try (FilterStore store = new FilterStore(check(spec))) {
      return store.open().map(stored -> stored.settings().keyType());
    }
  }

  /** Deletes a filter and any remains of a lost one, and returns whether it existed. */
  public static boolean delete(FilterSpec spec) {
    try (FilterStore store = new FilterStore(check(spec))) {
      return store.delete();
    }
  }

  private static FilterConfig check(FilterSpec spec) {
    return check(spec, FilterFactory.installed());
  }

  /** Refuses what {@link FilterFactory#create} would: an unknown key, or an impossible size. */
  private static FilterConfig check(FilterSpec spec, FilterFactory factory) {
    String type = spec.get("type").orElse(RedisProvider.NAME);
    if (!type.equals(RedisProvider.NAME)) {
      throw new IllegalArgumentException("a filter in Redis needs type=redis, not type=" + type);
    }
    return factory.plan(spec.with("type", type)).spec().toConfig(KeyType.BYTES);
  }
}
