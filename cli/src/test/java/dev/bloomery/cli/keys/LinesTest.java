package dev.bloomery.cli.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {

  private static final String BOM = "\uFEFF";
  private static final int MIB = 1 << 20;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void agreesWithStringLinesHoweverTheBytesArrive(String encoding) throws IOException {
    String[] pieces = {"a", "key-0123456789", "é", "語", "😀", " ", "\t", "\f", "\n", "\r\n", "\r"};
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 40; trial++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(trial == 0 ? 100_000 : trial, 0, pieces.length)
          .forEach(i -> text.append(pieces[i]));
      byte[] bytes = (BOM + text).getBytes(encoding);
      List<String> expected =
          text.toString().lines().filter(line -> !line.matches("[ \\t]*")).toList();

      assertThat(read(bytes)).isEqualTo(expected);
      assertThat(read(trickle(bytes, 1 + trial % 7), UTF_8)).isEqualTo(expected);
    }
  }

  @Test
  void dropsTheMarksOfJoinedFiles() throws IOException {
    assertThat(read((BOM + "a\n" + BOM + "b\n").getBytes(UTF_8))).containsExactly("a", "b");
  }

  @Test
  void readsANamedEncodingUnlessAMarkSaysOtherwise() throws IOException {
    assertThat(read(trickle("Grüße\n".getBytes(ISO_8859_1), 9), ISO_8859_1))
        .containsExactly("Grüße");
    assertThat(read(trickle((BOM + "Grüße").getBytes(UTF_8), 9), ISO_8859_1))
        .containsExactly("Grüße");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void namesTheLineOfABadByte(String end) {
    byte[] bytes = (("key" + end + end).repeat(30_000) + "Grüße" + end).getBytes(ISO_8859_1);
    for (int step : new int[] {1, 1 << 16}) {
      assertThatIOException()
          .isThrownBy(() -> read(trickle(bytes, step), UTF_8))
          .withMessageContainingAll("keys: line 60001 is not valid UTF-8", "--encoding");
    }
  }

  @Test
  void refusesACharacterCutOffByTheEnd() {
    assertThatIOException()
        .isThrownBy(() -> read(Arrays.copyOf("a\n語".getBytes(UTF_8), 4)))
        .withMessageContaining("line 2 is not valid UTF-8");
  }

  @Test
  void refusesUtf16WithNoMarkThoughItIsValidUtf8() {
    assertThatIOException()
        .isThrownBy(() -> read("ada\n".getBytes(UTF_16LE)))
        .withMessageContainingAll("line 1", "--encoding UTF-16LE");
  }

  @Test
  void takesALineOfOneMebibyteAndNoMore() throws IOException {
    String longest = "é".repeat(MIB / 2);
    assertThat(read((BOM + longest + "\r\n" + longest).getBytes(UTF_8)))
        .containsExactly(longest, longest);
    assertThatIOException()
        .isThrownBy(() -> read(("a\n" + longest + "x\n").getBytes(UTF_8)))
        .withMessageContaining("line 2 is over 1 MiB");
  }

  @Test
  void refusesAnEndlessLine() {
    InputStream endless = new InfiniteCircularInputStream(new byte[] {'x'});
    assertThatIOException()
        .isThrownBy(() -> read(endless, UTF_8))
        .withMessageContaining("line 1 is over 1 MiB");
  }

  private static List<String> read(byte[] bytes) throws IOException {
    return read(new ByteArrayInputStream(bytes), UTF_8);
  }

  private static List<String> read(InputStream in, Charset encoding) throws IOException {
    List<String> found = new ArrayList<>();
    Lines lines = new Lines(in, "keys", encoding, "--encoding");
    while (lines.fill()) {
      while (lines.next()) {
        found.add(lines.text());
      }
    }
    return found;
  }

  private static InputStream trickle(byte[] bytes, int step) {
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] target, int offset, int length) {
        return super.read(target, offset, Math.min(step, length));
      }
    };
  }
}
