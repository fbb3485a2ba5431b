package dev.bloomery.redis.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.bloomery.FilterSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.SafeEncoder;

/** A real server on a free loopback port. {@code -Dredis.server=PATH} picks another build. */
public final class RedisServer implements AutoCloseable {

  public static final String HOST = "127.0.0.1";

  private static final String PROGRAM = System.getProperty("redis.server", "redis-server");
  private static final int CLUSTER_BUS_OFFSET = 10_000;

  public final int port = freePort();
  private final List<String> command = new ArrayList<>();
  private final Path folder;
  private Process process;

  private RedisServer(String... options) throws IOException {
    folder = Files.createTempDirectory("bloomery-redis");
    command.addAll(List.of(PROGRAM, "--bind", HOST, "--port", "" + port, "--dir", "" + folder));
    command.addAll(List.of("--save", "", "--repl-diskless-sync-delay", "0"));
    command.addAll(List.of(options));
  }

  /** Starts a server. With none installed it skips the test, or under CI fails it. */
  public static RedisServer start(String... options) {
    try {
      RedisServer server = new RedisServer(options);
      server.launch();
      return server;
    } catch (IOException e) {
      if ("true".equals(System.getenv("CI"))) {
        throw new AssertionError("CI needs " + PROGRAM, e);
      }
      return abort("needs " + PROGRAM + ": " + e.getMessage());
    }
  }

  private void launch() throws IOException {
    Path log = folder.resolve("log");
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Wait.until(
        "the server is up",
        () -> !process.isAlive() || Files.readString(log).contains("eady to accept connections"));
    if (!process.isAlive()) {
      throw new AssertionError("the server ended: " + Files.readString(log));
    }
  }

  /** Picks below the ephemeral range, so that no client takes the port during a restart. */
  public static int freePort() {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(12_000, 22_000);
      if (isFree(port) && isFree(port + CLUSTER_BUS_OFFSET)) {
        return port;
      }
    }
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException e) {
      return false;
    }
  }

  public String url() {
    return "redis://" + HOST + ":" + port;
  }

  /** Returns a spec whose deadline is too long for a busy machine to miss. */
  public FilterSpec spec(String name) {
    return FilterSpec.of("redis")
        .with("url", url())
        .with("name", name)
        .with("timeoutMillis", 10_000);
  }

  public <T> T ask(Function<Jedis, T> question) {
    try (Jedis jedis =
        new Jedis(
            new HostAndPort(HOST, port),
            DefaultJedisClientConfig.builder()
                .serverDefaultProtocol()
                .timeoutMillis(20_000)
                .build())) {
      return question.apply(jedis);
    }
  }

  /** Runs a command, and returns its reply as text. */
  public String run(String name, Object... arguments) {
    String[] texts = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    Object reply = ask(jedis -> jedis.sendCommand(Protocol.Command.valueOf(name), texts));
    return String.valueOf(SafeEncoder.encodeObject(reply));
  }

  public List<String> keys(String pattern) {
    return ask(jedis -> jedis.keys(pattern)).stream().sorted().toList();
  }

  public void awaitSync() {
    Wait.until(
        "the replica is in step", () -> run("INFO", "replication").contains("link_status:up"));
  }

  /** Makes this replica miss all later writes: it reconnects with a password that is refused. */
  public void fallBehind() {
    run("CONFIG", "SET", "masterauth", "wrong");
    run("CLIENT", "KILL", "TYPE", "master");
  }

  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Kills the server, and starts it again from whatever it last saved. */
  public void restart() {
    kill();
    try {
      launch();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void pause() {
    signal("STOP");
  }

  public void resume() {
    signal("CONT");
  }

  private void signal(String name) {
    try {
      new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    kill();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
