package dev.bloomery.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bloomery.KeyType;
import dev.bloomery.spi.SeededHash;
import java.util.HexFormat;

/** How a line of text stands for a key. Each hashes the bytes that its {@link KeyType} does. */
public enum KeyFormat {
  STRING(KeyType.STRING, "text"),
  BYTES(KeyType.BYTES, "text"),

  LONG(KeyType.LONG, "a whole number from -2^63 to 2^63 - 1") {
    @Override
    long hash(byte[] bytes, int start, int end, SeededHash hash) {
      return hash.hashLong(Long.parseLong(stripped(bytes, start, end)));
    }
  },

  UUID(KeyType.UUID, "a UUID, such as 123e4567-e89b-12d3-a456-426614174000") {
    @Override
    long hash(byte[] bytes, int start, int end, SeededHash hash) {
      // UUID.fromString takes groups of any length, and would read a cut-off UUID as another one.
      String text = stripped(bytes, start, end);
      if (text.length() != 36
          || text.charAt(8) != '-'
          || text.charAt(13) != '-'
          || text.charAt(18) != '-'
          || text.charAt(23) != '-') {
        throw new IllegalArgumentException();
      }
      long high = hex(text, 0, 8) << 32 | hex(text, 9, 13) << 16 | hex(text, 14, 18);
      long low = hex(text, 19, 23) << 48 | hex(text, 24, 36);
      return hash.hashLongPair(Long.reverseBytes(high), Long.reverseBytes(low));
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // A KeyType is immutable.
  private final KeyType<?> keyType;

  private final String description;

  KeyFormat(KeyType<?> keyType, String description) {
    this.keyType = keyType;
    this.description = description;
  }

  /** Returns the format for the key type that a filter was stored with. */
  public static KeyFormat named(String keyTypeName) {
    for (KeyFormat format : values()) {
      if (format.keyType.name().equals(keyTypeName)) {
        return format;
      }
    }
    throw new IllegalArgumentException(
        "the command line can't read keys of type '%s': it reads string, bytes, long and uuid"
            .formatted(keyTypeName));
  }

  /** Returns a key type that opens a filter stored under this name, if only to merge or measure. */
  public static KeyType<?> keyTypeNamed(String name) {
    for (KeyFormat format : values()) {
      if (format.keyType.name().equals(name)) {
        return format.keyType;
      }
    }
    return KeyType.of(
        name,
        key -> {
          throw new UnsupportedOperationException("only its own program can encode " + name);
        });
  }

  public KeyType<?> keyType() {
    return keyType;
  }

  /** Throws {@link IllegalArgumentException} if the text is not such a key. */
  long hash(byte[] bytes, int start, int end, SeededHash hash) {
    return hash.hash(bytes, start, end - start);
  }

  /** Says why some text was refused, to follow the name of its place. */
  String refusal(String text) {
    String shown = text.length() > 50 ? text.substring(0, 50) + "..." : text;
    return "is '" + shown + "', which is not " + description;
  }

  private static String stripped(byte[] bytes, int start, int end) {
    return new String(bytes, start, end - start, UTF_8).strip();
  }

  private static long hex(String text, int from, int to) {
    return HexFormat.fromHexDigitsToLong(text, from, to);
  }
}
