package dev.bloomery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TypedFilterTest {

  private final Stubs.RecordingHash hash = new Stubs.RecordingHash();
  private final FilterFactory factory =
      FilterFactory.empty().with(hash).with(new Stubs.ExactProvider());

  @Test
  void eachKeyTypeHashesItsDocumentedBytesByEveryRoute() {
    assertHashes(KeyType.STRING, "aé日😀", "61c3a9e697a5f09f9880");
    assertHashes(KeyType.STRING, "", "");
    assertHashes(KeyType.STRING, "a\uD800", "613f");
    assertHashes(KeyType.BYTES, new byte[] {1, -1}, "01ff");
    assertHashes(KeyType.LONG, 0x0102030405060788L, "8807060504030201");
    assertHashes(
        KeyType.UUID,
        UUID.fromString("00112233-4455-6677-8899-aabbccddeeff"),
        "00112233445566778899aabbccddeeff");
    assertHashes(KeyType.of("digit", (Integer i) -> new byte[] {i.byteValue()}), 7, "07");

    hash.inputs.clear();
    LongBloomFilter longs = factory.createForLongs(Stubs.SPEC);
    longs.add(1L);
    longs.mightContain(1L);
    longs.addAll(new long[] {1});
    longs.mightContainAll(new long[] {1}, new boolean[1]);
    assertThat(hash.inputs).hasSize(4).containsOnly("0100000000000000");
  }

  private <T> void assertHashes(KeyType<T> type, T key, String hex) {
    hash.inputs.clear();
    BloomFilter<T> filter = factory.create(Stubs.SPEC, type);
    filter.add(key);
    filter.mightContain(key);
    filter.addAll(List.of(key));
    filter.mightContainAll(List.of(key), new boolean[1]);
    assertThat(hash.inputs).hasSize(4).containsOnly(hex);
    assertThat(type.encode(key)).asHexString().isEqualToIgnoringCase(hex);
  }

  @Test
  void batchesSpanChunksAndLeaveTheirInputAlone() {
    LongBloomFilter filter = factory.createForLongs(Stubs.SPEC);
    long[] keys = {1, 2, 3, 4, 5, 6, 7, 8};
    filter.addAll(keys, 2, 4);
    filter.addAll(new long[0]);
    boolean[] results = {true, true, true, true, true, true, true, true};

    assertThat(filter.mightContainAll(keys, 1, 7, results)).isEqualTo(4);
    assertThat(results).containsExactly(false, true, true, true, true, false, false, true);
    assertThat(keys).containsExactly(1, 2, 3, 4, 5, 6, 7, 8);
  }

  @Test
  @SuppressWarnings("StreamToIterable") // A source that can be read only once is the point.
  void aBatchTakesAnyIterable() {
    BloomFilter<String> filter = factory.create(Stubs.SPEC, KeyType.STRING);
    filter.addAll(Stream.of("a", "b", "c", "d")::iterator);
    boolean[] results = new boolean[5];

    assertThat(filter.mightContainAll(new String[] {"d", "x", "a", "y", "b"}, results))
        .isEqualTo(3);
    assertThat(results).containsExactly(true, false, true, false, true);
  }

  @Test
  void badArgumentsAreNamed() {
    LongBloomFilter filter = factory.createForLongs(Stubs.SPEC);
    assertThatNullPointerException()
        .isThrownBy(() -> filter.add(null))
        .withMessageContaining("key");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> filter.mightContainAll(new long[3], new boolean[2]))
        .withMessageContainingAll("2 answers", "3 keys");
    assertThatThrownBy(() -> filter.addAll(new long[3], 2, 2))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> KeyType.of("string", (String s) -> new byte[0]))
        .withMessageContaining("taken");
    assertThat(filter.stats().estimatedCount()).isZero();
  }

  @Test
  void aMissingCapabilityIsRefusedByName() {
    BloomFilter<String> filter = factory.create(Stubs.SPEC, KeyType.STRING);
    assertThatThrownBy(filter::copy)
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageContaining("exact");
    assertThatThrownBy(() -> filter.merge(filter))
        .isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(
            () -> new ObjectOutputStream(OutputStream.nullOutputStream()).writeObject(filter))
        .isInstanceOf(NotSerializableException.class);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> factory.createCounting(Stubs.SPEC, KeyType.STRING))
        .withMessageContaining("type=exact can't remove");
  }
}
