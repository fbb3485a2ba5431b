package dev.bloomery.cli;

import static dev.bloomery.cli.Shell.keys;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.cli.Shell.Result;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only real processes show: pipes, locks, locales, terminals and limits. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LauncherIT {

  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  @TempDir Path folder;
  private final List<Process> started = new ArrayList<>();

  /** The first run prepares the launcher's files, which no test's limits should apply to. */
  @BeforeAll
  static void runOnce() throws Exception {
    ProcessBuilder version = new ProcessBuilder(ROOT.resolve("bloomery").toString(), "--version");
    version.environment().put("JAVA_HOME", System.getProperty("java.home"));
    assertThat(finish(version.start()).out()).matches("bloomery \\d.*\n");
  }

  @BeforeEach
  void build() {
    Shell.pipe("a\nGrüße\n", "build", "-o", folder.resolve("f")).ok();
  }

  @AfterEach
  void stop() {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  @Test
  void answersEachLineOfALivePipe() throws Exception {
    Process check = start("bloomery check f");
    BufferedReader answers = check.inputReader(UTF_8);
    try (Writer keys = check.outputWriter(UTF_8)) {
      for (String key : List.of("a", "Grüße", "a")) {
        keys.append(key).append('\n').flush();
        assertThat(answers.readLine()).isEqualTo(key);
      }
    }
    assertThat(check.waitFor()).isZero();
  }

  @Test
  void endsQuietlyOnAClosedPipe() throws Exception {
    assertThat(bash("yes a 2>/dev/null | bloomery check f | head -1; echo ${PIPESTATUS[1]}").ok())
        .isEqualTo("a\n0\n");
    bash("yes a 2>/dev/null | bloomery check -q f").ok();
  }

  @Test
  void aFullDiskIsAnErrorAndKeepsTheOldFilter() throws Exception {
    byte[] before = Files.readAllBytes(folder.resolve("f"));

    bash("bloomery check f a >/dev/full").fails("standard output", "No space");
    bash("ulimit -f 100; seq 9 | bloomery build -o f -n 1e6").fails("f: File too large");

    assertThat(folder.resolve("f")).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactly("f");
  }

  @Test
  void aKillDuringASaveLeavesOnlyAWholeFilter() throws Exception {
    Process build = start("exec bloomery build -o f -n 2e8 <<<a");
    while (build.isAlive() && Stream.of(folder.toFile().list()).noneMatch(n -> n.endsWith("tmp"))) {
      Thread.sleep(1);
    }
    build.toHandle().destroy();
    finish(build);

    assertThat(folder.toFile().list()).containsExactly("f");
    Shell.run("check", folder.resolve("f"), "a").ok();
  }

  @Test
  void standardInputIsTreatedAsAnyFileOfKeys() throws Exception {
    bash("echo a >keys; bloomery build -o keys <keys").fails("overwrite its own keys");
    assertThat(folder.resolve("keys")).hasContent("a");
    bash("bloomery check f <.").fails("standard input: ");
  }

  @Test
  void aJvmThatCannotStartIsAnErrorAndNotAnAbsentKey() throws Exception {
    Result tooSmall = bash("JAVA_OPTS=-Xmx8 bloomery check f a");

    tooSmall.fails("Too small maximum heap", "JAVA_OPTS");
    assertThat(tooSmall.out()).isEmpty();
    bash("JAVA_OPTS=-XX:+NoSuchOption bloomery check f a").fails("NoSuchOption");
    bash("mkdir bin; printf '#!/bin/sh\\necho too old; exit 1' >bin/java; chmod +x bin/java;"
            + " JAVA_HOME=. bloomery check f a")
        .fails("too old", "Java 17");
  }

  @Test
  void theLocaleChangesNothing() throws Exception {
    String key = "$'Gr\\xc3\\xbc\\xc3\\x9fe'";

    assertThat(bash("LC_ALL=C bloomery check f " + key).ok()).isEqualTo("Grüße\n");
    bash("bloomery check f $'Gr\\xfc\\xdfe'").fails("key 1 is not valid");
    bash("LC_ALL=C \"$JAVA_HOME/bin/java\" -jar \"$JAR\" check f " + key)
        .fails("key 1 is not valid");
  }

  @Test
  void addsAtOnceLoseNothing() throws Exception {
    // Loading and saving 30 MB takes long enough for unlocked adds to overlap.
    Shell.run("build", "-o", folder.resolve("f"), "-n", "2e7").ok();
    Files.createSymbolicLink(folder.resolve("link"), Path.of("f"));
    List<Process> adds = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      adds.add(start("bloomery add " + (i % 2 == 0 ? "f" : "link")));
      // More than a pipe holds, so this returns only once the command is reading.
      adds.get(i).getOutputStream().write(keys(20_000 * i, 20_000 * (i + 1)).getBytes(UTF_8));
    }
    for (Process add : adds) {
      add.getOutputStream().close();
    }
    for (Process add : adds) {
      finish(add).ok();
    }

    assertThat(Shell.pipe(keys(0, 100_000), "check", "-c", folder.resolve("f")).ok())
        .isEqualTo("100000\n");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("f", "link");
  }

  @Test
  void needsOnlyTheFiltersMemory() throws Exception {
    String keys = "seq -f 'a-long-enough-key-%.0f' 3000000";
    String script =
        "export JAVA_OPTS=-Xmx20m; %s | bloomery build -o f && %s | bloomery check f | wc -l";

    assertThat(bash(script.formatted(keys, keys)).ok()).isEqualTo("3000000\n");
    bash("JAVA_OPTS=-Xmx20m bloomery build -o f -n 1e8").fails("-Xmx in JAVA_OPTS");
  }

  @Test
  void aGrowingFilterIsNotSavedPastWhatItsHashAllows() throws Exception {
    // 1e-12 of 2^64 hashes is 18.4 million.
    bash("seq 19000000 | bloomery build -o f -n 1e6 -p 1e-12")
        .fails("target of 1e-12", "a higher fpp");
  }

  @Test
  void showsProgressOnATerminalOnly() throws Exception {
    String slow = "(seq 500000; sleep 0.5; seq 9) | bloomery build -o f";

    assertThat(bash("script -qec '" + slow + "' /dev/null").ok())
        .containsSubsequence("reading standard input", "\033[K", "f: 500,009 keys");
    assertThat(bash(slow).ok()).isEmpty();
  }

  private Result bash(String script) throws Exception {
    Process process = start(script);
    process.getOutputStream().close();
    return finish(process);
  }

  private Process start(String script) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("bash", "-c", script).directory(folder.toFile());
    Map<String, String> environment = builder.environment();
    environment.put("PATH", ROOT + ":" + environment.get("PATH"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("JAR", ROOT.resolve("cli/target/bloomery.jar").toString());
    environment.remove("JAVA_TOOL_OPTIONS"); // The JVM would announce it on standard error.
    Process process = builder.start();
    started.add(process);
    return process;
  }

  private static Result finish(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), out, err);
  }
}
