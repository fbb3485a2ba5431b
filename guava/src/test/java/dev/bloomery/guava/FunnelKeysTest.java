package dev.bloomery.guava;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Funnel;
import com.google.common.hash.Funnels;
import com.google.common.hash.Hashing;
import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.spi.HashFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class FunnelKeysTest {

  private static final FilterSpec SPEC = FilterSpec.parse("fpp=1e-9, hash=murmur3");

  private static final Funnel<String> EVERY_METHOD =
      (text, sink) ->
          sink.putByte((byte) -2)
              .putBytes(text.getBytes(UTF_16BE))
              .putBytes(new byte[] {1, 2, 3, 4}, 1, 2)
              .putBytes(ByteBuffer.wrap(new byte[] {5, 6, 7}, 1, 2))
              .putShort((short) -300)
              .putInt(text.length())
              .putLong(0x0102030405060708L)
              .putFloat(1.5f)
              .putDouble(-2.25)
              .putBoolean(true)
              .putBoolean(false)
              .putChar('é')
              .putUnencodedChars(text)
              .putString(text, UTF_16BE);

  @Test
  void aKeyHashesAsGuavaWouldHashIt() {
    BloomFilter<String> filter = BloomFilters.create(SPEC, FunnelKeys.of("all", EVERY_METHOD));
    for (int length = 0; length < 200; length++) {
      String key = "ü".repeat(length);
      long guavas = Hashing.murmur3_128().hashObject(key, EVERY_METHOD).asLong();

      assertThat(filter.unwrap(HashFilter.class).mightContain(guavas)).isFalse();
      filter.add(key);
      assertThat(filter.unwrap(HashFilter.class).mightContain(guavas)).isTrue();
    }
  }

  @Test
  @SuppressWarnings("unchecked")
  void aFilterIsSerializedWithItsFunnel() throws Exception {
    BloomFilter<Integer> filter =
        BloomFilters.create(SPEC, FunnelKeys.of("int", Funnels.integerFunnel()));
    filter.add(7);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(filter);
    }

    BloomFilter<Integer> copy =
        (BloomFilter<Integer>)
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    assertThat(copy.mightContain(7)).isTrue();
    assertThat(copy.mightContain(8)).isFalse();
  }
}
