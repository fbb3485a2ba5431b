package dev.bloomery.spi;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the one-line form of a spec. */
final class SpecParser {

  private static final Pattern ENTRY =
      Pattern.compile(
          "\\s*+(?:(?<key>[\\w.-]++)\\s*+=\\s*+"
              + "(?:\"(?<quoted>(?:[^\"]++|\"\")*+)\"\\s*+|(?<bare>(?!\")[^,]*+)))?+(?:,|\\z)");

  /** A URL with a comma in its password. Read as two settings, it would leak into messages. */
  private static final Pattern CUT_URL =
      Pattern.compile("://[^,@]*:(?!\\d++(?:/\\d*+)?\\s*+,)[^,@]*+,[^@]*+@");

  private static final Pattern MISSING_COMMA = Pattern.compile("[\\s;][A-Za-z][\\w.-]*+\\s*+=");

  private SpecParser() {}

  static FilterConfig parse(String text) {
    FilterConfig config = FilterConfig.EMPTY;
    Matcher entry = ENTRY.matcher(text);
    for (int start = 0; start < text.length(); start = entry.end()) {
      if (!entry.region(start, text.length()).lookingAt()) {
        throw malformed(text, start);
      }
      String key = entry.group("key");
      if (key == null) {
        continue;
      }

      String quoted = entry.group("quoted");
      if (quoted == null && isCutUrl(text, entry.start("bare"), entry.end("bare"))) {
        throw new IllegalArgumentException(
            "a comma ends the value of %s before its @: put the value in double quotes"
                .formatted(key));
      }
      String value = quoted != null ? quoted.replace("\"\"", "\"") : entry.group("bare").strip();
      if (quoted == null && MISSING_COMMA.matcher(value).find()) {
        throw new IllegalArgumentException(
            "the value of %s runs into another setting: put a comma between settings"
                .formatted(key));
      }
      if (config.get(key).isPresent()) {
        String values = " (" + config.require(key) + " and " + value + ")";
        throw new IllegalArgumentException(
            "the spec gives "
                + key
                + " twice"
                + (mayHoldSecret(text) ? "" : values)
                + ": keep one");
      }
      config = config.with(key, value);
    }
    return config;
  }

  private static boolean mayHoldSecret(String text) {
    return text.contains("@") || SettingText.namesSecret(text);
  }

  private static boolean isCutUrl(String text, int valueStart, int valueEnd) {
    Matcher url = CUT_URL.matcher(text);
    return url.find(valueStart) && url.start() < valueEnd;
  }

  private static IllegalArgumentException malformed(String text, int start) {
    int comma = text.indexOf(',', start);
    String shown =
        mayHoldSecret(text)
            ? "the text at character " + (start + 1)
            : "'" + text.substring(start, comma < 0 ? text.length() : comma).strip() + "'";
    return new IllegalArgumentException(
        shown
            + " is not a key=value pair: write a spec like 'type=blocked, capacity=1_000_000', with"
            + " double quotes round a value that holds a comma");
  }
}
