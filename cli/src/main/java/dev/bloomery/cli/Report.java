package dev.bloomery.cli;

import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Named figures, printed for a person or as JSON. */
final class Report {

  private final Map<String, Object> json = new LinkedHashMap<>();
  private final Table text = new Table();

  /** Adds a field, and a row that is labelled with the words of its name. */
  Report add(String field, Object value, String shown) {
    text.add(field.replaceAll("[A-Z]", " $0").toLowerCase(Locale.ROOT), shown);
    return addToJson(field, value);
  }

  Report add(String field, String value) {
    return add(field, value, value);
  }

  Report addCount(String field, long value) {
    return add(field, value, Figures.count(value));
  }

  Report addRate(String field, double value) {
    return add(field, value, Figures.rate(value));
  }

  Report addToJson(String field, Object value) {
    json.put(field, value);
    return this;
  }

  void print(boolean asJson, Output out) throws IOException {
    if (asJson) {
      out.println(
          new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(json));
    } else {
      text.print(out);
    }
  }
}
