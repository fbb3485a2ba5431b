package dev.bloomery.benchmarks.redis;

import dev.bloomery.FilterSpec;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;

/** A {@code redis-server} of the benchmark's own, on loopback and without persistence. */
final class LocalRedis implements AutoCloseable {

  final String url;
  private final Process process;

  LocalRedis() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    url = "redis://127.0.0.1:" + port;
    process =
        new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", "" + port, "--save", "")
            .start();
    BufferedReader log = process.inputReader(StandardCharsets.UTF_8);
    if (log.lines().noneMatch(line -> line.contains("Ready to accept connections"))) {
      throw new IOException("redis-server didn't start");
    }
  }

  FilterSpec spec() {
    return FilterSpec.of("redis").with("url", url).with("name", "benchmark");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
