package dev.bloomery.scalable;

import dev.bloomery.spi.Capability;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.SnapshotReader;
import java.io.IOException;
import java.util.Set;

/**
 * {@code scalable}: a chain of blocked filters that grows as keys arrive. The option {@code growth}
 * is how many times larger each stage is than the one before.
 */
public final class ScalableProvider implements FilterProvider {

  /** For {@link java.util.ServiceLoader}. */
  public ScalableProvider() {}

  @Override
  public String name() {
    return "scalable";
  }

  @Override
  public Set<String> options() {
    return Set.of("growth");
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.STORE, Capability.MERGE, Capability.GROW);
  }

  @Override
  public FilterConfig resolve(FilterConfig given) {
    return given.withDefaults().withDefault("capacity", 1024).withDefault("growth", 2);
  }

  @Override
  public Cost cost(FilterConfig config) {
    return Schedule.of(config).first().layout().cost(config.capacity());
  }

  @Override
  public HashFilter create(FilterConfig config) {
    Schedule schedule = Schedule.of(config);
    return new ScalableFilter(config, schedule, Stage.empty(schedule.first(), null));
  }

  @Override
  public HashFilter restore(FilterConfig config, SnapshotReader stored) throws IOException {
    Schedule schedule = Schedule.of(config);
    return new ScalableFilter(config, schedule, StageFormat.read(schedule, stored));
  }
}
