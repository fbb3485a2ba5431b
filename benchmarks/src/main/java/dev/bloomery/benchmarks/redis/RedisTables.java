package dev.bloomery.benchmarks.redis;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Prints the tables of the benchmarks that need {@code redis-server} on the path. */
public final class RedisTables {

  private RedisTables() {}

  /** Prints the shared filter beside Redisson's. */
  public static void printFilter() throws RunnerException {
    System.out.printf("%n| operation | Bloomery | Redisson | ratio |%n|---|--:|--:|--:|%n");
    medians(SharedFilterBenchmark.class, "library")
        .forEach(
            (operation, times) -> {
              double ours = times.getOrDefault("bloomery", Double.NaN);
              double theirs = times.getOrDefault("redisson", Double.NaN);
              System.out.printf(
                  Locale.ROOT,
                  "| %s | %,.0f | %,.0f | %.1f |%n",
                  operation,
                  ours,
                  theirs,
                  theirs / ours);
            });
  }

  /** Prints the guard's times. */
  public static void printGuard() throws RunnerException {
    System.out.printf("%n| operation | in process | in Redis |%n|---|--:|--:|%n");
    medians(GuardBenchmark.class, "home")
        .forEach(
            (operation, times) ->
                System.out.printf(
                    Locale.ROOT,
                    "| %s | %,.0f | %,.0f |%n",
                    operation,
                    times.get("process"),
                    times.get("redis")));
  }

  private static Map<String, Map<String, Double>> medians(Class<?> benchmark, String parameter)
      throws RunnerException {
    Runner runner =
        new Runner(
            new OptionsBuilder()
                .include(benchmark.getName())
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build());
    Map<String, Map<String, Double>> medians = new LinkedHashMap<>();
    for (RunResult result : runner.run()) {
      medians
          .computeIfAbsent(result.getPrimaryResult().getLabel(), unused -> new LinkedHashMap<>())
          .put(
              result.getParams().getParam(parameter),
              result.getPrimaryResult().getStatistics().getPercentile(50));
    }
    return medians;
  }
}
