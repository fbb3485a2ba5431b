package dev.bloomery.cli;

import static dev.bloomery.cli.Shell.keys;
import static dev.bloomery.cli.Shell.pipe;
import static dev.bloomery.cli.Shell.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests add, remove and merge. */
class ChangeTest {

  @TempDir Path folder;

  @Test
  void theDefaultFilterGrows() {
    Path filter = build("f", "", keys(0, 10));

    pipe(keys(10, 20_000), "add", filter).ok();

    assertHolds(filter, 0, 20_000);
    assertThat(run("info", "--json", filter).ok()).contains("\"overCapacity\": false");
  }

  @ParameterizedTest
  @ValueSource(strings = {"blocked", "standard", "counting"})
  void addRefusesToOverfill(String type) throws IOException {
    Path filter = build("f", "capacity=1000, type=" + type, keys(0, 500));
    pipe(keys(400, 950), "add", filter).ok();
    byte[] before = Files.readAllBytes(filter);

    pipe(keys(950, 2000), "add", filter).fails("target of 0.01", "capacity=2", "type=scalable");

    assertThat(filter).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactly("f");
    pipe(keys(950, 2000), "add", "--allow-overfill", filter).ok();
    run("add", filter, "key-1").ok();
    assertHolds(filter, 0, 2000);
  }

  @Test
  void aBadLineAddsNothing() throws IOException {
    Path filter = build("f", "", "");
    byte[] before = Files.readAllBytes(filter);

    pipe(keys(0, 50_000) + "\0", "add", filter).fails("line 50001");

    assertThat(filter).hasBinaryContent(before);
  }

  @Test
  void addDoesNotTakeAFileOfKeysForOneKey() throws IOException {
    Path filter = build("f", "", "");
    Path file = Files.writeString(folder.resolve("keys"), keys(0, 5));

    run("add", filter, file).fails("names a file", "-f", "--");
    run("add", filter, "-f", file).ok();
    run("add", filter, "--", file).ok();

    assertHolds(filter, 0, 5);
    run("check", filter, "--", file).ok();
  }

  @Test
  void addNoticesARebuildWithAnotherSeed() {
    Path filter = build("f", "seed=1", "");
    InputStream rebuildingMeanwhile =
        new ByteArrayInputStream(new byte[] {'a'}) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            build("f", "seed=2", "");
            return super.read(bytes, offset, length);
          }
        };

    pipe(rebuildingMeanwhile, "add", filter).fails("another hash or seed");
  }

  @Test
  void removeTakesOnlyItsKeys() {
    Path filter = build("f", "type=counting, fpp=1e-9", keys(0, 1000));

    pipe(keys(0, 500), "remove", filter).ok();

    assertThat(pipe(keys(0, 1000), "check", filter).ok()).isEqualTo(keys(500, 1000));
  }

  @Test
  void removeRefusesAListWithKeysThatWereNeverAdded() throws IOException {
    Path filter = build("f", "type=counting, fpp=1e-9", keys(0, 3));
    byte[] before = Files.readAllBytes(filter);

    run("remove", filter, "key-0", "stranger").fails("1 of 2 keys", "--skip-absent");
    assertThat(filter).hasBinaryContent(before);

    run("remove", filter, "key-0", "stranger", "--skip-absent").ok();
    assertThat(pipe(keys(0, 3), "check", filter).ok()).isEqualTo(keys(1, 3));
  }

  @Test
  void removeNeedsCounters() {
    run("remove", build("f", "type=blocked", "a"), "a").fails("can't remove", "type=counting");
  }

  @ParameterizedTest
  @ValueSource(strings = {"blocked", "standard", "counting", "scalable"})
  void mergeJoinsPartsUpToTheirCapacity(String type) throws IOException {
    String spec = "capacity=1000, type=" + type;
    Path first = build("a", spec, keys(0, 300));

    run(
            "merge",
            first,
            build("b", spec, keys(300, 600)),
            build("c", spec, keys(600, 900)),
            "-o",
            first)
        .ok();

    assertHolds(first, 0, 900);
    byte[] before = Files.readAllBytes(first);
    run("merge", first, build("d", spec, keys(900, 1800)), "-o", first)
        .fails("capacity=", "or more");
    assertThat(first).hasBinaryContent(before);
  }

  @Test
  void mergeSaysWhatDiffers() {
    Path out = folder.resolve("out");

    run("merge", build("a", "seed=1", ""), build("b", "seed=2", ""), "-o", out)
        .fails("differ in seed");

    assertThat(out).doesNotExist();
  }

  private Path build(String name, String spec, String keys) {
    pipe(keys, "build", "-o", folder.resolve(name), "--spec", spec).ok();
    return folder.resolve(name);
  }

  private static void assertHolds(Path filter, int from, int to) {
    assertThat(pipe(keys(from, to), "check", "-c", filter).ok()).isEqualTo((to - from) + "\n");
  }
}
