package dev.bloomery.redis;

import dev.bloomery.redis.store.Answer;
import dev.bloomery.redis.store.FilterStore;
import dev.bloomery.redis.store.StoredFilter;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A handle on a stored filter. It owns its connections, and turns "unknown" into "maybe". */
final class RedisFilter implements HashFilter {

  final StoredFilter stored;
  private final FilterStore store;
  private final FilterConfig config;

  private RedisFilter(FilterStore store, StoredFilter stored, FilterConfig given) {
    this.store = store;
    this.stored = stored;
    this.config = inForce(given, stored.settings(), store.keys().toString());
  }

  /** Opens the filter that a spec names. */
  static RedisFilter open(FilterConfig given) {
    return connect(given, store -> store.open().orElseThrow(() -> missing(store)));
  }

  static RedisFilter connect(FilterConfig given, Function<FilterStore, StoredFilter> find) {
    FilterStore store = new FilterStore(given);
    try {
      return new RedisFilter(store, find.apply(store), given);
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  private static IllegalStateException missing(FilterStore store) {
    return new IllegalStateException(
        store.keys()
            + " doesn't exist, or Redis has lost it. A spec only opens a filter: make a new one with"
            + " RedisFilters.create(spec, keyType), or RedisFilters.publish(filter, spec)");
  }

  /** Returns a spec with a filter's own settings, unless it contradicts them. */
  static FilterConfig inForce(FilterConfig given, FilterConfig actual, String filter) {
    FilterConfig merged = given.withKeyType(actual.keyType());
    List<String> conflicts = new ArrayList<>();
    for (Map.Entry<String, String> setting : actual.without("type").settings().entrySet()) {
      String key = setting.getKey();
      String wanted = given.get(key).orElse(setting.getValue());
      boolean anySeed = key.equals("seed") && wanted.equals("random");
      if (!wanted.equals(setting.getValue()) && !anySeed) {
        conflicts.add(key + "=" + setting.getValue() + ", not " + wanted);
      }
      merged = merged.with(key, setting.getValue());
    }
    if (!conflicts.isEmpty()) {
      throw new IllegalArgumentException(
          "%s has %s: correct the spec, or leave that out of it"
              .formatted(filter, String.join(", and ", conflicts)));
    }
    return merged;
  }

  @Override
  public FilterConfig config() {
    return config;
  }

  @Override
  public boolean add(long hash) {
    return stored.add(new long[] {hash}, 1);
  }

  @Override
  public boolean mightContain(long hash) {
    return stored.lookUp(new long[] {hash}, 1)[0] != Answer.ABSENT;
  }

  @Override
  public int batchSize() {
    return stored.batchSize();
  }

  @Override
  public void addAll(long[] hashes, int count) {
    stored.add(hashes, count);
  }

  @Override
  public int mightContainAll(long[] hashes, int count, boolean[] results, int offset) {
    Answer[] answers = stored.lookUp(hashes, count);
    int hits = 0;
    for (int i = 0; i < count; i++) {
      results[offset + i] = answers[i] != Answer.ABSENT;
      hits += results[offset + i] ? 1 : 0;
    }
    return hits;
  }

  @Override
  public Usage usage() {
    try {
      return stored.measure();
    } catch (UncheckedIOException | IllegalStateException e) {
      // A filter that isn't whole promises no rate, and a metrics poller shouldn't throw for that.
      return new Usage(stored.layout().sizeInBits(), 0, 1, true);
    }
  }

  @Override
  public void close() {
    store.close();
  }
}
