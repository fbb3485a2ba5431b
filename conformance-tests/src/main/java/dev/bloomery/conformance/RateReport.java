package dev.bloomery.conformance;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Every rate that a run measured, as a table of tab-separated values. */
final class RateReport {

  private static final String HEADER =
      "rule\thash\tseed\tshape\tcapacity\tload\ttarget\tfilters\tprobes\thits\tallowed\tratio\tverdict";

  private final Queue<Measurement> measurements = new ConcurrentLinkedQueue<>();

  void add(Measurement measurement) {
    measurements.add(measurement);
  }

  /** Writes a type's report, unless no rate was measured. */
  void write(String type) throws IOException {
    if (measurements.isEmpty()) {
      return;
    }
    List<String> lines = new ArrayList<>(List.of(HEADER));
    measurements.stream()
        .sorted(Comparator.comparing(Measurement::rule))
        .forEach(measurement -> lines.add(row(measurement)));
    Path folder = Path.of(System.getProperty("bloomery.conformance.reports", "target/conformance"));
    Files.createDirectories(folder);
    Files.write(folder.resolve(URLEncoder.encode(type, StandardCharsets.UTF_8) + ".tsv"), lines);
  }

  private static String row(Measurement measured) {
    Cell cell = measured.cell();
    return String.format(
        Locale.ROOT,
        "%s\t%s\t%d\t%s\t%d\t%d\t%s\t%d\t%d\t%d\t%d\t%.3f\t%s",
        measured.rule(),
        measured.spec().hash(),
        cell.seed(),
        cell.keys().shape(),
        cell.capacity(),
        cell.load(),
        cell.fpp(),
        measured.filters(),
        measured.probes(),
        measured.hits(),
        measured.allowed(),
        measured.timesTarget(),
        measured.passed() ? "pass" : "FAIL");
  }
}
