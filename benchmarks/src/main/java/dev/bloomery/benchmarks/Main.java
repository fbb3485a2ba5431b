package dev.bloomery.benchmarks;

import dev.bloomery.benchmarks.redis.RedisTables;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Prints the benchmark tables, as Markdown. */
public final class Main {

  private static final String PEERS = "guava,commons,datasketches,spark,parquet";
  private static final String OURS = "standard,blocked,blocked+batch,scalable,scalable+batch";

  private static final Map<String, List<String>> SUITES = new LinkedHashMap<>();

  static {
    SUITES.put(
        "small",
        List.of(
            PEERS + ",fastfilter," + OURS + " long 1e5 0.01",
            PEERS + "," + OURS + " string 1e5 0.01"));
    SUITES.put("large", List.of(PEERS + ",fastfilter," + OURS + " long 1e8 0.01"));
    SUITES.put(
        "counting",
        List.of(
            "fastfilter-counting,counting,counting+batch long 1e5 0.01",
            "fastfilter-counting,counting,counting+batch long 1e7 0.01"));
    SUITES.put(
        "growth",
        List.of(
            "guava,scalable+grown100,scalable+grown1000,scalable+grown1000+batch long 1e6 0.01",
            "guava,scalable+grown100,scalable+grown100+batch long 1e7 0.01",
            "guava,scalable+grown1000,scalable+grown1000+batch long 1e8 0.01"));
    SUITES.put(
        "keys",
        List.of(
            "guava,parquet,blocked,blocked+batch uuid 1e5 0.01",
            "guava,parquet,blocked,blocked+batch bytes 1e5 0.01",
            "guava,parquet,blocked string200 1e5 0.01",
            "guava,parquet,blocked unicode 1e5 0.01",
            "blocked+murmur3,blocked+murmur3+batch long 1e5 0.01",
            "blocked+murmur3 string 1e5 0.01"));
    SUITES.put(
        "sizes",
        List.of(
            "guava,fastfilter,blocked,blocked+batch long 1e3 0.01",
            "blocked+batch16,blocked+batch256,standard+batch long 1e5 0.01",
            "fastfilter,blocked,blocked+batch16,blocked+batch,standard+batch long 1e7 0.01",
            "standard+batch long 1e8 0.01",
            "parquet,blocked,blocked+batch string 1e7 0.01"));
    SUITES.put(
        "rates",
        List.of(
            "guava,parquet,standard,blocked,blocked+batch long 1e5 1e-4",
            "guava,parquet,standard,blocked,blocked+batch long 1e5 1e-6"));
    SUITES.put(
        "threads",
        List.of(
            "blocked,blocked+batch,scalable long 1e8 0.01",
            "blocked,blocked+batch,scalable long 1e8 0.01 2"));
    SUITES.put(
        "crowded",
        List.of(
            "blocked,blocked+crowded,blocked+batch,blocked+batch+crowded long 1e5 0.01",
            "scalable,scalable+crowded long 1e5 0.01",
            "blocked,blocked+crowded string 1e5 0.01"));
  }

  private Main() {}

  /** Runs each argument: a suite's name, or a row as {@link FilterTable#print} takes it. */
  public static void main(String[] args) throws IOException, RunnerException {
    System.out.printf(
        "%s %s, %s cores. Times are nanoseconds a key, unless they say otherwise.%n",
        System.getProperty("java.vm.name"),
        Runtime.version(),
        Runtime.getRuntime().availableProcessors());
    for (String arg : args.length == 0 ? new String[] {"small"} : args) {
      switch (arg) {
        case "create" -> printScores(CreateBenchmark.class);
        case "lifecycle" -> printScores(LifecycleBenchmark.class);
        case "redis" -> RedisTables.printFilter();
        case "guard" -> RedisTables.printGuard();
        case "chart" -> Chart.draw();
        default -> printFilters(arg);
      }
    }
  }

  private static void printFilters(String suiteOrRow) throws RunnerException {
    if (!SUITES.containsKey(suiteOrRow) && !suiteOrRow.contains(" ")) {
      System.out.printf(
          "Give any of %s, create, lifecycle, redis, guard and chart,%n"
              + "or a row such as 'guava,blocked+batch long 1e6 0.01'.%n",
          String.join(", ", SUITES.keySet()));
      System.exit(suiteOrRow.equals("help") ? 0 : 2);
    }
    System.out.printf("%n%s%n", FilterTable.HEADING);
    for (String row : SUITES.getOrDefault(suiteOrRow, List.of(suiteOrRow))) {
      FilterTable.print(row);
    }
  }

  private static void printScores(Class<?> benchmark) throws RunnerException {
    Options options =
        new OptionsBuilder()
            .include(benchmark.getName())
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    System.out.printf("%n| operation | type | median |%n|---|---|--:|%n");
    for (RunResult result : new Runner(options).run()) {
      String type = result.getParams().getParam("type");
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %.1f %s |%n",
          result.getPrimaryResult().getLabel(),
          type == null ? "" : type,
          result.getPrimaryResult().getStatistics().getPercentile(50),
          result.getPrimaryResult().getScoreUnit());
    }
  }
}
