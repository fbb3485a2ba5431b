package dev.bloomery.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps passwords out of errors, which repeat a misplaced argument as a file or an option. */
final class Secrets {

  private static final Pattern LOGIN = Pattern.compile("(?s)(?<=://).+@");
  private static final Pattern PASSWORD = Pattern.compile("(?is)password\\s*=.+");

  private Secrets() {}

  static String hide(String message, String[] args) {
    String shown = message;
    String previous = "";
    for (String argument : args) {
      if (previous.equals("--redis")) {
        shown = hideStraySettings(shown, argument);
      }
      previous = argument;
      shown = replace(shown, PASSWORD.matcher(argument), "password=...");
      shown = replace(shown, LOGIN.matcher(argument), "...@");
    }
    return shown;
  }

  /** An error quotes a part that isn't a setting, and for Redis that may well be a password. */
  private static String hideStraySettings(String message, String settings) {
    String shown = message;
    for (String part : settings.split(",", -1)) {
      shown = shown.replace("'" + part.strip() + "'", "a part of --redis");
    }
    return shown;
  }

  private static String replace(String message, Matcher secret, String mask) {
    if (!secret.find()) {
      return message;
    }
    String asInAPath = secret.group().replaceAll("/+", "/").replaceFirst("/$", "");
    return message.replace(secret.group(), mask).replace(asInAPath, mask);
  }
}
