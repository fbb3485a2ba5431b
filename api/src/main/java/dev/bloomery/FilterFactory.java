package dev.bloomery;

import static dev.bloomery.spi.FilterConfig.COMMON_KEYS;

import dev.bloomery.spi.Capability;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.FilterProvider.Cost;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.HashStrategy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeSet;

/**
 * Makes filters from one immutable set of plugins. {@link BloomFilters} uses {@link #installed};
 * make your own to use another class loader, or plugins that aren't registered.
 *
 * <p>Every filter of {@link KeyType#LONG} is a {@link LongBloomFilter}, and every filter that can
 * remove is a {@link CountingBloomFilter}.
 */
public final class FilterFactory {

  private final Plugins<FilterProvider> types;
  private final Plugins<HashStrategy> hashes;

  private FilterFactory(Plugins<FilterProvider> types, Plugins<HashStrategy> hashes) {
    this.types = types;
    this.hashes = hashes;
  }

  /** Returns the factory with the plugins that Bloomery's own class loader finds. */
  public static FilterFactory installed() {
    return Installed.FACTORY;
  }

  /** Returns a factory with no plugins. */
  public static FilterFactory empty() {
    return new FilterFactory(
        Plugins.none("type", FilterProvider::name), Plugins.none("hash", HashStrategy::name));
  }

  /** Returns a factory with the plugins that a class loader finds. */
  public static FilterFactory using(ClassLoader loader) {
    FilterFactory none = empty();
    return new FilterFactory(
        none.types.with(ServiceLoader.load(FilterProvider.class, loader)),
        none.hashes.with(ServiceLoader.load(HashStrategy.class, loader)));
  }

  /** Returns a factory with one more filter type. Its name must not be another plugin's. */
  public FilterFactory with(FilterProvider type) {
    return new FilterFactory(types.with(type), hashes);
  }

  /** Returns a factory with one more hash function. Its name must not be another plugin's. */
  public FilterFactory with(HashStrategy hash) {
    return new FilterFactory(types, hashes.with(hash));
  }

  /** Returns the filter types, by name. */
  public SortedMap<String, FilterProvider> types() {
    return types.byName();
  }

  /** Returns the hash functions, by name. */
  public SortedMap<String, HashStrategy> hashes() {
    return hashes.byName();
  }

  /** Returns a filter type, or throws {@link IllegalArgumentException} with the choices. */
  public FilterProvider type(String name) {
    return types.named(name);
  }

  /** Returns a hash function, or throws {@link IllegalArgumentException} with the choices. */
  public HashStrategy hash(String name) {
    return hashes.named(name);
  }

  /** Describes each plugin that failed to load or shares its name with another. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>(types.problems());
    problems.addAll(hashes.problems());
    return List.copyOf(problems);
  }

  /** See {@link BloomFilters#plan}. */
  public FilterPlan plan(FilterSpec spec) {
    FilterProvider provider = type(spec.type());
    FilterConfig config = resolve(provider, spec.toConfig(KeyType.BYTES));
    Cost cost = provider.cost(config);
    return new FilterPlan(
        new FilterSpec(config), cost.sizeInBits(), cost.hashes(), cost.expectedFpp());
  }

  /** See {@link BloomFilters#create}. */
  public <T> BloomFilter<T> create(FilterSpec spec, KeyType<T> keyType) {
    FilterProvider provider = type(spec.type());
    FilterConfig config = resolve(provider, spec.toConfig(keyType));
    Cost cost = provider.cost(config);
    long heapBytes = cost.onHeap() ? cost.sizeInBits() / Byte.SIZE : 0;
    if (!Heap.mayFit(heapBytes)) {
      throw new IllegalArgumentException(config + " " + Heap.shortage(heapBytes));
    }
    try {
      return wrap(provider.create(config), keyType);
    } catch (OutOfMemoryError e) {
      throw new IllegalArgumentException(config + " " + Heap.shortage(heapBytes), e);
    }
  }

  /** See {@link BloomFilters#createForLongs}. */
  public LongBloomFilter createForLongs(FilterSpec spec) {
    return (LongBloomFilter) create(spec, KeyType.LONG);
  }

  /** See {@link BloomFilters#createCounting}. */
  public <T> CountingBloomFilter<T> createCounting(FilterSpec spec, KeyType<T> keyType) {
    String name = spec.get("type").orElse("counting");
    if (!type(name).capabilities().contains(Capability.REMOVE)) {
      throw new IllegalArgumentException("type=" + name + " can't remove keys: use type=counting");
    }
    return (CountingBloomFilter<T>) create(spec.with("type", name), keyType);
  }

  /** See {@link BloomFilters#load}. */
  public <T> BloomFilter<T> load(Path file, KeyType<T> keyType) throws IOException {
    return FilterReader.open(file, reader -> restore(reader, keyType));
  }

  /** See {@link BloomFilters#readFrom}. */
  public <T> BloomFilter<T> readFrom(InputStream in, KeyType<T> keyType) throws IOException {
    return restore(FilterReader.open(in), keyType);
  }

  /**
   * Puts keys and a hash function in front of a provider's filter, for code that builds on one
   * type. If that is refused, the filter is closed.
   */
  public <T> BloomFilter<T> wrap(HashFilter filter, KeyType<T> keyType) {
    try {
      FilterConfig config = filter.config();
      requireKeyType(config, keyType);
      for (Capability declared : type(config.type()).capabilities()) {
        if (!declared.filterInterface().isInstance(filter)) {
          throw new IllegalStateException(
              "type %s declares %s, but %s doesn't implement %s"
                  .formatted(
                      config.type(), declared, filter.getClass(), declared.filterInterface()));
        }
      }
      return TypedFilter.of(this, filter, keyType);
    } catch (RuntimeException e) {
      filter.close();
      throw e;
    }
  }

  private FilterConfig resolve(FilterProvider provider, FilterConfig given) {
    for (String key : given.settings().keySet()) {
      if (!COMMON_KEYS.contains(key) && !provider.options().contains(key)) {
        List<String> valid = new ArrayList<>(COMMON_KEYS);
        valid.addAll(new TreeSet<>(provider.options()));
        throw new IllegalArgumentException(
            "unknown spec key '%s': type %s takes %s".formatted(key, provider.name(), valid));
      }
    }
    FilterConfig config = provider.resolve(given);
    config.get("hash").ifPresent(this::hash);
    return config;
  }

  private <T> BloomFilter<T> restore(FilterReader reader, KeyType<T> keyType) throws IOException {
    FilterConfig config = reader.config();
    try {
      requireKeyType(config, keyType);
      hash(config.hash());
      HashFilter filter = type(config.type()).restore(config, reader);
      reader.finish();
      return wrap(filter, keyType);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static void requireKeyType(FilterConfig config, KeyType<?> keyType) {
    if (!config.keyType().equals(keyType.name())) {
      throw new IllegalArgumentException(
          "the filter's key type is '%s', so it can't be opened with key type '%s'"
              .formatted(config.keyType(), keyType.name()));
    }
  }

  private static final class Installed {
    static final FilterFactory FACTORY = using(FilterFactory.class.getClassLoader());
  }
}
