package dev.bloomery.benchmarks;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.FilterStats;
import dev.bloomery.LongBloomFilter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times whole-filter operations on 1 GB, beside plain copies of as many bytes. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@Fork(
    value = 1,
    jvmArgs = {"-Xms5g", "-Xmx5g", "-XX:+AlwaysPreTouch"})
public class LifecycleBenchmark {

  private static final int BYTES = 1_000_000_000;
  private static final int COPY_BUFFER = 1 << 20;

  /** Two filters of 1 GB, and a file. */
  @State(Scope.Benchmark)
  public static class Filters {
    @Param({"standard", "blocked", "counting", "scalable"})
    public String type;

    LongBloomFilter filter;
    LongBloomFilter other;
    Path file;

    @Setup
    public void create() throws IOException {
      FilterSpec sample = FilterSpec.of(type).withCapacity(1_000_000);
      FilterSpec spec =
          sample.withCapacity(1_000_000L * BYTES / BloomFilters.plan(sample).sizeInBytes());
      filter = BloomFilters.createForLongs(spec);
      other = BloomFilters.createForLongs(spec);
      filter.addAll(new SplittableRandom(1).longs(10_000_000).toArray());
      other.addAll(new SplittableRandom(2).longs(10_000_000).toArray());
      file = Files.createTempFile("bloomery", ".bloom");
      filter.save(file);
    }

    @Setup(Level.Iteration)
    public void collect() {
      System.gc();
    }

    @TearDown
    public void delete() throws IOException {
      Files.delete(file);
    }
  }

  /** Two arrays of 1 GB, and a file. */
  @State(Scope.Benchmark)
  public static class Plain {
    final byte[] bytes = new byte[BYTES];
    final byte[] other = new byte[BYTES];
    Path file;

    @Setup
    public void create() throws IOException {
      new SplittableRandom(1).nextBytes(bytes);
      file = Files.createTempFile("bloomery", ".bytes");
      write();
    }

    @Setup(Level.Iteration)
    public void collect() {
      System.gc();
    }

    @TearDown
    public void delete() throws IOException {
      Files.delete(file);
    }

    void write() throws IOException {
      try (FileChannel out = FileChannel.open(file, CREATE, WRITE, TRUNCATE_EXISTING)) {
        for (int done = 0; done < BYTES; ) {
          done += out.write(ByteBuffer.wrap(bytes, done, Math.min(COPY_BUFFER, BYTES - done)));
        }
        out.force(true);
      }
    }
  }

  @Benchmark
  public void save(Filters state) throws IOException {
    state.filter.save(state.file);
  }

  @Benchmark
  public void savePlain(Plain state) throws IOException {
    state.write();
  }

  @Benchmark
  public LongBloomFilter load(Filters state) throws IOException {
    return BloomFilters.loadForLongs(state.file);
  }

  @Benchmark
  public byte[] loadPlain(Plain state) throws IOException {
    byte[] bytes = new byte[BYTES];
    try (FileChannel in = FileChannel.open(state.file)) {
      for (int done = 0; done < BYTES; ) {
        done += in.read(ByteBuffer.wrap(bytes, done, Math.min(COPY_BUFFER, BYTES - done)));
      }
    }
    return bytes;
  }

  @Benchmark
  public void merge(Filters state) {
    state.filter.merge(state.other);
  }

  @Benchmark
  public void mergePlain(Plain state) {
    System.arraycopy(state.bytes, 0, state.other, 0, BYTES);
  }

  @Benchmark
  public FilterStats stats(Filters state) {
    return state.filter.stats();
  }
}
