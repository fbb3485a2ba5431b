package dev.bloomery.guard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A cache in this process. */
final class LocalCache<V> implements ValueCache<V> {

  private record Entry<V>(Lookup<V> lookup, Duration life) {}

  private final Cache<ByteBuffer, Entry<V>> entries;

  LocalCache(long maxRows) {
    entries =
        Caffeine.newBuilder()
            .maximumSize(maxRows)
            .expireAfter(Expiry.<ByteBuffer, Entry<V>>writing((key, entry) -> entry.life()))
            .build();
  }

  @Override
  public List<Lookup<V>> read(List<ByteBuffer> keys) {
    List<Lookup<V>> lookups = new ArrayList<>(keys.size());
    for (ByteBuffer key : keys) {
      lookups.add(entries.get(key, unused -> holding(new Object())).lookup());
    }
    return lookups;
  }

  private Entry<V> holding(Object ticket) {
    return new Entry<>(Lookup.miss(ticket), TICKET_LIFE);
  }

  @Override
  public void fill(List<Fill<V>> fills) {
    for (Fill<V> fill : fills) {
      if (fill.life().isZero()) {
        entries.asMap().remove(fill.key(), holding(fill.ticket()));
      } else {
        Entry<V> row = new Entry<>(Lookup.hit(fill.row()), fill.life());
        entries.asMap().replace(fill.key(), holding(fill.ticket()), row);
      }
    }
  }

  /** No writer dies without this cache, so one may end another's suspension. */
  @Override
  public void suspend(List<ByteBuffer> keys, long writer, Duration time) {
    keys.forEach(key -> entries.put(key, new Entry<>(Lookup.miss(null), time)));
  }

  @Override
  public void invalidate(List<ByteBuffer> keys, long writer) {
    entries.invalidateAll(keys);
  }
}
