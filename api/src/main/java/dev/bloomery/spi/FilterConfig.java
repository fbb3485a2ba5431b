package dev.bloomery.spi;

import static java.util.Objects.requireNonNull;

import java.security.SecureRandom;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A spec as a provider sees it: immutable settings, and the name of the key type. The five keys
 * that every type takes are already checked. A getter throws {@link IllegalArgumentException},
 * naming the value and the valid choices, if its setting is bad, or missing with no default.
 */
public final class FilterConfig {

  /** No settings, and keys of type {@code bytes}. */
  public static final FilterConfig EMPTY =
      new FilterConfig(new TreeMap<>(SettingText.KEY_ORDER), "bytes");

  /** The spec keys that every type takes. */
  public static final List<String> COMMON_KEYS = SettingText.COMMON_KEYS;

  private static final String DEFAULT_TYPE = "scalable";
  private static final String DEFAULT_HASH = "xxh3";
  private static final String DEFAULT_FPP = "0.01";

  private final SortedMap<String, String> settings;
  private final String keyType;

  private FilterConfig(SortedMap<String, String> settings, String keyType) {
    this.settings = settings;
    this.keyType = keyType;
  }

  /** Reads the one-line form that {@link #toString} writes, for keys of type {@code bytes}. */
  public static FilterConfig parse(String text) {
    return SpecParser.parse(text);
  }

  /** Returns the provider's name. */
  public String type() {
    return settings.getOrDefault("type", DEFAULT_TYPE);
  }

  /** Returns how many distinct keys are expected. It has no default. */
  public long capacity() {
    return Long.parseLong(require("capacity"));
  }

  /** Returns the target false-positive rate. */
  public double fpp() {
    return Double.parseDouble(settings.getOrDefault("fpp", DEFAULT_FPP));
  }

  /** Returns the hash plugin's name. */
  public String hash() {
    return settings.getOrDefault("hash", DEFAULT_HASH);
  }

  /** Returns the hash's seed. A seed of {@code random} has a value after {@link #withDefaults}. */
  public long seed() {
    String seed = settings.getOrDefault("seed", "0");
    if (seed.equals(SettingText.RANDOM_SEED)) {
      throw new IllegalArgumentException("seed=random has no value until a filter is created");
    }
    return Long.parseLong(seed);
  }

  /** Returns the key type's name. */
  public String keyType() {
    return keyType;
  }

  /** Returns a setting, if it was given. */
  public Optional<String> get(String key) {
    return Optional.ofNullable(settings.get(key));
  }

  /** Returns a setting that must be given. */
  public String require(String key) {
    String value = settings.get(key);
    if (value == null) {
      throw new IllegalArgumentException("type " + type() + " needs a value for " + key);
    }
    return value;
  }

  /** Returns a setting that must be a whole number from {@code min} to {@code max}. */
  public long requireLong(String key, long min, long max) {
    return SettingText.parseLong(key, require(key), min, max);
  }

  /** Returns a setting that must be a number from {@code min} to {@code max}. */
  public double requireDouble(String key, double min, double max) {
    return SettingText.parseDouble(key, require(key), min, max);
  }

  /** Returns every setting that was given, secrets too. */
  public Map<String, String> settings() {
    return Collections.unmodifiableMap(settings);
  }

  /** Returns a config with this setting added or replaced. */
  public FilterConfig with(String key, Object value) {
    SortedMap<String, String> changed = new TreeMap<>(settings);
    changed.put(key, SettingText.canonical(key, value.toString()));
    return new FilterConfig(changed, keyType);
  }

  /** Returns a config with this setting added, unless it was given. */
  public FilterConfig withDefault(String key, Object value) {
    return settings.containsKey(key) ? this : with(key, value);
  }

  /** Returns a config without this setting. */
  public FilterConfig without(String key) {
    SortedMap<String, String> changed = new TreeMap<>(settings);
    changed.remove(key);
    return new FilterConfig(changed, keyType);
  }

  /** Returns a config for another key type. */
  public FilterConfig withKeyType(String name) {
    return new FilterConfig(settings, requireNonNull(name));
  }

  /** Returns a config with the type, rate, hash and seed filled in, and a random seed drawn. */
  public FilterConfig withDefaults() {
    SortedMap<String, String> filled = new TreeMap<>(settings);
    filled.putIfAbsent("type", DEFAULT_TYPE);
    filled.putIfAbsent("fpp", DEFAULT_FPP);
    filled.putIfAbsent("hash", DEFAULT_HASH);
    if (SettingText.RANDOM_SEED.equals(filled.putIfAbsent("seed", "0"))) {
      filled.put("seed", Long.toString(Seeds.RANDOM.nextLong()));
    }
    return new FilterConfig(filled, keyType);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FilterConfig that
        && settings.equals(that.settings)
        && keyType.equals(that.keyType);
  }

  @Override
  public int hashCode() {
    return 31 * settings.hashCode() + keyType.hashCode();
  }

  /** Returns the settings as a one-line spec, less any secret. */
  @Override
  public String toString() {
    return SettingText.line(settings);
  }

  /** Keeps the cost of starting a SecureRandom from those who never ask for a random seed. */
  private static final class Seeds {
    static final SecureRandom RANDOM = new SecureRandom();
  }
}
