package dev.bloomery.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;

/** A type that needs an option and clean-up passes through the hooks, at the remote effort. */
class RemoteHooksTest extends Kit.Suite {

  private final Set<String> onServer = new HashSet<>();
  private int made;

  RemoteHooksTest() {
    super(new NeedsName());
  }

  @Override
  protected <T> BloomFilter<T> newFilter(FilterSpec spec, KeyType<T> keyType) {
    String name = "filter-" + made++;
    BloomFilter<T> filter = super.newFilter(spec.with("name", name), keyType);
    onServer.add(name);
    return filter;
  }

  @Override
  protected void discard(BloomFilter<?> filter) {
    onServer.remove(filter.spec().get("name").orElseThrow());
  }

  @Override
  protected boolean isRemote() {
    return true;
  }

  @AfterAll
  void everyFilterWasDiscarded() {
    assertThat(made).isPositive();
    assertThat(onServer).isEmpty();
  }

  private static final class NeedsName extends SlicedProvider {
    @Override
    public String name() {
      return "sliced-remote";
    }

    @Override
    public Set<String> options() {
      return Set.of("name");
    }

    @Override
    public HashFilter create(FilterConfig config) {
      config.require("name");
      return super.create(config);
    }
  }
}
