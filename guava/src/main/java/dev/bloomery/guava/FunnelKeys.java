package dev.bloomery.guava;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Funnel;
import dev.bloomery.KeyType;

/** Turns a Guava {@link Funnel} into a key type. */
public final class FunnelKeys {

  private FunnelKeys() {}

  /**
   * Returns a key type whose bytes are those that the funnel would feed to a Guava hasher. As with
   * {@link KeyType#of}, the name is stored with a filter: change it when the funnel changes.
   */
  public static <T> KeyType<T> of(String name, Funnel<? super T> funnel) {
    return KeyType.of(name, new FunnelEncoder<>(requireNonNull(funnel, "funnel")));
  }

  private record FunnelEncoder<T>(Funnel<? super T> funnel) implements KeyType.Encoder<T> {

    @Override
    public byte[] encode(T key) {
      KeyBytes bytes = new KeyBytes();
      funnel.funnel(key, bytes);
      return bytes.toArray();
    }
  }
}
