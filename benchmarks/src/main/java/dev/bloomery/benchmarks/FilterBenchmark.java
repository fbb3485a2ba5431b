package dev.bloomery.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Times one filter's adds and lookups. Filling a filter with 100 million keys takes some peers a
 * minute, so one fork does it once and successive iterations time each {@link Phase} on it.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class FilterBenchmark {

  /** An iteration repeats its work until it has done this many keys. */
  private static final int KEYS_PER_ITERATION = 3_000_000;

  private static final int ROUNDS = 5;

  /** What an iteration times. */
  enum Phase {
    /** Making a filter and filling it to its capacity. */
    ADD,
    HIT,
    MISS,
    /** Hits and misses, half each, in random order. */
    MIX,
    REMOVE
  }

  @Param("blocked")
  public String subject;

  @Param("long")
  public String keys;

  @Param("100000")
  public int n;

  @Param("0.01")
  public double fpp;

  @Param("1")
  public int threads;

  private Subject filter;
  private Workload work;
  private int iteration;
  private Phase phase;
  private long sizeInBits;
  private double rate;

  /** What an iteration reports beside its time. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Counts {
    public long keysDone;

    public long sizeInBits;
    public double rate;
  }

  /** Returns the phase of each iteration. A large filter is filled only once. */
  static List<Phase> schedule(int n) {
    List<Phase> phases = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      phases.addAll(List.of(Phase.values()));
    }
    if (n >= 10_000_000) {
      phases.subList(1, phases.size() - 1).removeAll(List.of(Phase.ADD, Phase.REMOVE));
    }
    return phases;
  }

  /** Makes the keys, and warms every phase up on a filter of at most a million keys. */
  @Setup(Level.Trial)
  public void warmUp() {
    KeyKind kind = KeyKind.named(keys);
    filter = Peers.orBloomery(subject, kind, fpp);
    work = new Workload(kind, Math.min(n, 1_000_000));
    for (long end = System.nanoTime() + 1_000_000_000; System.nanoTime() < end; ) {
      for (Phase each : Phase.values()) {
        phase = each;
        run(new Counts(), 1);
      }
    }
    work = new Workload(kind, n);
    System.gc();
  }

  /** Moves to the next phase, and measures the size and the rate outside the timed part. */
  @Setup(Level.Iteration)
  public void nextPhase() {
    phase = schedule(n).get(iteration++);
    if (phase == Phase.REMOVE && sizeInBits == 0) {
      sizeInBits = filter.sizeInBits();
      rate = measureRate();
    }
  }

  /** Looks up fresh keys until 40,000 have passed, or 100 million have been tried. */
  private double measureRate() {
    SplittableRandom random = new SplittableRandom(-1);
    long tried = 0;
    long passed = 0;
    for (; passed < 40_000 && tried < 100_000_000; tried += 100_000) {
      Keys fresh = new Keys(KeyKind.named(keys), random.longs(100_000).toArray());
      passed += Arrays.stream(fresh.longs).filter(filter::contains).count();
      passed += Arrays.stream(fresh.objects).filter(filter::contains).count();
    }
    return (double) passed / tried;
  }

  @Benchmark
  public void iteration(Counts counts) {
    counts.keysDone = 0;

    counts.sizeInBits = sizeInBits;
    counts.rate = rate;
    run(counts, KEYS_PER_ITERATION);
  }

  private void run(Counts counts, int atLeast) {
    if (phase == Phase.REMOVE) {
      if (filter.removes()) {
        split(work.members, filter::removeAll);
        counts.keysDone = work.members.size();
      }
      return;
    }
    Keys used = work.keysFor(phase);
    while (counts.keysDone < atLeast) {
      if (phase == Phase.ADD) {
        filter.reset(used);
        split(used, filter::addAll);
      } else {
        split(used, this::lookUp);
      }
      counts.keysDone += used.size();
    }
  }

  private void lookUp(Keys used, int from, int to) {
    if (filter.lookUpAll(used, from, to) != (phase == Phase.HIT)) {
      throw new IllegalStateException(subject + " gave wrong answers in phase " + phase);
    }
  }

  /** Gives each thread an equal range of the keys. */
  private void split(Keys used, RangeAction action) {
    if (threads == 1) {
      action.run(used, 0, used.size());
      return;
    }
    int share = used.size() / threads;
    IntStream.range(0, threads)
        .parallel()
        .forEach(t -> action.run(used, share * t, share * (t + 1)));
  }

  @FunctionalInterface
  private interface RangeAction {
    void run(Keys keys, int from, int to);
  }

  /** A filter's members and its queries. There are too many for a branch predictor to learn. */
  private static final class Workload {
    final Keys members;
    private final Keys hits;
    private final Keys misses;
    private final Keys mix;

    Workload(KeyKind kind, int n) {
      SplittableRandom random = new SplittableRandom(n);
      long[] ids = random.longs(n).toArray();
      int queries = n <= 100_000 ? 100_000 : KEYS_PER_ITERATION;
      members = new Keys(kind, ids);
      hits = new Keys(kind, random.ints(queries, 0, n).mapToLong(i -> ids[i]).toArray());
      misses = new Keys(kind, random.longs(queries).toArray());
      mix =
          new Keys(
              kind,
              random.longs(queries).map(id -> id < 0 ? ids[Math.floorMod(id, n)] : id).toArray());
    }

    Keys keysFor(Phase phase) {
      return switch (phase) {
        case ADD, REMOVE -> members;
        case HIT -> hits;
        case MISS -> misses;
        case MIX -> mix;
      };
    }
  }
}
