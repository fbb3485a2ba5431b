package dev.bloomery.conformance;

import static dev.bloomery.conformance.Trial.answers;
import static dev.bloomery.conformance.Trial.bytesOf;
import static dev.bloomery.conformance.Trial.requirePresent;
import static dev.bloomery.conformance.Trial.requireSame;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilter;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Saving, loading and copying a sound filter. */
final class StoreChecks {

  private StoreChecks() {}

  static void roundTrip(Trial trial) throws IOException {
    for (int saved : new int[] {0, 1, 1_500, 7_000}) {
      LongBloomFilter original =
          (LongBloomFilter) trial.create(trial.spec(3_000, 0.003).withSeed(-42), KeyType.LONG);
      original.addAll(Keys.range(0, saved));
      byte[] file = bytesOf(original);
      LongBloomFilter loaded = trial.read(file);
      LongBloomFilter copy = trial.adopt(original.copy());
      for (LongBloomFilter twin : List.of(loaded, copy)) {
        requirePresent(twin, 0, saved, "after a load or copy");
        assertThat(twin.spec()).as("the spec after a load or copy").isEqualTo(original.spec());
        assertThat(twin.stats()).as("stats after a load or copy").isEqualTo(original.stats());
      }

      long[] later = Keys.range(saved, 6_000);
      long[] probes = Keys.range(0, 50_000);
      boolean[] before = answers(copy, probes);
      original.addAll(later);
      requireSame(before, answers(copy, probes), "in a copy after adds to its original");
      for (LongBloomFilter twin : List.of(loaded, copy)) {
        twin.addAll(later);
        requireSame(answers(original, probes), answers(twin, probes), "from a twin never saved");
        assertThat(twin.stats()).as("stats beside a twin never saved").isEqualTo(original.stats());
      }
    }
  }

  static void shortReads(Trial trial) throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    trial.filled(5_000, 5_000).writeTo(joined);
    trial.filled(10, 10).writeTo(joined);
    joined.write(42);
    InputStream trickle =
        new FilterInputStream(new ByteArrayInputStream(joined.toByteArray())) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            return super.read(bytes, offset, Math.min(length, 1 + available() % 7));
          }
        };
    requirePresent(trial.read(trickle, KeyType.LONG), 0, 5_000, "after short reads");
    requirePresent(trial.read(trickle, KeyType.LONG), 0, 10, "from a stream's second filter");
    assertThat(trickle.read()).as("the byte after the filters").isEqualTo(42);
  }

  /** A hard link keeps the old file in view. If it is intact, a failed save would have left it. */
  static void replacesFile(Trial trial, Path folder) throws IOException {
    Path file = Files.createTempDirectory(folder, "save").resolve("filter");
    LongBloomFilter filter = trial.filled(1_000, 500);
    filter.save(file);
    byte[] old = Files.readAllBytes(file);
    Path link = Files.createLink(file.resolveSibling("old"), file);
    filter.addAll(Keys.range(500, 500));
    filter.save(file);
    assertThat(Arrays.equals(Files.readAllBytes(link), old)).as("the old file intact").isTrue();
    BloomFilter<Long> loaded = trial.adopt(trial.factory.load(file, KeyType.LONG));
    requirePresent(loaded, 0, 1_000, "from a saved file");
  }

  static void otherKeyType(Trial trial) throws IOException {
    BloomFilter<String> strings = trial.create(trial.spec(100, 0.01), KeyType.STRING);
    strings.add("ada");
    byte[] file = bytesOf(strings);
    for (KeyType<?> other : List.of(KeyType.LONG, KeyType.BYTES, KeyType.UUID)) {
      Trial.requireRefused(
          IOException.class,
          "a file of string keys loaded as " + other,
          () -> trial.read(new ByteArrayInputStream(file), other));
    }
  }
}
