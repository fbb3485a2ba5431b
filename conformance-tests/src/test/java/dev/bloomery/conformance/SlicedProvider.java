package dev.bloomery.conformance;

import dev.bloomery.conformance.Sliced.Parts;
import dev.bloomery.spi.Capability;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.SnapshotReader;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A sound provider for faulty ones to extend. It sizes for a mean of just the target. */
class SlicedProvider implements FilterProvider {

  private final Function<Parts, HashFilter> filter;
  private final Set<Capability> capabilities;

  SlicedProvider() {
    this(Sliced::new);
  }

  SlicedProvider(Function<Parts, HashFilter> filter) {
    this(filter, Capability.STORE, Capability.MERGE);
  }

  SlicedProvider(Function<Parts, HashFilter> filter, Capability... capabilities) {
    this.filter = filter;
    this.capabilities = Set.of(capabilities);
  }

  /** Returns a provider whose filters have this many times their target rate, or a hair less. */
  static SlicedProvider atTimesTarget(double times, Function<Parts, HashFilter> filter) {
    return new SlicedProvider(filter) {
      @Override
      double rate(FilterConfig config) {
        return times * config.fpp();
      }
    };
  }

  double rate(FilterConfig config) {
    return config.fpp();
  }

  long keys(FilterConfig config) {
    if (config.capacity() * 0x1p-64 >= config.fpp()) {
      throw new IllegalArgumentException("capacity=" + config.capacity() + " is impossible");
    }
    return config.capacity();
  }

  @Override
  public String name() {
    return "sliced";
  }

  @Override
  public Set<Capability> capabilities() {
    return capabilities;
  }

  @Override
  public Cost cost(FilterConfig config) {
    int slices = (int) Math.ceil(-Math.log(rate(config)) / Math.log(2));
    double fill = Math.pow(rate(config), 1.0 / slices);
    long sliceBits = (long) Math.ceil(-1 / Math.expm1(Math.log1p(-fill) / keys(config)));
    return new Cost(slices * sliceBits, slices, config.fpp());
  }

  @Override
  public HashFilter create(FilterConfig config) {
    Cost cost = cost(config);
    LongBuffer words = LongBuffer.allocate(wordsFor(cost.sizeInBits()));
    return filter.apply(new Parts(config, cost.hashes(), cost.sizeInBits() / cost.hashes(), words));
  }

  @Override
  public HashFilter restore(FilterConfig config, SnapshotReader stored) throws IOException {
    checkVersion(stored);
    List<Long> geometry = stored.geometry();
    checkGeometry(geometry);
    long[] words = read(stored, wordsFor(Math.multiplyExact(geometry.get(0), geometry.get(1))));
    return filter.apply(
        new Parts(config, geometry.get(0).intValue(), geometry.get(1), LongBuffer.wrap(words)));
  }

  void checkVersion(SnapshotReader stored) throws IOException {
    stored.requireLayoutVersion(1);
  }

  void checkGeometry(List<Long> geometry) throws IOException {
    if (geometry.size() != 2 || geometry.get(0) < 1 || geometry.get(1) < 1) {
      throw new IOException("bad geometry " + geometry);
    }
  }

  long[] read(SnapshotReader stored, int words) throws IOException {
    return stored.read(0, words);
  }

  private static int wordsFor(long bits) {
    return Math.toIntExact(bits / Long.SIZE + 1);
  }
}
