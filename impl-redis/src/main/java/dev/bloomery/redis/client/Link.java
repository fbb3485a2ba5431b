package dev.bloomery.redis.client;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** One connection, used by one thread at a time. */
final class Link {
  /*
   * The socket has no timeout of its own. That would bound each read rather than the call, and
   * wouldn't bound a write to a paused server at all. Instead another thread closes the socket
   * once the call is overdue, which also saves two system calls on every read.
   */

  private static final long IDLE = Long.MIN_VALUE;
  private static final long EXPIRED = Long.MIN_VALUE + 1;

  private final Endpoint endpoint;
  private final HostAndPort address;
  private final Socket socket = new Socket();
  private final AtomicLong deadline = new AtomicLong(IDLE);
  private @Nullable Connection connection;

  Link(Endpoint endpoint, HostAndPort address) {
    this.endpoint = endpoint;
    this.address = address;
  }

  /** Sends a pipeline, connecting first if need be. An error reply is an element of the result. */
  List<Object> exchange(List<CommandArguments> commands, long due) {
    deadline.set(due);
    try {
      if (connection == null) {
        connection = logIn();
      }
      for (CommandArguments command : commands) {
        connection.sendCommand(command);
      }
      return connection.getMany(commands.size());
    } finally {
      deadline.compareAndSet(due, IDLE);
    }
  }

  private Connection logIn() {
    return new Connection(
        this::connect,
        DefaultJedisClientConfig.builder()
            .serverDefaultProtocol()
            .timeoutMillis(0)
            .clientSetInfoConfig(ClientSetInfoConfig.DISABLED)
            .user(endpoint.user)
            .password(endpoint.password)
            .database(endpoint.database)
            .build());
  }

  private Socket connect() {
    try {
      socket.setTcpNoDelay(true);
      socket.setKeepAlive(true);
      socket.connect(new InetSocketAddress(address.getHost(), address.getPort()));
      if (endpoint.tls == null) {
        return socket;
      }
      SSLSocket secure =
          (SSLSocket) endpoint.tls.createSocket(socket, address.getHost(), address.getPort(), true);
      SSLParameters parameters = secure.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      secure.setSSLParameters(parameters);
      secure.startHandshake();
      return secure;
    } catch (IOException e) {
      throw new JedisConnectionException(e);
    }
  }

  void closeIfOverdue(long now) {
    long due = deadline.get();
    if (due != IDLE && now - due >= 0 && deadline.compareAndSet(due, EXPIRED)) {
      close();
    }
  }

  boolean expired() {
    return deadline.get() == EXPIRED;
  }

  void close() {
    try {
      socket.close();
    } catch (IOException e) {
      // The link is of no further use either way.
    }
  }
}
