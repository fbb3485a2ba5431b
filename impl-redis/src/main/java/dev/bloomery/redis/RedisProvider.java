package dev.bloomery.redis;

import dev.bloomery.redis.client.RedisClient;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.standard.BlockedLayout;
import java.util.HashSet;
import java.util.Set;

/** {@code redis}: opens a filter that {@link RedisFilters} created or published. */
public final class RedisProvider implements FilterProvider {

  static final String NAME = "redis";

  /** For {@link java.util.ServiceLoader}. */
  public RedisProvider() {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Set<String> options() {
    Set<String> options = new HashSet<>(RedisClient.OPTIONS);
    options.add("name");
    return options;
  }

  /** Fills in nothing, since what a spec leaves out comes from the stored filter. */
  @Override
  public FilterConfig resolve(FilterConfig given) {
    return given;
  }

  /** Returns the cost of a new filter, or zeros for a spec with no capacity, which only opens. */
  @Override
  public Cost cost(FilterConfig config) {
    if (config.get("capacity").isEmpty()) {
      return new Cost(0, 0, 0, /* onHeap= */ false);
    }
    Cost local = BlockedLayout.sizedFor(config).cost(config.capacity());
    return new Cost(local.sizeInBits(), local.hashes(), local.expectedFpp(), /* onHeap= */ false);
  }

  @Override
  public HashFilter create(FilterConfig config) {
    return RedisFilter.open(config);
  }
}
