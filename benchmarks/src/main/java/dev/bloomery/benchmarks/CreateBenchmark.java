package dev.bloomery.benchmarks;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times creating a filter for 1,000 keys. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class CreateBenchmark {

  @Param({"standard", "blocked", "counting", "scalable"})
  public String type;

  private FilterSpec spec;

  @Setup
  public void parse() {
    spec = FilterSpec.of(type).withCapacity(1000);
  }

  @Benchmark
  public BloomFilter<String> create() {
    return BloomFilters.create(spec, KeyType.STRING);
  }
}
