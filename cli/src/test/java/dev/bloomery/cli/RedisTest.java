package dev.bloomery.cli;

import static dev.bloomery.cli.Shell.keys;
import static dev.bloomery.cli.Shell.pipe;
import static dev.bloomery.cli.Shell.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilters;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.cli.Shell.Result;
import dev.bloomery.redis.testing.RedisServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisTest {

  @AutoClose RedisServer server;
  private Path file;
  private String address;

  @BeforeEach
  void start(@TempDir Path folder) {
    server = RedisServer.start();
    file = folder.resolve("f");
    address = server.url() + "#users";
  }

  @ParameterizedTest
  @ValueSource(strings = {"type=blocked", "type=counting, hash=murmur3, seed=random"})
  void aPublishedFilterAnswersAsItsFileDoes(String spec) {
    publish(keys(0, 3000), "--spec", spec);

    assertThat(pipe(keys(0, 9000), "check", address).ok())
        .startsWith(keys(0, 3000))
        .isEqualTo(pipe(keys(0, 9000), "check", file).ok());
    assertThat(run("info", address).ok()).contains("type=redis", "capacity=3000");
  }

  /** The larger number of keys goes through a temporary file. */
  @ParameterizedTest
  @ValueSource(ints = {10, 140_000})
  void addingInRedisAndDownloadingEqualsAddingToTheFile(int count) {
    publish("ada", "--spec", "type=blocked, capacity=200_000, hash=murmur3, seed=random");
    Path copy = file.resolveSibling("copy");

    pipe(keys(0, count), "add", address).ok();
    run("download", address, "-o", copy).ok();

    pipe(keys(0, count), "add", file).ok();
    assertThat(copy).hasSameBinaryContentAs(file);
  }

  @Test
  void aRefusedAddChangesNothing() {
    publish(keys(0, 500), "--spec", "type=blocked, capacity=1000");
    Path copy = file.resolveSibling("copy");

    pipe(keys(500, 600) + "\0", "add", address).fails("line 101");
    pipe(keys(500, 2000), "add", address).fails("capacity=2", "or more, or pass --allow-overfill");

    run("download", address, "-o", copy).ok();
    assertThat(copy).hasSameBinaryContentAs(file);
    pipe(keys(500, 2000), "add", address, "--allow-overfill").ok();
    assertThat(pipe(keys(0, 2000), "check", "-c", address).ok()).isEqualTo("2000\n");
  }

  @Test
  void addNoticesAFilterPublishedMeanwhile() {
    publish("ada", "--spec", "type=blocked, capacity=100, seed=1");
    InputStream publishingMeanwhile =
        new ByteArrayInputStream(new byte[] {'a'}) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            publish("ada", "--spec", "type=blocked, capacity=100, seed=2");
            return super.read(bytes, offset, length);
          }
        };

    pipe(publishingMeanwhile, "add", address).fails("published again meanwhile");
  }

  @Test
  void theLibraryOpensIt() {
    publish("42", "--spec", "type=blocked", "--key-type", "long");

    try (LongBloomFilter ids = BloomFilters.createForLongs(server.spec("users"))) {
      assertThat(ids.mightContain(42)).isTrue();
      assertThat(ids.mightContain(43)).isFalse();
      ids.add(43);
    }
    run("check", address, "43").ok();
  }

  @Test
  void aFilterThatCannotBeTrustedIsAnErrorAndNotAMatch() {
    run("check", address, "ada").fails("#users: no such filter");
    publish("ada", "--spec", "type=blocked");
    server.run("SAVE");
    server.restart();

    Result rolledBack = run("check", address, "bob");

    rolledBack.fails("can't be trusted", "publish it again");
    assertThat(rolledBack.out()).isEmpty();
    run("info", address).fails("can't be trusted");
    run("add", address, "bob").fails("can't be trusted");
    run("download", address, "-o", file).fails("can't be trusted");
    server.kill();
    run("check", address, "ada").fails(server.port + " can't be reached");
  }

  @Test
  void aRestoreIsNamedAsACauseOfDistrust() {
    publish("ada", "--spec", "type=blocked");
    String seal = "bloomery:{users:0}:seal";
    byte[] dump = server.ask(jedis -> jedis.dump(seal));
    server.run("DEL", seal);
    server.ask(jedis -> jedis.restore(seal, 0, dump));

    run("check", address, "bob").fails("moved or restored", "publish it again");
  }

  @Test
  void aPasswordIsNeverShown() throws IOException {
    publish("ada", "--spec", "type=blocked");
    server.run("CONFIG", "SET", "requirepass", "hunter2");
    String login = address.replace("://", "://:hunter2@");

    run("check", address, "ada", "--redis", "password=hunter2").ok();
    assertThat(run("info", "--json", login).ok()).doesNotContain("hunter");
    run("add", login, "ada").ok();
    run("download", login, "-o", file).ok();
    assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("hunter");
    for (Result refused :
        new Result[] {
          run("check", login + "2", "ada"),
          run("check", login.replace("hunter2", "hunter3"), "ada"),
          run("check", login.replace("#users", ""), "ada"),
          run("check", address, "ada", "--redis", "hunter2"),
          run("check", address, "ada", "--redis", "user=app, hunter2"),
          run("remove", login, "ada")
        }) {
      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.err()).doesNotContain("hunter");
    }
  }

  @Test
  void refusesWhatRedisCannotDo() {
    pipe("ada", "build", "-o", file).ok();
    String spec = server.spec("users").toString();

    run("publish", file, address).fails("type=scalable", "--spec type=blocked");
    run("publish", file, server.url()).fails("redis://HOST:6379#NAME");
    run("build", "-o", address).fails("publish");
    run("build", "-o", file, "--spec", spec).fails("can't be saved");
    run("measure", "--spec", spec).fails("shared filter");
    assertThat(server.keys("*")).isEmpty();
  }

  private void publish(String keys, String... options) {
    String[] build = {"build", "-o", file.toString()};
    pipe(keys, Stream.concat(Stream.of(build), Stream.of(options)).toArray()).ok();
    run("publish", file, address).ok();
  }
}
