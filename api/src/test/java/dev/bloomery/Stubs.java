package dev.bloomery;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.HashStrategy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** The least that a plugin can be. */
public final class Stubs {

  static final FilterSpec SPEC = FilterSpec.parse("type=exact, hash=recording");

  private Stubs() {}

  /** Remembers what it hashed. */
  public static class RecordingHash implements HashStrategy {
    final List<String> inputs = new ArrayList<>();

    @Override
    public String name() {
      return "recording";
    }

    @Override
    public long hash(byte[] bytes, int offset, int length, long seed) {
      inputs.add(HexFormat.of().formatHex(bytes, offset, offset + length));
      return Arrays.hashCode(Arrays.copyOfRange(bytes, offset, offset + length)) + seed;
    }
  }

  /** Has the name of its superclass. */
  public static final class Impostor extends RecordingHash {}

  /** Can't be constructed. */
  public static final class Broken extends RecordingHash {
    public Broken() {
      throw new IllegalStateException("no native library");
    }
  }

  /** A set of hashes, with no capability. */
  public static class ExactProvider implements FilterProvider {
    long bits = 64;

    @Override
    public String name() {
      return "exact";
    }

    @Override
    public Set<String> options() {
      return Set.of("colour");
    }

    @Override
    public Cost cost(FilterConfig config) {
      return new Cost(bits, 1, 0);
    }

    @Override
    public HashFilter create(FilterConfig config) {
      return new Exact(config, new HashSet<>());
    }
  }

  private record Exact(FilterConfig config, Set<Long> hashes) implements HashFilter {
    @Override
    public boolean add(long hash) {
      return hashes.add(hash);
    }

    @Override
    public boolean mightContain(long hash) {
      return hashes.contains(hash);
    }

    @Override
    public int batchSize() {
      return 3;
    }

    @Override
    public Usage usage() {
      return new Usage(64, hashes.size(), 0, false);
    }
  }
}
