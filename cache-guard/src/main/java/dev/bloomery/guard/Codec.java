package dev.bloomery.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Turns rows into the bytes that Redis caches, and back. Bytes that it fails to decode, such as
 * those of an older release of your program, count as a cache miss.
 *
 * @param encoder makes the bytes
 * @param decoder reads them
 * @param <V> the type of the rows
 */
public record Codec<V>(Step<V, byte[]> encoder, Step<byte[], V> decoder) {

  /** Text, as UTF-8. */
  public static final Codec<String> STRING =
      new Codec<>(text -> text.getBytes(UTF_8), bytes -> new String(bytes, UTF_8));

  /**
   * One direction of a codec. It must be thread-safe.
   *
   * @param <A> the type of the input
   * @param <B> the type of the result
   */
  @FunctionalInterface
  public interface Step<A, B> {

    /** Converts a value. */
    B apply(A value) throws Exception;
  }
}
