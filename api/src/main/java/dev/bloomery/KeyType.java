package dev.bloomery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bloomery.spi.SeededHash;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How keys become the bytes that are hashed. Its name is stored with a filter, which then opens
 * only with a key type of that name.
 *
 * @param <T> the type of the keys
 */
public final class KeyType<T> implements Serializable {
  private static final long serialVersionUID = 1;

  /** A string, as its UTF-8 bytes. An unpaired surrogate counts as {@code ?}. */
  public static final KeyType<String> STRING = new KeyType<>("string", null);

  /** A byte array, as it is. */
  public static final KeyType<byte[]> BYTES = new KeyType<>("bytes", null);

  /** A long, as its 8 little-endian bytes. */
  public static final KeyType<Long> LONG = new KeyType<>("long", null);

  /** A UUID, as its 16 standard (big-endian) bytes. */
  public static final KeyType<UUID> UUID = new KeyType<>("uuid", null);

  private static final List<KeyType<?>> BUILT_IN = List.of(STRING, BYTES, LONG, UUID);
  private static final int MAX_NAME_LENGTH = 255;

  /** The name stored with a filter. */
  private final String name;

  /** The user's encoder, or null for a built-in key type. */
  private final @Nullable Encoder<? super T> encoder;

  private KeyType(String name, @Nullable Encoder<? super T> encoder) {
    this.name = name;
    this.encoder = encoder;
  }

  /**
   * Returns a key type of your own. Equal keys must give equal bytes in every process, for ever:
   * when the encoding changes, change the name, so that old filters are refused and not misread.
   */
  public static <T> KeyType<T> of(String name, Encoder<? super T> encoder) {
    if (name.isBlank() || name.length() > MAX_NAME_LENGTH || !UTF_8.newEncoder().canEncode(name)) {
      throw new IllegalArgumentException(
          "a key type's name must be text of 1 to %s characters, not '%s'"
              .formatted(MAX_NAME_LENGTH, name));
    }
    if (BUILT_IN.stream().anyMatch(builtIn -> builtIn.name.equals(name))) {
      throw new IllegalArgumentException(
          "the name '%s' is taken: the built-in key types are %s".formatted(name, BUILT_IN));
    }
    return new KeyType<>(name, requireNonNull(encoder, "encoder"));
  }

  /** Returns the name stored with a filter. */
  public String name() {
    return name;
  }

  /** Returns the bytes that stand for a key. For {@link #BYTES} that is the key itself. */
  public byte[] encode(T key) {
    requireNonNull(key, "a key must not be null");
    if (this == STRING) {
      return ((String) key).getBytes(UTF_8);
    } else if (encoder != null) {
      return requireNonNull(encoder.encode(key), "the key type's encoder returned null");
    } else if (this == BYTES) {
      return (byte[]) key;
    } else if (this == LONG) {
      return ByteBuffer.allocate(8).putLong(Long.reverseBytes((Long) key)).array();
    }
    return ByteBuffer.allocate(16)
        .putLong(((UUID) key).getMostSignificantBits())
        .putLong(((UUID) key).getLeastSignificantBits())
        .array();
  }

  /** Hashes the bytes of {@link #encode}, without making them for a long or a UUID. */
  long hash(T key, SeededHash hash) {
    // Branches, not dispatch, so that this stays inlined however many key types are in use.
    if (this == LONG && key instanceof Long number) {
      return hash.hashLong(number);
    }
    if (this == UUID && key instanceof UUID id) {
      return hash.hashLongPair(
          Long.reverseBytes(id.getMostSignificantBits()),
          Long.reverseBytes(id.getLeastSignificantBits()));
    }
    byte[] bytes = encode(key);
    return hash.hash(bytes, 0, bytes.length);
  }

  @Override
  public String toString() {
    return name;
  }

  /** Returns the constant for a built-in key type, since those are compared by identity. */
  private Object readResolve() {
    return BUILT_IN.stream().filter(builtIn -> builtIn.name.equals(name)).findAny().orElse(this);
  }

  /**
   * Turns a key into bytes. It must be thread-safe, and is serialized with its filter.
   *
   * @param <T> the type of the keys
   */
  @FunctionalInterface
  public interface Encoder<T> extends Serializable {

    /** Returns the bytes that stand for a key. */
    byte[] encode(T key);
  }
}
