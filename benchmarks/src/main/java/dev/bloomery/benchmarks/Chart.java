package dev.bloomery.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws the chart in docs/benchmarks.md from that page's own tables. */
final class Chart {

  private static final Path PAGE = Path.of("docs/benchmarks.md");
  private static final Path IMAGE = Path.of("docs/images/benchmarks.svg");
  private static final List<String> SIZES = List.of("100,000", "100,000,000");
  private static final int PANEL = 420;
  private static final int LABEL = 120;
  private static final int BAR = 240;
  private static final int ROW = 22;

  private Chart() {}

  static void draw() throws IOException {
    StringBuilder shapes = new StringBuilder();
    int rows = 0;
    for (int panel = 0; panel < SIZES.size(); panel++) {
      Map<String, Double> times = mixedLookups(SIZES.get(panel));
      double slowest = times.values().stream().reduce(0.0, Math::max);
      int left = panel * PANEL + LABEL;
      shapes.append(text(left, 24, "start", "ns a lookup, " + SIZES.get(panel) + " longs"));
      int y = 40;
      for (Map.Entry<String, Double> row : times.entrySet()) {
        int width = (int) Math.round(BAR * row.getValue() / slowest);
        String colour =
            row.getKey().matches("(standard|blocked|scalable).*") ? "#1f6feb" : "#8c959f";
        shapes.append(text(left - 8, y + 13, "end", row.getKey()));
        shapes.append(
            String.format(
                Locale.ROOT,
                "<rect x='%d' y='%d' width='%d' height='16' fill='%s'/>\n",
                left,
                y,
                width,
                colour));
        shapes.append(text(left + width + 6, y + 13, "start", row.getValue().toString()));
        y += ROW;
      }
      rows = Math.max(rows, times.size());
    }
    Files.writeString(
        IMAGE,
        """
        <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %s %s' font-family='sans-serif' font-size='13'>
        <rect width='100%%' height='100%%' fill='#fff'/>
        %s</svg>
        """
            .formatted(PANEL * SIZES.size(), 50 + ROW * rows, shapes));
  }

  /** Returns the "mix" column of the first run of rows for longs at one size. */
  private static Map<String, Double> mixedLookups(String size) throws IOException {
    String marker = "| long | " + size + " | 0.01 |";
    Map<String, Double> times = new LinkedHashMap<>();
    Files.readAllLines(PAGE).stream()
        .dropWhile(line -> !line.contains(marker))
        .takeWhile(line -> line.contains(marker))
        .map(line -> line.split("\\s*\\|\\s*", -1))
        .forEach(cells -> times.put(cells[1], Double.valueOf(cells[8])));
    return times;
  }

  private static String text(int x, int y, String anchor, String words) {
    return "<text x='%s' y='%s' text-anchor='%s'>%s</text>\n".formatted(x, y, anchor, words);
  }
}
