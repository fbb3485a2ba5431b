package dev.bloomery.conformance;

/**
 * One point of the grid over which rates are measured.
 *
 * @param load how many keys each filter holds when it is probed
 */
record Cell(Keys<?> keys, int capacity, double fpp, int load, long seed) {

  /** Returns a cell of sequential keys, filled to its capacity. */
  static Cell of(int capacity, double fpp) {
    return new Cell(Keys.SEQUENTIAL, capacity, fpp, capacity, Trial.SEED);
  }

  Cell withKeys(Keys<?> other) {
    return new Cell(other, capacity, fpp, load, seed);
  }

  Cell withLoad(int other) {
    return new Cell(keys, capacity, fpp, other, seed);
  }

  Cell withSeed(long other) {
    return new Cell(keys, capacity, fpp, load, other);
  }

  /** Returns how many filters to pool. Small ones are cheap, and vary the most. */
  int filters(Effort effort) {
    int affordable = effort.pick(0, 400_000, 4_000_000) / load;
    return Math.min(Math.max(affordable, effort.pick(16, 32, 64)), effort.pick(16, 4_096, 32_768));
  }

  /** Returns how many absent keys to look up in all. Lower rates need more to show any hits. */
  int probes(Effort effort) {
    if (fpp < 1e-6) {
      return 400_000_000;
    } else if (fpp < 1e-4) {
      return effort.pick(30_000, 10_000_000, 100_000_000);
    }
    int most =
        effort.pick(30_000, keys.equals(Keys.SEQUENTIAL) ? 4_000_000 : 1_000_000, 10_000_000);
    return (int) Math.min(most, effort.pick(4_000, 40_000, 200_000) / fpp);
  }
}
