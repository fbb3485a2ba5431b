package dev.bloomery.guava;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.LongBloomFilter;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuavaHashTest {

  static List<HashFunction> functions() {
    return List.of(
        Hashing.sipHash24(),
        Hashing.farmHashFingerprint64(),
        Hashing.murmur3_128(),
        Hashing.sha256());
  }

  @ParameterizedTest
  @MethodSource("functions")
  void aFilterKeepsItsKeysAndItsRate(HashFunction function) {
    FilterFactory factory = FilterFactory.installed().with(new GuavaHash("guava", function));
    LongBloomFilter filter =
        factory.createForLongs(FilterSpec.parse("type=blocked, capacity=5000, hash=guava, seed=1"));
    LongStream.range(0, 5000).forEach(filter::add);

    assertThat(LongStream.range(0, 5000).filter(filter::mightContain)).hasSize(5000);
    // At 1%, 50,000 lookups give 500 hits with a standard deviation of 22. This allows four.
    assertThat(LongStream.range(5000, 55_000).filter(filter::mightContain).count()).isLessThan(590);
  }

  @ParameterizedTest
  @MethodSource("functions")
  void seedZeroIsTheFunctionItselfAndAnyOtherGoesBeforeTheKey(HashFunction function) {
    GuavaHash hash = new GuavaHash("guava", function);
    byte[] padded = {9, 1, 2, 9};

    assertThat(hash.hash(padded, 1, 2, 0))
        .isEqualTo(function.hashBytes(new byte[] {1, 2}).asLong());
    assertThat(hash.hash(padded, 1, 2, 7))
        .isEqualTo(function.hashBytes(new byte[] {7, 0, 0, 0, 0, 0, 0, 0, 1, 2}).asLong());
  }

  @Test
  void refusesFewerThan64Bits() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new GuavaHash("crc", Hashing.crc32c()))
        .withMessageContaining("has 32 bits");
  }

  @ParameterizedTest
  @ValueSource(ints = {64, 128, 256})
  void refusesAFunctionThatChangesWithEachProcess(int bits) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new GuavaHash("fast", Hashing.goodFastHash(bits)))
        .withMessageContaining("goodFastHash");
  }
}
