package dev.bloomery.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.CountingBloomFilter;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can only be seen in a JVM with 64 MiB of heap and another default charset. */
class SmallJvmTest {

  @Test
  void runsTheChecksInASmallJvm(@TempDir Path folder) throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-Dfile.encoding=ISO-8859-1",
                "-cp",
                System.getProperty("java.class.path"),
                SmallJvmTest.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
    assertThat(folder.resolve("sample")).hasBinaryContent(Samples.bytes(Samples.filter("blocked")));
  }

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Samples.filter("blocked").save(folder.resolve("sample"));
    aHugeHeaderIsAnIoException(folder.resolve("huge"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BloomFilters.createForLongs(FilterSpec.parse("capacity=1e8")))
        .withMessageContaining("-Xmx");
    growingOutOfMemoryKeepsEveryEarlierKey();
    aCopyPastTheHeapSaysSo();
  }

  private static void aCopyPastTheHeapSaysSo() {
    CountingBloomFilter<Long> filter =
        BloomFilters.createCounting(FilterSpec.parse("capacity=7e6"), KeyType.LONG);
    assertThatIllegalStateException().isThrownBy(filter::copy).withMessageContaining("-Xmx");
    List<BloomFilter<Long>> kept = new ArrayList<>();
    assertThatIllegalStateException()
        .isThrownBy(() -> Stream.generate(filter::toPlain).limit(10).forEach(kept::add))
        .withMessageContaining("-Xmx");
  }

  private static void aHugeHeaderIsAnIoException(Path file) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    BloomFilters.createForLongs(FilterSpec.of("blocked").withCapacity(1)).writeTo(out);
    byte[] header = Arrays.copyOf(out.toByteArray(), 128);
    ByteBuffer fields = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN);
    fields.putLong(16, 1 << 27).putLong(40, 1 << 24);
    CRC32C crc = new CRC32C();
    crc.update(header, 0, 124);
    fields.putInt(124, (int) crc.getValue());

    Files.write(file, header);
    assertThatIOException()
        .isThrownBy(() -> BloomFilters.loadForLongs(file))
        .withMessageContaining("truncated");
    assertThatIOException()
        .isThrownBy(() -> BloomFilters.readForLongs(new ByteArrayInputStream(header)))
        .withMessageContaining("truncated");
    assertThatIOException()
        .isThrownBy(
            () ->
                BloomFilters.readForLongs(new ByteArrayInputStream(Arrays.copyOf(header, 1 << 20))))
        .withMessageContaining("-Xmx");
  }

  private static void growingOutOfMemoryKeepsEveryEarlierKey() {
    LongBloomFilter filter =
        BloomFilters.createForLongs(FilterSpec.parse("capacity=1e6, fpp=1e-9, growth=16"));
    AtomicLong added = new AtomicLong();
    assertThatIllegalStateException()
        .isThrownBy(
            () -> {
              for (; added.get() < 100_000_000; added.incrementAndGet()) {
                filter.add(added.get());
              }
            })
        .withMessageContaining("-Xmx");
    assertThat(added.get()).isGreaterThanOrEqualTo(1_000_000);
    assertThat(LongStream.range(0, added.get()).allMatch(filter::mightContain)).isTrue();
    assertThat(filter.add(0L)).as("the gate was released").isFalse();
  }
}
