package dev.bloomery.cli;

import static dev.bloomery.cli.Shell.keys;
import static dev.bloomery.cli.Shell.pipe;
import static dev.bloomery.cli.Shell.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilters;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.cli.Shell.Result;
import dev.bloomery.redis.testing.RedisServer;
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
    server.kill();
    run("check", address, "ada").fails(server.port + " can't be reached");
  }

  @Test
  void aPasswordIsNeverShown() {
    publish("ada", "--spec", "type=blocked");
    server.run("CONFIG", "SET", "requirepass", "hunter2");
    String login = address.replace("://", "://:hunter2@");

    run("check", address, "ada", "--redis", "password=hunter2").ok();
    assertThat(run("info", "--json", login).ok()).doesNotContain("hunter");
    for (Result refused :
        new Result[] {
          run("check", login + "2", "ada"),
          run("check", login.replace("hunter2", "hunter3"), "ada"),
          run("check", login.replace("#users", ""), "ada"),
          run("add", login, "ada")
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
