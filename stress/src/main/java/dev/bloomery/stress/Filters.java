package dev.bloomery.stress;

import dev.bloomery.FilterFactory;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;

/** The smallest filters, and hashes chosen so that every writer hits the same words. */
final class Filters {

  // In the blocked layout these differ only in the rotation of their masks.
  static final long A = 0;
  static final long B = 8L << 9 | 8L << 19;
  static final long C = 16L << 9 | 16L << 19;

  static final Maker BLOCKED = new Maker("blocked");
  static final Maker STANDARD = new Maker("standard");
  static final Maker COUNTING = new Maker("counting");
  static final Maker SCALABLE = new Maker("scalable");

  private Filters() {}

  static final class Maker {
    private final FilterProvider provider;
    private final FilterConfig config;

    Maker(String type) {
      provider = FilterFactory.installed().type(type);
      config = provider.resolve(FilterConfig.EMPTY.with("type", type).with("capacity", 1));
    }

    HashFilter make() {
      return provider.create(config);
    }
  }
}
