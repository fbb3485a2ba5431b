package dev.bloomery.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.cli.keys.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The ways to give a spec. Each overrides the one before: a file, a line, then single settings. */
final class SpecOptions {

  private static final int MAX_FILE_CHARS = 16 << 20;

  @Option(
      names = {"-s", "--spec"},
      paramLabel = "SPEC",
      order = 10,
      description = "Settings, such as 'type=blocked, fpp=0.001, hash=murmur3'.")
  String line = "";

  @Option(
      names = {"-n", "--capacity"},
      paramLabel = "N",
      order = 11,
      description = "Short for the setting capacity=N: how many distinct keys.")
  @Nullable String capacity;

  @Option(
      names = {"-p", "--fpp"},
      paramLabel = "RATE",
      order = 12,
      description = "Short for the setting fpp=RATE: the false-positive rate. Default: 0.01.")
  @Nullable String fpp;

  @Option(
      names = "--spec-file",
      paramLabel = "FILE",
      order = 13,
      description = "Read settings from a properties file. The options above override them.")
  @Nullable Path file;

  @Option(
      names = "--spec-prefix",
      paramLabel = "PREFIX",
      order = 14,
      description = "Read only the properties that start with this, such as users.filter.")
  String prefix = "";

  @Option(
      names = "--spec-encoding",
      paramLabel = "NAME",
      order = 15,
      description = "The properties file's encoding. Default: UTF-8.")
  String encoding = UTF_8.name();

  FilterSpec read() throws IOException {
    if (file == null && !prefix.isEmpty()) {
      throw new IllegalArgumentException("--spec-prefix needs a --spec-file");
    }
    FilterSpec spec = file == null ? FilterSpec.defaults() : readFile(file);
    for (Map.Entry<String, String> setting : settings(FilterSpec.parse(line)).entrySet()) {
      spec = spec.with(setting.getKey(), setting.getValue());
    }
    spec = capacity == null ? spec : spec.with("capacity", capacity);
    return fpp == null ? spec : spec.with("fpp", fpp);
  }

  private static Map<String, String> settings(FilterSpec spec) {
    return spec.toConfig(KeyType.BYTES).settings();
  }

  private FilterSpec readFile(Path path) throws IOException {
    String dotted = prefix.isEmpty() || prefix.matches(".*[._-]") ? prefix : prefix + ".";
    Properties properties = new NoRepeats(dotted);
    StringReader text = new StringReader(readText(path));
    try {
      properties.load(text);
      FilterSpec spec = FilterSpec.from(properties, dotted);
      if (settings(spec).isEmpty()) {
        throw new IllegalArgumentException(
            dotted.isEmpty() ? "it holds no settings" : "no property starts with " + dotted);
      }
      return spec;
    } catch (IllegalArgumentException e) {
      throw new IOException(path + ": " + e.getMessage(), e);
    }
  }

  private String readText(Path path) throws IOException {
    StringBuilder text = new StringBuilder();
    try (InputStream in = KeyInput.open(path)) {
      Lines lines = new Lines(in, path.toString(), KeyInput.charset(encoding), "--spec-encoding");
      while (lines.fill()) {
        while (lines.nextEvenIfBlank()) {
          text.append(lines.text()).append('\n');
        }
        if (text.length() > MAX_FILE_CHARS) {
          throw new IOException(path + ": is over 16 MiB, the limit for a properties file");
        }
      }
    }
    return text.toString();
  }

  /** Properties would let the later of two values win in silence. */
  private static final class NoRepeats extends Properties {
    private static final long serialVersionUID = 1;

    private final String prefix;

    NoRepeats(String prefix) {
      this.prefix = prefix;
    }

    @Override
    public synchronized @Nullable Object put(Object key, Object value) {
      Object earlier = super.put(key, value);
      if (earlier != null && key.toString().startsWith(prefix)) {
        throw new IllegalArgumentException("it gives " + key + " twice: keep one");
      }
      return earlier;
    }
  }
}
