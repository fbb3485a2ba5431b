package dev.bloomery.conformance;

import dev.bloomery.FilterSpec;
import java.util.Locale;

/** The false positives that one cell's filters gave, and how many chance allows. */
record Measurement(
    Rule rule, FilterSpec spec, Cell cell, int filters, long probes, long hits, long allowed) {

  boolean passed() {
    return hits <= allowed;
  }

  double timesTarget() {
    return hits / (probes * cell.fpp());
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%,d false positives in %,d lookups, %,.2f times the target; allowed: %,d"
            + " (%,d filters of %,d %s keys; %s)",
        hits,
        probes,
        timesTarget(),
        allowed,
        filters,
        cell.load(),
        cell.keys().shape(),
        spec);
  }
}
