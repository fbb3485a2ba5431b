package dev.bloomery.bundle;

import static dev.bloomery.bundle.Samples.KEYS;
import static dev.bloomery.bundle.Samples.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterFileInfo;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SavedFilterTest {

  private static final String TYPES = "dev.bloomery.bundle.Samples#types";
  private static final String CAUSES = "(?s).*(truncated|damaged|not a Bloomery filter).*";

  @TempDir Path folder;

  private static BloomFilter<String> read(byte[] bytes) throws IOException {
    return BloomFilters.readFrom(new ByteArrayInputStream(bytes), KeyType.STRING);
  }

  private static Path golden(String type) {
    return Path.of("src/test/resources/golden/v1", type + ".bloom");
  }

  /** These files never change: every later release must open them. */
  @ParameterizedTest
  @MethodSource(TYPES)
  void aGoldenFileOpensWhole(String type) throws IOException {
    BloomFilter<String> filter = BloomFilters.load(golden(type), KeyType.STRING);
    assertThat(KEYS).allMatch(filter::mightContain);
    assertThat(filter.spec()).isEqualTo(Samples.filter(type).spec());
    assertThat(BloomFilters.inspect(golden(type)))
        .isEqualTo(new FilterFileInfo(filter.spec(), "string", 1));
    assertThat(golden(type)).hasBinaryContent(bytes(filter));
  }

  @ParameterizedTest
  @MethodSource(TYPES)
  void theRecipeStillGivesTheGoldenFile(String type) throws IOException {
    assertThat(golden(type)).hasBinaryContent(bytes(Samples.filter(type)));
  }

  @ParameterizedTest
  @MethodSource(TYPES)
  void everyTruncationAndBitFlipIsRefusedWithItsCause(String type) throws IOException {
    byte[] good = bytes(Samples.filter(type));
    for (int length = 0; length < good.length; length++) {
      byte[] cut = Arrays.copyOf(good, length);
      assertThatIOException().isThrownBy(() -> read(cut)).withMessageContaining("truncated");
      Path file = Files.write(folder.resolve("cut"), cut);
      assertThatIOException()
          .isThrownBy(() -> BloomFilters.load(file, KeyType.STRING))
          .withMessageContainingAll(file.toString(), "truncated");
    }
    for (int bit = 0; bit < good.length * 8; bit++) {
      byte[] flipped = good.clone();
      flipped[bit / 8] ^= (byte) (1 << (bit % 8));
      assertThatIOException().isThrownBy(() -> read(flipped)).withMessageMatching(CAUSES);
    }
  }

  /** Another writer's mistakes come with a valid checksum. They must not escape as other errors. */
  @ParameterizedTest
  @MethodSource(TYPES)
  void aWrongHeaderWithARightChecksumLoadsOrIsAnIoException(String type) throws IOException {
    byte[] good = bytes(Samples.filter(type));
    int length = ByteBuffer.wrap(good).order(ByteOrder.LITTLE_ENDIAN).getInt(12);
    int refused = 0;
    for (int bit = 16 * 8; bit < (length - 4) * 8; bit++) {
      byte[] wrong = good.clone();
      wrong[bit / 8] ^= (byte) (1 << (bit % 8));
      CRC32C crc = new CRC32C();
      crc.update(wrong, 0, length - 4);
      ByteBuffer.wrap(wrong)
          .order(ByteOrder.LITTLE_ENDIAN)
          .putInt(length - 4, (int) crc.getValue());
      try {
        BloomFilter<String> loaded = read(wrong);
        loaded.add("new");
        assertThat(loaded.mightContain("new")).isTrue();
        assertThat(loaded.stats().expectedFpp()).isBetween(0.0, 1.0);
      } catch (IOException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(200);
  }

  @ParameterizedTest
  @MethodSource(TYPES)
  void aReaderTakesExactlyItsOwnBytesThroughShortReads(String type) throws IOException {
    LongBloomFilter large =
        BloomFilters.createForLongs(FilterSpec.of(type).withCapacity(1_000_000));
    large.addAll(LongStream.range(0, 100_000).toArray());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Samples.filter(type).writeTo(out);
    large.writeTo(out);
    out.write(42);
    InputStream trickle =
        new FilterInputStream(new ByteArrayInputStream(out.toByteArray())) {
          private int reads;

          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            return in.read(into, offset, Math.min(length, 1 + reads++ % 7));
          }
        };

    assertThat(bytes(BloomFilters.readFrom(trickle, KeyType.STRING)))
        .isEqualTo(bytes(Samples.filter(type)));
    assertThat(bytes(BloomFilters.readForLongs(trickle))).isEqualTo(bytes(large));
    assertThat(trickle.read()).isEqualTo(42);
  }

  @Test
  void theWrongKindOfFileIsRefusedWithItsCause() throws IOException {
    assertThatIOException()
        .isThrownBy(() -> BloomFilters.loadForLongs(golden("blocked")))
        .withMessageContainingAll("'string'", "'long'");
    assertThatIOException()
        .isThrownBy(() -> BloomFilters.loadCounting(golden("blocked"), KeyType.STRING))
        .withMessageContaining("can't remove");
    assertThatIOException()
        .isThrownBy(() -> read("ada\n".getBytes(UTF_8)))
        .withMessageContaining("not a Bloomery filter");

    byte[] good = bytes(Samples.filter("blocked"));
    Path longer = Files.write(folder.resolve("longer"), Arrays.copyOf(good, good.length + 1));
    assertThatIOException()
        .isThrownBy(() -> BloomFilters.load(longer, KeyType.STRING))
        .withMessageContaining("the file has " + (good.length + 1));
  }

  @ParameterizedTest
  @MethodSource(TYPES)
  @SuppressWarnings("unchecked")
  void filtersAreSerializableWithTheirKeyTypes(String type) throws Exception {
    KeyType<Integer> digits = KeyType.of("digits", i -> i.toString().getBytes(UTF_8));
    BloomFilter<Integer> custom = BloomFilters.create(FilterSpec.of(type).withCapacity(9), digits);
    custom.add(7);
    LongBloomFilter longs = BloomFilters.createForLongs(custom.spec());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(List.of(Samples.filter(type), custom, longs, custom.spec()));
    }
    List<?> read =
        (List<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    assertThat(KEYS).allMatch(((BloomFilter<String>) read.get(0))::mightContain);
    assertThat(((BloomFilter<Integer>) read.get(1)).mightContain(7)).isTrue();
    assertThat(read.get(2)).isExactlyInstanceOf(longs.getClass());
    assertThat(read.get(3)).isEqualTo(custom.spec());
  }
}
