package dev.bloomery.standard;

import dev.bloomery.spi.Capability;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.SnapshotReader;
import java.io.IOException;
import java.util.Set;

/**
 * {@code standard}: the textbook filter, and the smallest. The options {@code bits} and {@code
 * hashes} give m and k directly, in place of {@code fpp}.
 */
public final class StandardProvider implements FilterProvider {

  /** For {@link java.util.ServiceLoader}. */
  public StandardProvider() {}

  @Override
  public String name() {
    return "standard";
  }

  @Override
  public Set<String> options() {
    return Set.of("bits", "hashes");
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.STORE, Capability.MERGE);
  }

  @Override
  public FilterConfig resolve(FilterConfig given) {
    if (!isExplicit(given)) {
      return given.withDefaults();
    }
    if (given.get("fpp").isPresent()) {
      throw new IllegalArgumentException(
          "bits and hashes replace fpp=" + given.fpp() + ": give one or the other");
    }
    StandardLayout layout = layout(given);
    long bestLoad = Math.max(1, (long) (layout.bits() * Math.log(2) / layout.hashes()));
    return given
        .withDefaults()
        .without("fpp")
        .withDefault("capacity", bestLoad)
        .with("bits", layout.bits())
        .with("hashes", layout.hashes());
  }

  @Override
  public Cost cost(FilterConfig config) {
    StandardLayout layout = layout(config);
    long n = config.capacity();
    double rate = StandardSizing.meanRate(layout.bits(), layout.hashes(), n) + Sizing.hashFloor(n);
    return new Cost(layout.bits(), layout.hashes(), Math.min(1, rate));
  }

  @Override
  public HashFilter create(FilterConfig config) {
    StandardLayout layout = layout(config);
    return new StandardFilter(config, layout, Words.allocate(layout.words()));
  }

  @Override
  public HashFilter restore(FilterConfig config, SnapshotReader stored) throws IOException {
    stored.requireLayoutVersion(StandardLayout.VERSION);
    StandardLayout layout = StandardLayout.of(stored.geometry());
    return new StandardFilter(config, layout, Words.read(stored, layout.words()));
  }

  private static boolean isExplicit(FilterConfig config) {
    return config.get("bits").isPresent() || config.get("hashes").isPresent();
  }

  private static StandardLayout layout(FilterConfig config) {
    if (!isExplicit(config)) {
      return StandardSizing.SIZING.layoutFor(config.capacity(), config.fpp());
    }
    return new StandardLayout(
        config.requireLong("bits", StandardLayout.MIN_BITS, StandardLayout.MAX_BITS),
        (int) config.requireLong("hashes", 1, StandardLayout.MAX_HASHES));
  }
}
