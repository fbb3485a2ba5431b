package dev.bloomery.conformance;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.bloomery.FilterFactory;
import dev.bloomery.spi.HashStrategy;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * Tests a hash function against the contract.
 *
 * <pre>{@code
 * class MyHashTest extends HashConformance {
 *   protected String hashName() { return "my-hash"; }
 * }
 * }</pre>
 */
@TestMethodOrder(MethodOrderer.MethodName.class)
public abstract class HashConformance {

  /** For subclasses. */
  protected HashConformance() {}

  /** Returns the name of the hash to test. */
  protected abstract String hashName();

  /** Returns the plugins to look in. Override it for a plugin that isn't registered. */
  protected FilterFactory factory() {
    return FilterFactory.installed();
  }

  /**
   * Returns hashes from the function's specification, or from another implementation. They are what
   * keeps a later change from losing the keys of every stored filter.
   */
  protected List<ReferenceVector> referenceVectors() {
    return List.of();
  }

  @Test
  final void h01_isDeterministic() {
    check(Rule.H01, HashChecks::determinism);
  }

  @Test
  final void h02_slicesHashLikeCopies() {
    check(Rule.H02, HashChecks::slices);
  }

  @Test
  final void h03_everyRouteAgrees() {
    check(Rule.H03, HashChecks::routes);
  }

  @Test
  final void h04_theSeedMatters() {
    check(Rule.H04, MixingChecks::seed);
  }

  @Test
  final void h05_everyBitAndTheLengthMatter() {
    check(Rule.H05, MixingChecks::everyBit);
  }

  @Test
  final void h06_avalanches() {
    check(Rule.H06, MixingChecks::avalanche);
  }

  @Test
  final void h07_hasFullEntropyOnStructuredKeys() {
    check(Rule.H07, MixingChecks::entropy);
  }

  @Test
  final void h08_isThreadSafe() {
    check(Rule.H08, HashChecks::threads);
  }

  @Test
  final void h09_equalsItsReference() {
    List<ReferenceVector> vectors = referenceVectors();
    assumeFalse(vectors.isEmpty(), "no reference vectors were given");
    check(Rule.H09, hash -> HashChecks.reference(hash, vectors));
  }

  private void check(Rule rule, ThrowingConsumer<HashStrategy> check) {
    HashStrategy hash = factory().hash(hashName());
    rule.enforce(
        () -> check.accept(hash),
        () -> "hash: %s, on random keys from seed %s".formatted(hashName(), Trial.SEED));
  }

  /**
   * A hash that is known to be right.
   *
   * @param keyHex the key's bytes, as two hexadecimal digits each
   * @param seed the seed
   * @param hash the hash of that key with that seed
   */
  public record ReferenceVector(String keyHex, long seed, long hash) {

    /** Makes a vector from a key's bytes. */
    public ReferenceVector(byte[] key, long seed, long hash) {
      this(HexFormat.of().formatHex(key), seed, hash);
    }
  }
}
