package dev.bloomery.scalable;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.standard.BlockedLayout;

/**
 * How many keys and how much of the error each stage gets.
 *
 * <p>The first stage has half of the rate, since most filters never leave it. Stage i after it has
 * a share of the other half that falls as i^-1.5. Those shares sum to 1, and fall so much more
 * slowly than the usual geometric ones that a key in stage 10 costs only 22 bits at 1%.
 */
record Schedule(long capacity, double fpp, double growth) {

  /** The sum of i^-1.5 over all i from 1, rounded up. */
  private static final double ZETA = 2.6123753487;

  static Schedule of(FilterConfig config) {
    return new Schedule(config.capacity(), config.fpp(), config.requireDouble("growth", 1.25, 16));
  }

  Shape first() {
    try {
      return shape(
          0, capacity, BlockedLayout.sizedFor(distinctKeys(capacity, budget(0)), budget(0)));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "capacity=%s with fpp=%s is too much for a first stage, which has half of the rate: %s"
              .formatted(capacity, fpp, e.getMessage()),
          e);
    }
  }

  /** Never refuses: a filter that can't keep its rate any more must still take keys. */
  Shape after(Shape last) {
    int index = last.index() + 1;
    double budget = budget(index);
    for (long keys = (long) Math.ceil(last.capacity() * growth); ; keys /= 2) {
      BlockedLayout layout = BlockedLayout.nearestTo(distinctKeys(keys, budget), budget);
      if (layout.lines() < BlockedLayout.MAX_LINES) {
        return shape(index, keys, layout);
      }
    }
  }

  Shape shape(int index, long keys, BlockedLayout layout) {
    return new Shape(index, keys, budget(index), layout);
  }

  private double budget(int index) {
    return index == 0 ? fpp / 2 : fpp / 2 / ZETA / (index * Math.sqrt(index));
  }

  /**
   * A stage counts only the adds that change it. Up to the share {@code budget} of new keys don't,
   * so its bits are those of a few more distinct keys than it has counted.
   */
  private static long distinctKeys(long counted, double budget) {
    return (long) Math.ceil(counted / (1 - budget));
  }

  /**
   * One stage's place in the schedule.
   *
   * @param capacity how many adds may change it
   * @param budget its share of the false-positive rate
   */
  record Shape(int index, long capacity, double budget, BlockedLayout layout) {

    /** Returns how many more adds may change a stage whose bits are those of this many keys. */
    long roomAt(double keys) {
      double spare = distinctKeys(capacity, budget) - keys;
      return Math.max(0, Math.min(capacity, (long) (spare * (1 - budget))));
    }
  }
}
