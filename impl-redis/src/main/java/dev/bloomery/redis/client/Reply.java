package dev.bloomery.redis.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisDataException;

/** What a primary answered, or why none did. The getters throw if there is no answer. */
public final class Reply {

  private final @Nullable Object value;
  private final long history;
  private final @Nullable String failure;

  /** The server's error, for redirections. It is never shown, since it may repeat a secret. */
  final @Nullable JedisDataException error;

  private Reply(
      @Nullable Object value,
      long history,
      @Nullable String failure,
      @Nullable JedisDataException error) {
    this.value = value;
    this.history = history;
    this.failure = failure;
    this.error = error;
  }

  static Reply of(@Nullable Object value, long history) {
    return new Reply(value, history, null, null);
  }

  static Reply failed(String failure, @Nullable JedisDataException error) {
    return new Reply(null, 0, failure, error);
  }

  /** Returns whether a primary carried out the command. */
  public boolean succeeded() {
    return failure == null;
  }

  /** Returns whether the key holds another kind of value than the command takes. */
  public boolean wrongType() {
    return refusedWith("WRONGTYPE");
  }

  /** Returns whether the key's slot is half-way between two servers. */
  boolean slotIsMoving() {
    return refusedWith("ASK ") || refusedWith("TRYAGAIN");
  }

  private boolean refusedWith(String code) {
    return error != null && String.valueOf(error.getMessage()).startsWith(code);
  }

  /**
   * Returns the first 64 bits of the server's replication id, read after the command. It changes
   * whenever the server may have gone back in time: at a restart, and at a promotion.
   */
  public long history() {
    return orThrow().history;
  }

  /**
   * Returns this reply, or throws {@link UncheckedIOException} with the reason it has no answer.
   */
  public Reply orThrow() {
    if (failure != null) {
      throw new UncheckedIOException(failure, new IOException(failure));
    }
    return this;
  }

  /** Returns a string, or null for nil. */
  public byte @Nullable [] bytes() {
    return (byte[]) orThrow().value;
  }

  /** Returns an integer. */
  public long number() {
    return (Long) Objects.requireNonNull(orThrow().value);
  }

  /** Returns an array. */
  public List<?> list() {
    return (List<?>) Objects.requireNonNull(orThrow().value);
  }
}
