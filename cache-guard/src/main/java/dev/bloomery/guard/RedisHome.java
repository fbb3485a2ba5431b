package dev.bloomery.guard;

import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.redis.store.FilterStore;
import dev.bloomery.redis.store.StoredFilter;
import dev.bloomery.spi.FilterConfig;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A filter and a cache that every instance of the guard shares. */
final class RedisHome<K, V> implements Home<K, V> {

  private final FilterStore store;
  private final KeyType<K> keyType;
  private final ValueCache<V> cache;
  private final Timing timing;

  RedisHome(FilterSpec spec, KeyType<K> keyType, Codec<V> codec, Timing timing) {
    this.store = new FilterStore(spec.toConfig(keyType));
    this.keyType = keyType;
    this.cache = new RedisCache<>(store.client(), store.keys().cachePrefix(), codec);
    this.timing = timing;
  }

  @Override
  public Generation<K> successor(@Nullable Generation<K> old, FilterSpec spec) {
    Optional<StoredFilter> found = open();
    if (found.isPresent()
        && !(old instanceof RedisGeneration<K> known && known.id() == found.get().id())) {
      return follow(found.get());
    }
    return replace(found, spec);
  }

  @Override
  public Generation<K> restart(FilterSpec spec) {
    return replace(open(), spec);
  }

  private Optional<StoredFilter> open() {
    return store.open().map(this::requireOurs);
  }

  private Generation<K> replace(Optional<StoredFilter> old, FilterSpec spec) {
    FilterConfig resolved = spec.toConfig(keyType).withDefaults();
    return follow(requireOurs(store.replaceWithUnfinished(old.orElse(null), resolved)));
  }

  private Generation<K> follow(StoredFilter stored) {
    return new RedisGeneration<>(stored, keyType, timing);
  }

  /** Somebody else's filter can't be trusted to hold every row, and mustn't be overwritten. */
  private StoredFilter requireOurs(StoredFilter stored) {
    String storedType = stored.settings().keyType();
    if (!stored.scanned() || !storedType.equals(keyType.name())) {
      throw new IllegalStateException(
          "%s %s: give this guard another name, or delete that filter"
              .formatted(
                  store.keys(),
                  stored.scanned()
                      ? "has key type '" + storedType + "', not '" + keyType + "'"
                      : "wasn't built by a guard"));
    }
    return stored;
  }

  @Override
  public ValueCache<V> cache() {
    return cache;
  }

  @Override
  public void close() {
    store.close();
  }
}
