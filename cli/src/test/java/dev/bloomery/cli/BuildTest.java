package dev.bloomery.cli;

import static dev.bloomery.cli.Shell.keys;
import static dev.bloomery.cli.Shell.pipe;
import static dev.bloomery.cli.Shell.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuildTest {

  @TempDir Path folder;
  private Path filter;

  @BeforeEach
  void nameTheFilter() {
    filter = folder.resolve("f.bloom");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "type=blocked",
        "type=standard, hash=murmur3, seed=-7",
        "type=counting, seed=random",
        "capacity=10, fpp=1e-6",
      })
  void writesTheFileThatTheLibraryWouldAndReadsItsFiles(String spec) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    assertSameAsLibrary(spec, KeyType.STRING, List.of("ada", " a b\t", "Grüße", "語😀", "@x", "-v"));
    assertSameAsLibrary(spec, KeyType.LONG, List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE));
    assertSameAsLibrary(
        spec,
        KeyType.UUID,
        Stream.generate(() -> new UUID(random.nextLong(), random.nextLong())).limit(9).toList());
  }

  private <T> void assertSameAsLibrary(String spec, KeyType<T> type, List<T> keys)
      throws IOException {
    String lines = keys.stream().map(key -> key + "\n").collect(joining());
    pipe(lines, "build", "-o", filter, "--spec", spec, "--key-type", type).ok();

    BloomFilter<T> twin = BloomFilters.create(BloomFilters.load(filter, type).spec(), type);
    twin.addAll(keys);
    Path saved = folder.resolve("library.bloom");
    twin.save(saved);
    assertThat(filter).hasSameBinaryContentAs(saved);
    assertThat(pipe(lines, "check", saved).ok()).isEqualTo(lines);
  }

  @Test
  void countsMoreKeysThanItHoldsInMemoryAndLeavesNothingBehind() throws IOException {
    Path file = Files.writeString(folder.resolve("keys"), keys(0, 200_000));

    pipe(keys(200_000, 300_001), "build", file, "-", "-o", filter, "-s", "type=blocked").ok();

    assertThat(spec().capacity()).isEqualTo(300_001);
    assertThat(pipe(keys(0, 300_001), "check", "-c", filter).ok()).isEqualTo("300001\n");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("keys", "f.bloom");
  }

  @ParameterizedTest
  @ValueSource(strings = {"scalable", "blocked", "standard", "counting"})
  void buildsAnEmptyFilterFromNoKeys(String type) {
    run("build", "-o", filter, "--spec", "type=" + type).ok();
    assertThat(run("check", filter, "ada").status()).isEqualTo(1);
  }

  @Test
  void aGrowingFilterStartsNoSmallerThanItsDefault() throws IOException {
    pipe("a\n", "build", "-o", filter).ok();
    assertThat(spec().capacity()).isEqualTo(1024);
  }

  @Test
  void takesTheTextbookBitsAndHashes() throws IOException {
    pipe("x\ny\nz", "build", "-o", filter, "--spec", "type=standard, bits=18, hashes=3").ok();
    assertThat(BloomFilters.load(filter, KeyType.STRING).stats().sizeInBits()).isEqualTo(18);
    assertThat(run("info", filter).ok()).doesNotContain("fpp=");
    assertThat(run("info", "--json", filter).ok()).doesNotContain("fpp=", "\"fpp\"");

    pipe(keys(0, 100), "add", filter).fails("in place of bits and hashes");
  }

  @Test
  void refusesACapacityTooSmallForTheDistinctKeys() {
    Object[] command = {"build", "-o", filter, "-s", "type=blocked", "-n", "1000"};
    pipe(keys(0, 5000), command).fails("over its capacity of 1000", "capacity=5000");
    assertThat(folder).isEmptyDirectory();
    pipe(keys(0, 900).repeat(5), command).ok();
  }

  @Test
  void numbersAndUuidsMayHaveSpacesRoundThem() {
    pipe(" +42\t\n  \n007\n", "build", "-o", filter, "-k", "long").ok();
    assertThat(run("check", filter, "42", "7", "-42").ok()).isEqualTo("42\n7\n");

    pipe("123E4567-E89B-12D3-A456-426614174000 \n", "build", "-o", filter, "-k", "uuid").ok();
    run("check", filter, "123e4567-e89b-12d3-a456-426614174000").ok();
  }

  @Test
  void refusesALineThatIsNotItsKindOfKey() {
    pipe("1\n\n9223372036854775808", "build", "-o", filter, "-k", "long")
        .fails("standard input: line 3 is '9223372036854775808'", "not a whole number");
    pipe("123e4567-e89b-12d3-a456-42661417", "build", "-o", filter, "-k", "uuid")
        .fails("line 1", "not a UUID");
    pipe("123e4567-e89b-12d3-a456-+26614174000", "build", "-o", filter, "-k", "uuid")
        .fails("line 1", "not a UUID");
  }

  @Test
  void aFailureLeavesTheOldFilter() throws IOException {
    pipe("ada\n", "build", "-o", filter).ok();
    byte[] before = Files.readAllBytes(filter);
    Path latin = Files.writeString(folder.resolve("latin"), "a\nGrüße\n", ISO_8859_1);

    run("build", latin, "-o", filter).fails("latin: line 2", "--encoding");
    run("build", latin, "-o", filter, "--encoding", "klingon").fails("no encoding 'klingon'");
    run("build", folder.resolve("none"), "-o", filter).fails("none: no such file");
    run("build", folder, "-o", filter).fails("is a folder");
    run("build", "-o", filter, "--spec", "type=cuckoo").fails("cuckoo", "blocked", "--plugins");
    run("build", "-o", filter, "--spec", "size=9").fails("unknown spec key 'size'");
    run("build", "-o", filter, "-n", "5e10").fails("capacity=50000000000");
    run("build", filter, "-o", filter).fails("overwrite its own keys");
    run("build", "-o", folder.resolve("none/f")).fails("folder doesn't exist");
    assertThat(filter).hasBinaryContent(before);

    run("build", latin, "-o", filter, "--encoding", "windows-1252").ok();
    run("check", filter, "Grüße").ok();
  }

  @Test
  void readsASpecFromPropertiesWhichOptionsOverride() throws IOException {
    Path file = folder.resolve("app.properties");
    String text =
        "# café\r\nport=1\r\nport=2\r\nusers.type = standard \r\nusers.fpp: 0.1\r\nusers.seed=1";
    Files.writeString(file, text, UTF_16);

    run(
            "build",
            "-o",
            filter,
            "--spec-file",
            file,
            "--spec-prefix",
            "users",
            "-s",
            "seed=2",
            "-n",
            9)
        .ok();

    assertThat(spec()).hasToString("type=standard, capacity=9, fpp=0.1, hash=xxh3, seed=2");
    run("build", "-o", filter, "--spec-file", file).fails("app.properties", "port twice");
    run("build", "-o", filter, "--spec-file", file, "--spec-prefix", "user.")
        .fails("no property starts with user.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aBlankLineEndsAContinuedProperty(String end) throws IOException {
    String text = String.join(end, "logs=C:\\", "", "f.fpp=0.00\\", "  1", "f.type=blocked");
    Path file = Files.writeString(folder.resolve("app.properties"), text);

    run("build", "-o", filter, "--spec-file", file, "--spec-prefix", "f").ok();

    assertThat(spec().fpp()).isEqualTo(0.001);
  }

  private FilterSpec spec() throws IOException {
    return BloomFilters.inspect(filter).spec();
  }
}
