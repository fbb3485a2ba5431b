package dev.bloomery.cli;

import static dev.bloomery.cli.Shell.pipe;
import static dev.bloomery.cli.Shell.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {

  @TempDir Path folder;
  private Path filter;

  @BeforeEach
  void build() {
    filter = folder.resolve("f.bloom");
    pipe("ada\ngrace\n-v\n", "build", "-o", filter, "--fpp", "1e-9").ok();
  }

  @Test
  void selectsAndExitsAsGrepDoes() {
    String keys = "ada\r\nAda\n\nada \ngrace\nada";

    assertThat(pipe(keys, "check", filter).ok()).isEqualTo("ada\ngrace\nada\n");
    assertThat(pipe(keys, "check", "-v", filter).ok()).isEqualTo("Ada\nada \n");
    assertThat(pipe(keys, "check", "-c", filter).ok()).isEqualTo("3\n");
    assertThat(pipe(keys, "check", "-vc", filter).ok()).isEqualTo("2\n");
    assertThat(pipe(keys, "check", "-q", filter).ok()).isEmpty();
    assertThat(run("check", filter, "alan")).isEqualTo(new Result(1, "", ""));
    assertThat(run("check", "-c", filter, "alan")).isEqualTo(new Result(1, "0\n", ""));
    assertThat(run("check", "-v", filter, "ada")).isEqualTo(new Result(1, "", ""));
  }

  @Test
  void readsArgumentsThenFilesAndStandardInputOnlyIfAsked() throws IOException {
    Path file = Files.writeString(folder.resolve("keys"), "b");

    assertThat(pipe("c", "check", "-v", filter, "a").ok()).isEqualTo("a\n");
    assertThat(pipe("c", "check", "-v", filter, "a", "-f", file, "-f", "-").ok())
        .isEqualTo("a\nb\nc\n");
  }

  @Test
  void anArgumentIsAlwaysAKey() throws IOException {
    Path file = Files.writeString(folder.resolve("keys"), "ada");

    assertThat(run("check", filter, "--", "-v").ok()).isEqualTo("-v\n");
    assertThat(run("check", "-v", filter, "@" + file, "\"ada\"").ok())
        .isEqualTo("@" + file + "\n\"ada\"\n");
    assertThat(run("check", filter, file).err()).contains("names a file", "-f");
  }

  @Test
  void aKeyThatTheJvmCouldNotDecodeIsAnError() {
    run("check", filter, "ada", "Gr\uFFFD\uFFFDe").fails("key 2", "standard input");
  }

  @Test
  void anArgumentCutFromAFileIsAnErrorAndNotAnotherKey() {
    for (String argument : new String[] {"ada\r", "ada\ngrace", "\uFEFFada"}) {
      run("check", filter, argument).fails("key 1", "standard input");
      run("add", filter, "alan", argument).fails("key 2", "standard input");
    }
  }

  @Test
  void aKeyThatStartsLikeTheHelpOptionIsNoSuccess() {
    run("check", filter, "-hello").fails("put -- before");
    run("add", filter, "alan", "-hello").fails("put -- before");
    run("check", filter, "-chin").fails("put -- before");
    assertThat(run("check", filter, "-h").ok()).startsWith("Usage:");
  }

  @Test
  void readsLinesAsBytesButNotAsAProgramsOwnKeyType() throws IOException {
    BloomFilter<byte[]> bytes = BloomFilters.create(FilterSpec.defaults(), KeyType.BYTES);
    bytes.add("é".getBytes(UTF_8));
    bytes.save(filter);
    run("check", filter, "é").ok();

    BloomFilters.create(FilterSpec.defaults(), KeyType.of("point", key -> new byte[0]))
        .save(filter);
    run("check", filter, "é").fails("keys of type 'point'");
    assertThat(run("info", filter).ok()).contains("point");
  }

  @Test
  void aMisplacedArgumentShowsNoPassword() {
    String address = "redis://app:hun//ter@2@127.0.0.1:1#users";
    for (Result refused :
        new Result[] {
          run(address),
          run("info", filter, address),
          run("build", address, "-o", filter),
          run("merge", filter, address, "-o", filter),
          run("check", filter, "-f", address),
          run("check", address.replace("redis", "valkey"), "ada"),
          run("check", "type=redis, name=users, password=hun//ter/", "ada"),
          run("check", filter, "--password=hunter")
        }) {
      refused.fails("bloomery: ");
      assertThat(refused.err()).doesNotContain("hun", "ter@", "ter/");
    }
  }

  @Test
  void aBadFilterOrCommandIsOneLine() throws IOException {
    byte[] whole = Files.readAllBytes(filter);
    Files.write(filter, Arrays.copyOf(whole, whole.length - 1));

    run("check", filter, "ada").fails("f.bloom", "truncated");
    run("check", folder.resolve("no\nne"), "ada").fails("no such file");
    run("check", folder, "ada").fails("regular file");
    run("check").fails("FILTER", "bloomery check --help");
    run("check", filter, "--colour").fails("--colour");
    run("chek").fails("'chek'", "check");
  }
}
