package dev.bloomery.benchmarks.redis;

import dev.bloomery.KeyType;
import dev.bloomery.guard.CacheGuard;
import dev.bloomery.guard.Codec;
import dev.bloomery.guard.GuardBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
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

/**
 * Times the guard's own work on a full filter of a million ids: its database answers at once. The
 * time for absent ids includes the 1% that the filter lets through.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class GuardBenchmark {

  private static final int ROWS = 990_000;
  private static final int BATCH = 500;

  @Param({"process", "redis"})
  public String home;

  private @Nullable LocalRedis server;
  private CacheGuard<Long, String> guard;
  private List<Long> hotIds;
  private long next;

  @Setup
  public void start() throws IOException, InterruptedException {
    GuardBuilder<Long, String> builder =
        CacheGuard.builder(KeyType.LONG, GuardBenchmark::row)
            .allKeys(sink -> LongStream.range(0, ROWS).forEach(sink::accept))
            .commitDeadline(Duration.ofSeconds(1));
    if (home.equals("redis")) {
      server = new LocalRedis();
      builder.inRedis(server.spec(), Codec.STRING);
    } else {
      builder.inProcess();
    }
    guard = builder.build();
    if (!guard.awaitFiltering(Duration.ofMinutes(1))) {
      throw new IllegalStateException("the guard isn't filtering");
    }
    hotIds = LongStream.range(0, BATCH).boxed().toList();
  }

  private static Optional<String> row(long id) {
    return id < ROWS ? Optional.of("user" + id) : Optional.empty();
  }

  @TearDown
  public void stop() {
    guard.close();
    if (server != null) {
      server.close();
    }
  }

  @Benchmark
  public Optional<String> getAbsent() {
    return guard.get(ROWS + next++);
  }

  @Benchmark
  public Optional<String> getCached() {
    return guard.get(next++ % BATCH);
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public Map<Long, String> getAllAbsent() {
    next += BATCH;
    return guard.getAll(LongStream.range(ROWS + next, ROWS + next + BATCH).boxed().toList());
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public Map<Long, String> getAllCached() {
    return guard.getAll(hotIds);
  }

  @Benchmark
  public long write() {
    return guard.write(
        keys -> {
          keys.register(next++ % ROWS);
          return next;
        });
  }
}
