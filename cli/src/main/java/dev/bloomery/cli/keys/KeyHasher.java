package dev.bloomery.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bloomery.spi.SeededHash;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/** Hashes keys as a filter's typed front would, and hands them on in batches. */
public final class KeyHasher {

  private final KeyFormat format;
  private final SeededHash hash;
  private final KeyBatch batch;
  private final KeyBatch.Sink sink;

  public KeyHasher(KeyFormat format, SeededHash hash, int batchSize, KeyBatch.Sink sink) {
    this.format = format;
    this.hash = hash;
    this.batch = new KeyBatch(batchSize);
    this.sink = sink;
  }

  /** Reads one key from each line. */
  public void read(Lines lines) throws IOException {
    while (lines.fill()) {
      hashBuffered(lines);
      batch.drain(lines.bytes(), sink);
    }
  }

  private void hashBuffered(Lines lines) throws IOException {
    byte[] text = lines.bytes();
    while (lines.next()) {
      long keyHash;
      try {
        keyHash = format.hash(text, lines.start(), lines.end(), hash);
      } catch (IllegalArgumentException e) {
        throw lines.problem(format.refusal(lines.text()));
      }
      if (batch.add(keyHash, lines.start(), lines.end())) {
        batch.drain(text, sink);
      }
    }
  }

  /** Reads keys from the command line, each exactly as it is. */
  public void read(List<String> arguments) throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    int[] offsets = new int[arguments.size() + 1];
    for (int i = 0; i < arguments.size(); i++) {
      requireOneKey(arguments.get(i), i + 1);
      joined.writeBytes(arguments.get(i).getBytes(UTF_8));
      offsets[i + 1] = joined.size();
    }
    byte[] text = joined.toByteArray();
    for (int i = 0; i < arguments.size(); i++) {
      long keyHash;
      try {
        keyHash = format.hash(text, offsets[i], offsets[i + 1], hash);
      } catch (IllegalArgumentException e) {
        throw new IOException("key " + (i + 1) + " " + format.refusal(arguments.get(i)), e);
      }
      if (batch.add(keyHash, offsets[i], offsets[i + 1])) {
        batch.drain(text, sink);
      }
    }
    batch.drain(text, sink);
  }

  /** Refuses an argument that would hash as another key than the same text in a file does. */
  private static void requireOneKey(String argument, int number) throws IOException {
    // The JVM puts U+FFFD for bytes that it can't decode.
    if (argument.contains("\uFFFD")) {
      throw new IOException(
          ("key %s is not valid in this locale's encoding: give it on standard input, with"
                  + " --encoding unless it is UTF-8")
              .formatted(number));
    }
    if (argument.contains("\n") || argument.contains("\r") || argument.startsWith("\uFEFF")) {
      throw new IOException(
          "key %s holds a line end or a byte-order mark: give lines on standard input, or with -f"
              .formatted(number));
    }
  }
}
