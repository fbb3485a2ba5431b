package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterStats;
import dev.bloomery.spi.Capability;
import picocli.CommandLine.Option;

/** Keeps a command from saving a fixed-size filter that would miss its target rate. */
final class Overfill {

  @Option(
      names = "--allow-overfill",
      order = 60,
      description = "Save a fixed-size filter even if it is too full to keep its rate.")
  boolean allowed;

  /**
   * Refuses a change that leaves a filter over its target, and worse than it was.
   *
   * @param mostKeys a bound on the keys that it holds, since full bits tell too few
   */
  void check(FilterFactory factory, BloomFilter<?> filter, double rateBefore, long mostKeys) {
    if (allowed || factory.type(filter.spec().type()).capabilities().contains(Capability.GROW)) {
      return;
    }
    FilterStats stats = filter.stats();
    if (stats.overCapacity() && stats.expectedFpp() > rateBefore) {
      throw new IllegalArgumentException(
          ("nothing was saved: the %s filter would be over its capacity of %s, with a rate of %s%s."
                  + " Build it with capacity=%s or more, or with type=scalable, or pass"
                  + " --allow-overfill")
              .formatted(
                  filter.spec().type(),
                  filter.spec().capacity(),
                  Figures.rate(stats.expectedFpp()),
                  filter.spec().get("fpp").map(fpp -> " against a target of " + fpp).orElse(""),
                  Figures.roundedUp(Math.max(mostKeys, filter.spec().capacity() + 1))));
    }
  }
}
