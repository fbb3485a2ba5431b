package dev.bloomery.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;

/**
 * Draws the kit's reports as an SVG. It needs only the JDK, so it runs from its source:
 *
 * <pre>java RatePlot.java OUT.svg REPORT.tsv...</pre>
 */
public final class RatePlot {

  private static final List<String> TARGETS = List.of("1e-2", "1e-4", "1e-6");
  private static final List<String> COLOURS =
      List.of("#0072b2", "#009e73", "#cc79a7", "#e69f00", "#c22", "#56b4e9", "#555");
  private static final List<String> CAPACITIES = List.of("1", "10", "100", "1k", "10k", "100k");

  private static final int WIDTH = 900;
  private static final int PANEL_WIDTH = 220;
  private static final int TOP = 84;
  private static final int BOTTOM = 340;

  /** The power of ten at the foot of each panel. Lower ratios, 0 among them, are drawn there. */
  private static final int FLOOR = -2;

  private final StringBuilder svg = new StringBuilder();

  private RatePlot() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length < 2 || arguments.length > 1 + COLOURS.size()) {
      throw new IllegalArgumentException("give OUT.svg and 1 to " + COLOURS.size() + " reports");
    }
    List<Series> all = new ArrayList<>();
    for (int i = 1; i < arguments.length; i++) {
      all.add(Series.read(Path.of(arguments[i]), COLOURS.get(i - 1)));
    }
    Files.writeString(Path.of(arguments[0]), new RatePlot().draw(all));
  }

  private String draw(List<Series> all) {
    tag("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d 410'", WIDTH);
    tag(" font-family='sans-serif' font-size='12'>");
    tag("<rect width='100%%' height='100%%' fill='white'/>");
    tag(
        "<text x='20' y='24' font-size='15'>Measured false-positive rate, in times the target</text>");
    for (int i = 0; i < all.size(); i++) {
      Series series = all.get(i);
      tag("<circle cx='%d' cy='44' r='4' fill='%s'/>", 25 + 100 * i, series.colour());
      tag("<text x='%d' y='48'>%s</text>", 34 + 100 * i, series.name());
    }
    for (int i = 0; i < TARGETS.size(); i++) {
      panel(all, TARGETS.get(i), 66 + i * (PANEL_WIDTH + 72));
    }
    tag(
        "<text x='20' y='398' fill='#555'>The dashed line is the target. Hollow points are at 0.01");
    tag(" times the target or less.</text></svg>");
    return svg.toString();
  }

  private void panel(List<Series> all, String target, int left) {
    double highest =
        all.stream().flatMap(s -> s.at(target).stream()).mapToDouble(Point::ratio).max().orElse(1);
    int ceiling = Math.max(1, (int) Math.ceil(Math.log10(highest)));
    DoubleUnaryOperator x = power -> left + power * PANEL_WIDTH / (CAPACITIES.size() - 1);
    DoubleUnaryOperator y = power -> BOTTOM - (power - FLOOR) * (BOTTOM - TOP) / (ceiling - FLOOR);

    centred(left + PANEL_WIDTH / 2.0, TOP - 10, "fpp = " + target);
    centred(left + PANEL_WIDTH / 2.0, BOTTOM + 36, "capacity");
    for (int power = 0; power < CAPACITIES.size(); power++) {
      centred(x.applyAsDouble(power), BOTTOM + 19, CAPACITIES.get(power));
    }
    for (int power = FLOOR; power <= ceiling; power++) {
      double height = y.applyAsDouble(power);
      String stroke = power == 0 ? "stroke='black' stroke-dasharray='5 3'" : "stroke='#ddd'";
      tag("<path d='M%d %.1fh%d' %s/>", left, height, PANEL_WIDTH, stroke);
      String label =
          "<text x='%d' y='%.1f' text-anchor='end'>%,." + Math.max(0, -power) + "f</text>";
      tag(label, left - 8, height + 4, Math.pow(10, power));
    }
    all.forEach(series -> line(series.at(target), series.colour(), x, y));
  }

  private void line(
      List<Point> points, String colour, DoubleUnaryOperator x, DoubleUnaryOperator y) {
    StringBuilder path = new StringBuilder();
    List<String> dots = new ArrayList<>();
    for (Point point : points) {
      double power = Math.max(FLOOR, Math.log10(point.ratio()));
      double cx = x.applyAsDouble(Math.log10(point.capacity()));
      double cy = y.applyAsDouble(power);
      path.append(format("%.1f,%.1f ", cx, cy));
      String fill = power == FLOOR ? "white" : colour;
      dots.add(format("<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>", cx, cy, fill));
    }
    tag("<g stroke='%s' stroke-width='1.5'><polyline points='%s' fill='none'/>", colour, path);
    tag("%s</g>", String.join("", dots));
  }

  private void centred(double x, int y, String text) {
    tag("<text x='%.1f' y='%d' text-anchor='middle'>%s</text>", x, y, text);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  private void tag(String template, Object... values) {
    svg.append(format(template, values)).append('\n');
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }

  private record Point(double target, double capacity, double ratio) {}

  private record Series(String name, String colour, List<Point> points) {

    /** Takes the cells of sequential keys at capacity, with the default hash. */
    static Series read(Path report, String colour) throws IOException {
      List<List<String>> rows =
          Files.readAllLines(report).stream().map(line -> List.of(line.split("\t"))).toList();
      List<String> header = rows.get(0);
      List<Point> points = new ArrayList<>();
      for (List<String> row : rows) {
        if (row.get(header.indexOf("rule")).matches("F09|F10")
            && row.get(header.indexOf("hash")).equals("xxh3")) {
          points.add(
              new Point(
                  Double.parseDouble(row.get(header.indexOf("target"))),
                  Double.parseDouble(row.get(header.indexOf("capacity"))),
                  Double.parseDouble(row.get(header.indexOf("ratio")))));
        }
      }
      String name = report.getFileName().toString().replace(".tsv", "");
      return new Series(name.replace("&", "&amp;").replace("<", "&lt;"), colour, points);
    }

    List<Point> at(String target) {
      return points.stream()
          .filter(point -> point.target() == Double.parseDouble(target) && point.capacity() <= 1e5)
          .sorted(Comparator.comparingDouble(Point::capacity))
          .toList();
    }
  }
}
