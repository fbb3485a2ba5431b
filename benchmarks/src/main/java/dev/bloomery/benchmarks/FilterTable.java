package dev.bloomery.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.bloomery.benchmarks.FilterBenchmark.Phase;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link FilterBenchmark} and prints a Markdown row for each subject, as it finishes. */
final class FilterTable {

  static final String HEADING =
      "| filter | keys | n | fpp | add | hit | miss | mix | remove | bits/key | rate |\n"
          + "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|";

  private static final int FORKS = Integer.getInteger("forks", 2);

  private FilterTable() {}

  /** Times a row such as "guava,blocked long 100000 0.01", with a thread count if it isn't 1. */
  static void print(String row) throws RunnerException {
    List<String> words = List.of(row.split(" "));
    String keys = words.get(1);
    int n = (int) Double.parseDouble(words.get(2));
    String fpp = words.get(3);
    String threads = words.size() > 4 ? words.get(4) : "1";
    for (String subject : words.get(0).split(",", -1)) {
      String heap = n <= 100_000 ? "1g" : keys.equals("string200") ? "8g" : "3g";
      Options options =
          new OptionsBuilder()
              .include(FilterBenchmark.class.getName())
              .param("subject", subject)
              .param("keys", keys)
              .param("n", Integer.toString(n))
              .param("fpp", fpp)
              .param("threads", threads)
              .jvmArgs("-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch")
              .forks(n <= 100_000 ? FORKS : 1)
              .warmupIterations(0)
              .measurementIterations(FilterBenchmark.schedule(n).size())
              .shouldFailOnError(true)
              .verbosity(VerboseMode.SILENT)
              .build();
      String name = threads.equals("1") ? subject : subject + ", " + threads + " threads";
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %,d | %s | %s |%n",
          name,
          keys,
          n,
          fpp,
          String.join(" | ", cells(new Runner(options).runSingle().getBenchmarkResults(), n)));
    }
  }

  /** Returns each phase's median nanoseconds a key, then the size and the rate. */
  private static List<String> cells(Iterable<BenchmarkResult> forks, int n) {
    Map<Phase, List<Double>> times = new EnumMap<>(Phase.class);
    double bits = 0;
    double rate = 0;
    for (BenchmarkResult fork : forks) {
      int index = 0;
      for (IterationResult result : fork.getIterationResults()) {
        Phase phase = FilterBenchmark.schedule(n).get(index++);
        double keysDone = count(result, "keysDone");
        if (keysDone > 0) {
          times
              .computeIfAbsent(phase, unused -> new ArrayList<>())
              .add(result.getPrimaryResult().getScore() / keysDone);
        }
        bits = count(result, "sizeInBits");
        rate = count(result, "rate");
      }
    }
    List<String> cells = new ArrayList<>();
    for (Phase phase : Phase.values()) {
      List<Double> sorted = times.getOrDefault(phase, List.of()).stream().sorted().toList();
      cells.add(
          sorted.isEmpty()
              ? ""
              : String.format(Locale.ROOT, "%.1f", sorted.get(sorted.size() / 2)));
    }
    cells.add(String.format(Locale.ROOT, "%.2f", bits / n));
    cells.add(String.format(Locale.ROOT, "%.2g", rate));
    return cells;
  }

  private static double count(IterationResult result, String name) {
    return requireNonNull(result.getSecondaryResults().get(name)).getScore();
  }
}
