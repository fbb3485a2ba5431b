package dev.bloomery.guard;

import static java.util.Objects.requireNonNull;

import dev.bloomery.KeyType;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;

/** How a guard compares keys: by the bytes of their normal form. */
record KeyForm<K>(KeyType<K> type, UnaryOperator<K> normaliser) {

  K normalise(K key) {
    return requireNonNull(
        normaliser.apply(requireNonNull(key, "a key must not be null")),
        "the normaliser returned null");
  }

  @SuppressWarnings("unchecked") // A clone has the type of its original.
  RowKey<K> of(K given) {
    K normal = normalise(given);
    if (normal instanceof byte[] array) {
      // A caller may reuse its array while the cache or an open write still holds the key.
      normal = (K) array.clone();
    }
    return new RowKey<>(given, normal, ByteBuffer.wrap(type.encode(normal)));
  }

  /**
   * One key.
   *
   * @param given the caller's spelling, for the loader
   * @param normal what the filter holds
   * @param bytes its identity in maps and in the cache
   */
  record RowKey<K>(K given, K normal, ByteBuffer bytes) {}
}
