package dev.bloomery.spi;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** How settings are checked and written as text. */
final class SettingText {

  static final String RANDOM_SEED = "random";

  static final List<String> COMMON_KEYS = List.of("type", "capacity", "fpp", "hash", "seed");

  /** The common keys in their usual order, then the others by name. */
  static final Comparator<String> KEY_ORDER =
      (a, b) -> {
        // An index of -1 sorts last when it is unsigned.
        int byRank = Integer.compareUnsigned(COMMON_KEYS.indexOf(a), COMMON_KEYS.indexOf(b));
        return byRank != 0 ? byRank : a.compareTo(b);
      };

  private static final int MAX_LENGTH = 4096;
  private static final Pattern KEY = Pattern.compile("[A-Za-z][\\w.-]{0,63}");
  private static final Pattern SECRET = Pattern.compile("(?i)password|passwd|secret|token");
  private static final Pattern URL_USER = Pattern.compile("(?s)^([A-Za-z][\\w+.-]*://)?.*@");
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"\\p{javaWhitespace}]");

  private SettingText() {}

  /** Checks a setting, and returns the one spelling of its value. */
  static String canonical(String key, String value) {
    if (!COMMON_KEYS.contains(key) && !KEY.matcher(key).matches()) {
      throw new IllegalArgumentException(
          "'%s' is not a spec key: use %s or one of the type's own"
              .formatted(withoutSecrets("url", key), String.join(", ", COMMON_KEYS)));
    }
    if (value.isEmpty() || value.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "%s needs a value of 1 to %s characters, not %s"
              .formatted(key, MAX_LENGTH, value.length()));
    }
    return switch (key) {
      case "capacity" -> Long.toString(parseLong(key, value, 1, Long.MAX_VALUE));
      case "fpp" -> decimal(parseDouble(key, value, 1e-12, 0.5));
      case "seed" -> value.equals(RANDOM_SEED) ? value : Long.toString(parseSeed(value));
      case "type", "hash" -> pluginName(key, value);
      default -> value;
    };
  }

  private static String pluginName(String key, String value) {
    if (value.contains("://")) {
      throw badValue(key, value, "a plugin's name, and give an address as url=");
    }
    return value;
  }

  static boolean namesSecret(String text) {
    return SECRET.matcher(text).find();
  }

  static long parseLong(String key, String text, long min, long max) {
    try {
      long value = number(text).longValueExact();
      if (value >= min && value <= max) {
        return value;
      }
    } catch (NumberFormatException | ArithmeticException e) {
      // Reported below, like a number out of range.
    }
    throw badValue(key, text, "a whole number from " + min + " to " + max);
  }

  static double parseDouble(String key, String text, double min, double max) {
    try {
      double value = number(text).doubleValue();
      if (value >= min && value <= max) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Reported below, like a number out of range.
    }
    throw badValue(key, text, "a number from " + decimal(min) + " to " + decimal(max));
  }

  private static long parseSeed(String text) {
    String digits = text.replace("_", "");
    try {
      if (digits.startsWith("0x")) {
        return Long.parseUnsignedLong(digits.substring(2), 16);
      }
      return digits.startsWith("-") ? Long.parseLong(digits) : Long.parseUnsignedLong(digits);
    } catch (NumberFormatException e) {
      throw badValue("seed", text, "a 64-bit number, in decimal or 0x hex, or 'random'");
    }
  }

  private static BigDecimal number(String text) {
    return new BigDecimal(text.replace("_", ""));
  }

  private static String decimal(double value) {
    BigDecimal exact = BigDecimal.valueOf(value).stripTrailingZeros();
    return value >= 1 ? exact.toPlainString() : exact.toString().toLowerCase(Locale.ROOT);
  }

  private static IllegalArgumentException badValue(String key, String text, String valid) {
    String shown = namesSecret(key) ? "..." : withoutSecrets(key, text);
    return new IllegalArgumentException(key + "=" + shown + " is not valid: use " + valid);
  }

  /** Returns the settings on one line, less any secret. */
  static String line(Map<String, String> settings) {
    StringJoiner line = new StringJoiner(", ");
    settings.forEach(
        (key, value) -> {
          String shown = withoutSecrets(key, value);
          if (!namesSecret(key) && !shown.isEmpty()) {
            line.add(key + "=" + quoteIfNeeded(shown));
          }
        });
    return line.toString();
  }

  /** Drops a URL's whole user part, since some clients read a lone name there as the password. */
  private static String withoutSecrets(String key, String value) {
    if (!key.equals("url") && !key.equals("nodes") && !value.contains("://")) {
      return value;
    }
    int query = value.indexOf('?');
    boolean secretQuery = query >= 0 && namesSecret(value.substring(query));
    if (secretQuery && value.indexOf('@', query) >= 0) {
      return "..."; // Either the ? or the @ is part of a password, and there is no telling which.
    }
    return URL_USER.matcher(secretQuery ? value.substring(0, query) : value).replaceFirst("$1");
  }

  private static String quoteIfNeeded(String value) {
    return NEEDS_QUOTES.matcher(value).find() ? '"' + value.replace("\"", "\"\"") + '"' : value;
  }
}
