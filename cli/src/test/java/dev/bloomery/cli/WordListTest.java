package dev.bloomery.cli;

import static dev.bloomery.cli.Shell.pipe;
import static dev.bloomery.cli.Shell.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The promise, on real words. */
class WordListTest {

  private static final Path ENGLISH = Path.of("/usr/share/dict/american-english-insane");
  private static final Path GERMAN = Path.of("/usr/share/dict/ngerman");

  @Test
  void findsEveryEnglishWordAndAtMostOnePercentOfTheGermanOnes(@TempDir Path folder)
      throws IOException {
    boolean installed = Files.exists(ENGLISH) && Files.exists(GERMAN);
    String missing = "needs the Debian packages wamerican-insane and wngerman";
    assertThat(installed || !"true".equals(System.getenv("CI"))).as(missing).isTrue();
    assumeTrue(installed, missing);
    String english = Files.readString(ENGLISH);
    Set<String> strangers = new HashSet<>(Files.readAllLines(GERMAN));
    english.lines().forEach(strangers::remove);
    Path filter = folder.resolve("words.bloom");

    run("build", ENGLISH, "-o", filter, "--spec", "type=blocked").ok();

    assertThat(pipe(english, "check", filter).ok().equals(english)).as("every word").isTrue();
    long passed = pipe(String.join("\n", strangers), "check", filter).ok().lines().count();
    System.out.printf(
        "Found all %d English words, and passed %d of %d German ones%n",
        english.lines().count(), passed, strangers.size());
    assertThat(strangers).hasSizeGreaterThan(300_000);
    assertThat(passed).isLessThanOrEqualTo(strangers.size() / 100);
  }
}
