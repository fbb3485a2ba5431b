package dev.bloomery.redis.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A fixed loopback address in front of a server, as a managed Redis has. */
public final class Proxy implements AutoCloseable {

  private final ServerSocket listener;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final Map<String, CompletableFuture<String>> toDelay = new ConcurrentHashMap<>();
  private volatile int targetPort;

  public Proxy(RedisServer target) {
    targetPort = target.port;
    try {
      listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    inBackground(this::accept);
  }

  public String url() {
    return "redis://" + RedisServer.HOST + ":" + listener.getLocalPort();
  }

  public void switchTo(RedisServer target) {
    targetPort = target.port;
    sockets.forEach(this::drop);
  }

  /** Drops every connection, now and until {@link #switchTo}. */
  public void cut() {
    targetPort = 0;
    sockets.forEach(this::drop);
  }

  /**
   * Holds back the next request that has this text, and drops its connection. Returns the step that
   * delivers it after all.
   */
  public Runnable delayNext(String text) {
    CompletableFuture<String> request = new CompletableFuture<>();
    toDelay.put(text, request);
    return () -> {
      Wait.until("a request has " + text, request::isDone);
      try (Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
        server.getOutputStream().write(request.join().getBytes(ISO_8859_1));
        server.shutdownOutput();
        server.getInputStream().readAllBytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private boolean holdsBack(byte[] buffer, int length) {
    for (var delay : toDelay.entrySet()) {
      String request = new String(buffer, 0, length, ISO_8859_1);
      if (request.contains(delay.getKey()) && delay.getValue().complete(request)) {
        return true;
      }
    }
    return false;
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket client = listener.accept();
        sockets.add(client);
        inBackground(() -> serve(client));
      } catch (IOException e) {
        // Closed.
      }
    }
  }

  private void serve(Socket client) {
    int port = targetPort;
    if (port != 0) {
      try (Socket server = new Socket(InetAddress.getLoopbackAddress(), port)) {
        inBackground(() -> copy(server, client));
        copy(client, server);
      } catch (IOException e) {
        // The target is down.
      }
    }
    drop(client);
  }

  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[1 << 16];
    try {
      to.setTcpNoDelay(true);
      for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
        if (holdsBack(buffer, length)) {
          break;
        }
        to.getOutputStream().write(buffer, 0, length);
      }
    } catch (IOException e) {
      // Either side hung up.
    }
    drop(to);
  }

  private void drop(Socket socket) {
    sockets.remove(socket);
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void inBackground(Runnable task) {
    Thread thread = new Thread(task, "proxy");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }
}
