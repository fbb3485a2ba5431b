package dev.bloomery.guava;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.bloomery.spi.HashStrategy;

/**
 * A Guava {@link HashFunction} as a hash plugin. Pass one to {@link
 * dev.bloomery.FilterFactory#with(HashStrategy)}, or register a subclass as a service:
 *
 * <pre>{@code
 * public final class SipHash extends GuavaHash {
 *   public SipHash() {
 *     super("siphash24", Hashing.sipHash24());
 *   }
 * }
 * }</pre>
 *
 * <p>The hash is the function's first 64 bits. A {@code HashFunction} takes no seed, so any seed
 * but 0 is hashed ahead of the key, as 8 little-endian bytes.
 */
public class GuavaHash implements HashStrategy {

  private final String name;
  private final HashFunction function;

  /**
   * Names a function, which must give the same output in every process. {@code
   * Hashing.goodFastHash} doesn't: a filter saved with it would lose its keys.
   *
   * @throws IllegalArgumentException if the function has fewer than 64 bits, or is {@code
   *     goodFastHash}
   */
  public GuavaHash(String name, HashFunction function) {
    if (function.bits() < Long.SIZE) {
      throw new IllegalArgumentException(
          "%s has %s bits, but a filter needs a hash of 64 or more"
              .formatted(function, function.bits()));
    }
    if (function.equals(Hashing.goodFastHash(function.bits()))) {
      throw new IllegalArgumentException(
          "Hashing.goodFastHash changes with each process, so a saved filter would lose its keys:"
              + " use a fixed function, such as Hashing.murmur3_128()");
    }
    this.name = requireNonNull(name, "name");
    this.function = function;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final long hash(byte[] bytes, int offset, int length, long seed) {
    if (seed == 0) {
      return function.hashBytes(bytes, offset, length).asLong();
    }
    Hasher hasher = function.newHasher(Long.BYTES + length);
    return hasher.putLong(seed).putBytes(bytes, offset, length).hash().asLong();
  }
}
