package dev.bloomery;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.SeededHash;
import dev.bloomery.spi.Snapshot;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectStreamException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** The front of every filter: it hashes keys and hands the hashes to a provider's filter. */
@SuppressWarnings("serial") // writeReplace serializes a proxy, never these fields.
class TypedFilter<T> implements BloomFilter<T> {

  final HashFilter filter;
  final SeededHash hash;
  private final KeyType<T> keyType;
  private final FilterFactory factory;

  TypedFilter(FilterFactory factory, HashFilter filter, KeyType<T> keyType) {
    this.factory = factory;
    this.filter = filter;
    this.keyType = keyType;
    this.hash = factory.hash(filter.config().hash()).withSeed(filter.config().seed());
  }

  /** Returns the front with every method that the key type and the filter allow. */
  @SuppressWarnings("unchecked") // T is Long when the key type is LONG.
  static <T> BloomFilter<T> of(FilterFactory factory, HashFilter filter, KeyType<T> keyType) {
    boolean longs = keyType == KeyType.LONG;
    if (filter instanceof HashFilter.Removable removable) {
      return longs
          ? (BloomFilter<T>) new LongCountingFilter(factory, removable)
          : new TypedCountingFilter<>(factory, removable, keyType);
    }
    return longs
        ? (BloomFilter<T>) new LongFilter(factory, filter)
        : new TypedFilter<>(factory, filter, keyType);
  }

  @Override
  public final boolean add(T key) {
    return filter.add(hashOf(key));
  }

  @Override
  public final boolean mightContain(T key) {
    return filter.mightContain(hashOf(key));
  }

  @Override
  public final void addAll(Iterable<? extends T> keys) {
    long[] hashes =
        newBatch(keys instanceof Collection<?> known ? known.size() : Integer.MAX_VALUE);
    for (Iterator<? extends T> rest = keys.iterator(); rest.hasNext(); ) {
      filter.addAll(hashes, hashBatch(rest, hashes));
    }
  }

  @Override
  public final int mightContainAll(Collection<? extends T> keys, boolean[] results) {
    requireRoom(keys.size(), results);
    long[] hashes = newBatch(keys.size());
    int hits = 0;
    int done = 0;
    for (Iterator<? extends T> rest = keys.iterator(); rest.hasNext(); ) {
      int count = hashBatch(rest, hashes);
      hits += filter.mightContainAll(hashes, count, results, done);
      done += count;
    }
    return hits;
  }

  final long hashOf(T key) {
    return keyType.hash(key, hash);
  }

  final long[] newBatch(int keys) {
    return new long[Math.max(1, Math.min(keys, filter.batchSize()))];
  }

  private int hashBatch(Iterator<? extends T> keys, long[] hashes) {
    int count = 0;
    while (count < hashes.length && keys.hasNext()) {
      hashes[count++] = hashOf(keys.next());
    }
    return count;
  }

  static void requireRoom(int keys, boolean[] results) {
    if (results.length < keys) {
      throw new IllegalArgumentException(
          "results has room for " + results.length + " answers, but there are " + keys + " keys");
    }
  }

  @Override
  public final void merge(BloomFilter<T> other) {
    if (!(filter instanceof HashFilter.Mergeable mergeable)) {
      throw unsupported("merged");
    }
    HashFilter source = other.unwrap(HashFilter.class);
    FilterConfig mine = filter.config();
    FilterConfig theirs = source.config();
    List<String> differences = new ArrayList<>();
    compare("type", mine.type(), theirs.type(), differences);
    compare("hash", mine.hash(), theirs.hash(), differences);
    compare("seed", mine.seed(), theirs.seed(), differences);
    compare("key type", mine.keyType(), theirs.keyType(), differences);
    if (!differences.isEmpty()) {
      throw new IllegalArgumentException(
          "can't merge filters that differ in " + String.join(" and ", differences));
    }
    mergeable.merge(source);
  }

  private static void compare(String what, Object mine, Object theirs, List<String> differences) {
    if (!mine.equals(theirs)) {
      differences.add(what + " (" + mine + " here, " + theirs + " in the other)");
    }
  }

  @Override
  public BloomFilter<T> copy() {
    return copyWith(this::restoreSnapshot);
  }

  private HashFilter restoreSnapshot() {
    FilterConfig config = filter.config();
    try {
      return factory.type(config.type()).restore(config, new SnapshotCopier(snapshot()));
    } catch (IOException e) {
      throw new UncheckedIOException("type " + config.type() + " refused its own snapshot", e);
    }
  }

  final BloomFilter<T> copyWith(Supplier<HashFilter> copier) {
    try {
      return factory.wrap(copier.get(), keyType);
    } catch (OutOfMemoryError e) {
      throw new IllegalStateException(
          "the heap has no room for a copy of " + filter.config() + ": raise -Xmx", e);
    }
  }

  @Override
  public final FilterStats stats() {
    HashFilter.Usage usage = filter.usage();
    return new FilterStats(
        usage.sizeInBits(),
        usage.estimatedCount(),
        usage.expectedFpp(),
        usage.overCapacity(),
        usage.saturatedCounters());
  }

  @Override
  public final FilterSpec spec() {
    return new FilterSpec(filter.config());
  }

  @Override
  public final KeyType<T> keyType() {
    return keyType;
  }

  @Override
  public final void save(Path file) throws IOException {
    Snapshot snapshot = snapshot();
    AtomicFile.write(file, out -> FilterWriter.write(filter.config(), snapshot, out));
  }

  @Override
  public final void writeTo(OutputStream out) throws IOException {
    FilterWriter.write(filter.config(), snapshot(), out);
  }

  private Snapshot snapshot() {
    if (filter instanceof HashFilter.Storable storable) {
      return storable.snapshot();
    }
    throw unsupported("saved or copied");
  }

  private UnsupportedOperationException unsupported(String done) {
    return new UnsupportedOperationException(
        "a filter of type " + filter.config().type() + " can't be " + done);
  }

  @Override
  public final <U> U unwrap(Class<U> type) {
    if (!type.isInstance(filter)) {
      throw new IllegalArgumentException(
          "a filter of type " + filter.config().type() + " is not a " + type.getSimpleName());
    }
    return type.cast(filter);
  }

  @Override
  public final void close() {
    filter.close();
  }

  @Override
  public final String toString() {
    return "BloomFilter<" + keyType + ">[" + filter.config() + "]";
  }

  final Object writeReplace() throws ObjectStreamException {
    if (!(filter instanceof HashFilter.Storable)) {
      throw new NotSerializableException(toString());
    }
    return new SerializedFilter(this);
  }
}
