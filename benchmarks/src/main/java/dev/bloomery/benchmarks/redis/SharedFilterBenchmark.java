package dev.bloomery.benchmarks.redis;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times one client of a filter in Redis. Every second lookup is a hit. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class SharedFilterBenchmark {

  private static final int BATCH = 1000;
  private static final int PRELOADED_RANGE = 100_000;

  @Param({"bloomery", "redisson"})
  public String library;

  private LocalRedis server;
  private SharedFilter filter;
  private List<String> keys;
  private int next;

  @Setup
  public void start() throws IOException {
    server = new LocalRedis();
    filter = SharedFilter.of(library, server);
    keys = IntStream.range(0, SharedFilter.CAPACITY).mapToObj(i -> "user:" + i).toList();
    filter.load(IntStream.range(0, PRELOADED_RANGE / 2).mapToObj(i -> keys.get(2 * i)).toList());
  }

  @TearDown
  public void stop() {
    filter.close();
    server.close();
  }

  private List<String> take(int count, int range) {
    next = (next + count) % range;
    return keys.subList(next, next + count);
  }

  @Benchmark
  public boolean lookup() {
    return filter.contains(take(1, PRELOADED_RANGE).get(0));
  }

  @Benchmark
  public boolean add() {
    return filter.add(take(1, keys.size()).get(0));
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public long batchLookup() {
    return filter.countHits(take(BATCH, PRELOADED_RANGE));
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void batchAdd() {
    filter.addAll(take(BATCH, keys.size()));
  }

  @Benchmark
  @OperationsPerInvocation(SharedFilter.CAPACITY)
  @Warmup(iterations = 1, time = 2)
  @Measurement(iterations = 3, time = 1)
  public void loadMillion() {
    filter.load(keys);
  }
}
