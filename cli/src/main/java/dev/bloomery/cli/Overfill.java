package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.FilterStats;
import dev.bloomery.spi.Capability;
import picocli.CommandLine.Option;

/** Keeps a command from saving a filter that would miss its target rate. */
final class Overfill {

  @Option(
      names = "--allow-overfill",
      order = 60,
      description = "Save a filter even if it is too full to keep its rate.")
  boolean allowed;

  /** False for a filter in Redis, which can't hold that type. */
  boolean scalableWouldDo = true;

  /**
   * Refuses a change that leaves a filter over its target, and worse than it was.
   *
   * @param mostKeys a bound on the keys that it holds, since full bits tell too few
   */
  void check(FilterFactory factory, BloomFilter<?> filter, double rateBefore, long mostKeys) {
    if (allowed) {
      return;
    }
    FilterStats stats = filter.stats();
    if (stats.overCapacity() && stats.expectedFpp() > rateBefore) {
      FilterSpec spec = filter.spec();
      boolean grows = factory.type(spec.type()).capabilities().contains(Capability.GROW);
      throw new IllegalArgumentException(
          ("nothing was saved: the %s filter would be over its capacity of %s, with a rate of %s%s."
                  + " Build it with %s, or pass --allow-overfill")
              .formatted(
                  spec.type(),
                  spec.capacity(),
                  Figures.rate(stats.expectedFpp()),
                  spec.get("fpp").map(fpp -> " against a target of " + fpp).orElse(""),
                  // Growing fails only where a 64-bit hash can't give the rate for so many keys.
                  grows ? "a higher fpp" : moreRoom(spec, mostKeys)));
    }
  }

  private String moreRoom(FilterSpec spec, long keys) {
    String capacity =
        "capacity=" + Figures.roundedUp(Math.max(keys, spec.capacity() + 1)) + " or more";
    // Given bits, a larger capacity would only make the same rate count as on target.
    return spec.get("bits").isPresent()
        ? capacity + " in place of bits and hashes"
        : capacity + (scalableWouldDo ? ", or with type=scalable" : "");
  }
}
