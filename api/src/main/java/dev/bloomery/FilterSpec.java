package dev.bloomery;

import dev.bloomery.spi.FilterConfig;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An immutable description of a filter, such as {@code type=blocked, capacity=1_000_000, fpp=0.01}.
 * Every type takes {@code type}, {@code capacity}, {@code fpp}, {@code hash} and {@code seed}, and
 * may declare further keys.
 *
 * <p>A bad value for one of those five is an {@link IllegalArgumentException} at once. What depends
 * on plugins, such as an unknown key, is one when a filter is planned or created.
 */
public final class FilterSpec implements Serializable {
  private static final long serialVersionUID = 1;

  private static final Pattern BYTE_ORDER_MARK = Pattern.compile("^(\\uFEFF|\\xEF\\xBB\\xBF)");

  private final transient FilterConfig config;

  FilterSpec(FilterConfig config) {
    this.config = config.withKeyType(FilterConfig.EMPTY.keyType());
  }

  /** Returns the spec with nothing set: a scalable filter with a rate of 1%. */
  public static FilterSpec defaults() {
    return new FilterSpec(FilterConfig.EMPTY);
  }

  /** Returns a spec with only its type set. */
  public static FilterSpec of(String type) {
    return defaults().with("type", type);
  }

  /**
   * Parses {@code key=value} pairs with commas between them. Put double quotes round a value that
   * holds a comma, and double any quote inside them.
   */
  public static FilterSpec parse(String text) {
    return new FilterSpec(FilterConfig.parse(withoutByteOrderMark(text)));
  }

  /** Reads every entry of a map, or of {@link Properties} without their defaults. */
  public static FilterSpec from(Map<?, ?> settings) {
    return from(settings, "");
  }

  /** Reads the entries whose keys start with a prefix, such as {@code "users.filter."}. */
  public static FilterSpec from(Map<?, ?> settings, String prefix) {
    FilterConfig config = FilterConfig.EMPTY;
    for (Map.Entry<?, ?> entry : settings.entrySet()) {
      String key = withoutByteOrderMark(String.valueOf(entry.getKey()));
      if (key.startsWith(prefix)) {
        String value = entry.getValue() == null ? "" : entry.getValue().toString().strip();
        config = config.with(key.substring(prefix.length()), value);
      }
    }
    return new FilterSpec(config);
  }

  /** Reads every property, including the defaults behind them. */
  public static FilterSpec from(Properties properties) {
    return from(properties, "");
  }

  /** Reads the properties whose names start with a prefix, such as {@code "users.filter."}. */
  public static FilterSpec from(Properties properties, String prefix) {
    // Neither view is complete: one lacks values that aren't strings, the other the defaults.
    Map<Object, Object> all = new HashMap<>(properties);
    properties.stringPropertyNames().forEach(k -> all.putIfAbsent(k, properties.getProperty(k)));
    return from(all, prefix);
  }

  /** Properties leaves a file's mark on its first key, as one character or as three of Latin-1. */
  private static String withoutByteOrderMark(String text) {
    return BYTE_ORDER_MARK.matcher(text).replaceFirst("");
  }

  /** Returns a spec with any setting added or replaced. */
  public FilterSpec with(String key, Object value) {
    return new FilterSpec(config.with(key, value));
  }

  /** Returns a spec for this many distinct keys. */
  public FilterSpec withCapacity(long capacity) {
    return with("capacity", capacity);
  }

  /** Returns a spec with this target false-positive rate, from 1e-12 to 0.5. */
  public FilterSpec withFpp(double fpp) {
    return with("fpp", fpp);
  }

  /** Returns a spec with the hash plugin of this name. */
  public FilterSpec withHash(String name) {
    return with("hash", name);
  }

  /** Returns a spec with this seed. Only filters with the same seed merge. */
  public FilterSpec withSeed(long seed) {
    return with("seed", seed);
  }

  /** Returns the filter type; {@code scalable} by default. */
  public String type() {
    return config.type();
  }

  /**
   * Returns how many distinct keys are expected.
   *
   * @throws IllegalArgumentException if no capacity is set
   */
  public long capacity() {
    return config.capacity();
  }

  /**
   * Returns the target false-positive rate; 0.01 by default.
   *
   * @throws IllegalArgumentException if {@code bits} and {@code hashes} replace it
   */
  public double fpp() {
    if (get("fpp").isEmpty() && get("bits").isPresent() && get("hashes").isPresent()) {
      throw new IllegalArgumentException(
          "bits and hashes replace fpp in " + this + ": BloomFilters.plan gives their rate");
    }
    return config.fpp();
  }

  /** Returns the hash plugin's name; {@code xxh3} by default. */
  public String hash() {
    return config.hash();
  }

  /**
   * Returns the seed; 0 by default.
   *
   * @throws IllegalArgumentException if it is {@code random}; a filter's own spec has the number
   */
  public long seed() {
    return config.seed();
  }

  /** Returns any setting, if it is set. */
  public Optional<String> get(String key) {
    return config.get(key);
  }

  /** Returns these settings as plugins take them, secrets too. */
  public FilterConfig toConfig(KeyType<?> keyType) {
    return config.withKeyType(keyType.name());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FilterSpec that && config.equals(that.config);
  }

  @Override
  public int hashCode() {
    return config.hashCode();
  }

  /** Returns text that {@link #parse} reads back, less any password, token or URL user part. */
  @Override
  public String toString() {
    return config.toString();
  }

  /** Serializes the spec as its text, so that no secret is written. */
  private Object writeReplace() {
    return new Serialized(toString());
  }

  private record Serialized(String text) implements Serializable {
    private Object readResolve() {
      return parse(text);
    }
  }
}
