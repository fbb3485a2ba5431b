package dev.bloomery.cli;

import static dev.bloomery.cli.Shell.pipe;
import static dev.bloomery.cli.Shell.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.cli.Shell.Result;
import dev.bloomery.redis.testing.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {

  private static final String SOURCE =
      """
      public class Weak implements dev.bloomery.spi.HashStrategy {
        public String name() { return "weak"; }
        public long hash(byte[] bytes, int offset, int length, long seed) {
          return bytes[offset] * 0x9E3779B97F4A7C15L;
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void aUsersJarServesEveryCommand() throws IOException {
    Path plugins = pluginFolder("Weak\n");
    Path filter = folder.resolve("f");

    assertThat(run("plugins", "--plugins", plugins).ok()).contains("weak", "xxh3", "blocked");
    pipe("ada", "build", "-o", filter, "--spec", "hash=weak", "--plugins", plugins).ok();
    assertThat(run("check", filter, "alan", "bob", "--plugins", plugins).ok()).isEqualTo("alan\n");
    run("check", filter, "ada").fails("hash=weak", "--plugins DIR");
    assertThat(run("measure", "-s", "hash=weak", "-n", 1000, "--plugins", plugins).status())
        .isEqualTo(1);
  }

  @Test
  void aUsersHashGoesToRedisAndBack() throws IOException {
    Path plugins = pluginFolder("Weak\n");
    Path filter = folder.resolve("f");
    String spec = "type=blocked, capacity=100, hash=weak";
    pipe("ada", "build", "-o", filter, "--spec", spec, "--plugins", plugins).ok();

    try (RedisServer server = RedisServer.start()) {
      String address = server.url() + "#users";
      run("publish", filter, address, "--plugins", plugins).ok();
      run("add", address, "bob", "--plugins", plugins).ok();
      run("download", address, "-o", filter, "--plugins", plugins).ok();
    }
    assertThat(run("check", filter, "alan", "bill", "cy", "--plugins", plugins).ok())
        .isEqualTo("alan\nbill\n");
  }

  @Test
  void aBrokenPluginIsReportedAndHidesNoOther() throws IOException {
    Result result = run("plugins", "--plugins", pluginFolder("Missing\nWeak\n"));

    assertThat(result.out()).contains("weak");
    result.fails("Missing");
  }

  @Test
  void aFolderWithNoGoodJarIsAnError() throws IOException {
    run("plugins", "--plugins", folder).fails("no .jar");
    Path notAJar = Files.writeString(folder.resolve("a.jar"), "text");
    run("plugins", "--plugins", folder).fails("a.jar: not a jar");
    run("plugins", "--plugins", notAJar).fails("not a folder");
  }

  private Path pluginFolder(String services) throws IOException {
    Path classes = folder.resolve("classes");
    Path list = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(list.resolve("dev.bloomery.spi.HashStrategy"), services);
    Path source = Files.writeString(folder.resolve("Weak.java"), SOURCE);
    Path plugins = Files.createDirectory(folder.resolve("plugins"));
    tool("javac", "-proc:none", "-d", classes.toString(), source.toString());
    tool("jar", "cf", plugins.resolve("weak.jar").toString(), "-C", classes.toString(), ".");
    return plugins;
  }

  private static void tool(String name, String... args) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, args))
        .isZero();
  }
}
