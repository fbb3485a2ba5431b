package dev.bloomery.cli;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Writes numbers, the same in every locale. */
final class Figures {

  private static final String[] UNITS = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

  private Figures() {}

  /** Returns three digits of a rate, in a form that a spec reads back. */
  static String rate(double rate) {
    BigDecimal rounded = BigDecimal.valueOf(rate).round(new MathContext(3)).stripTrailingZeros();
    return rounded.toString().toLowerCase(Locale.ROOT);
  }

  /** Returns a count rounded up to two digits, in a form that a spec reads back. */
  static String roundedUp(long count) {
    return BigDecimal.valueOf(count).round(new MathContext(2, RoundingMode.UP)).toPlainString();
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String keys(long count) {
    return count(count) + (count == 1 ? " key" : " keys");
  }

  static String size(long bytes) {
    int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    double amount = bytes / Math.pow(1024, unit);
    return String.format(Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", amount, UNITS[unit]);
  }

  static String bitsPerKey(long bits, long keys) {
    return String.format(Locale.ROOT, "%.2f", (double) bits / keys);
  }
}
