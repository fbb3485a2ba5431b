package dev.bloomery.redis.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Which node serves which key. It may be out of date: a wrong node redirects or refuses. */
final class Topology {

  private static final long REFRESH_PAUSE = MILLISECONDS.toNanos(100);
  private static final List<CommandArguments> LIST_SLOTS =
      List.of(new CommandArguments(Protocol.Command.CLUSTER).add("SLOTS"));

  private final Endpoint endpoint;
  private final Map<HostAndPort, Node> nodes = new ConcurrentHashMap<>();
  private final AtomicBoolean refreshing = new AtomicBoolean();

  /** Null until a server has answered; then one node if it stands alone, or one for each slot. */
  private volatile Node @Nullable [] owners;

  private volatile boolean closed;

  Topology(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Returns the owners of the keys, to be read with {@link #owner}. */
  Node[] owners(long due) throws IOException {
    Node[] known = owners;
    return known != null ? known : discover(due);
  }

  static Node owner(Node[] owners, byte[] key) {
    return owners[owners.length == 1 ? 0 : JedisClusterCRC16.getSlot(key)];
  }

  private Node[] discover(long due) throws IOException {
    List<String> problems = new ArrayList<>();
    for (HostAndPort seed : endpoint.seeds) {
      Node node = node(seed);
      try {
        // A silent seed must leave time for the others.
        long now = System.nanoTime();
        return learnFrom(node, now + (due - now) / (endpoint.seeds.size() - problems.size()));
      } catch (IOException e) {
        problems.add(node.describe(e.getMessage()));
      }
    }
    throw new IOException(String.join("; ", problems));
  }

  private Node[] learnFrom(Node source, long due) throws IOException {
    Object answer = source.exchange(LIST_SLOTS, /* repeatable= */ true, due).get(0);
    Node[] learned;
    if (answer instanceof List<?> ranges) {
      learned = readSlots(source, ranges);
    } else if (owners == null
        && endpoint.seeds.size() == 1
        && standsAlone((JedisDataException) answer)) {
      learned = new Node[] {source};
    } else {
      throw new IOException("refused: " + ((JedisDataException) answer).getMessage());
    }
    owners = learned;
    return learned;
  }

  /** Tells "no cluster here" from an error that says nothing on that, such as LOADING. */
  private static boolean standsAlone(JedisDataException error) {
    String message = String.valueOf(error.getMessage());
    return message.startsWith("ERR") || message.startsWith("NOPERM");
  }

  private Node[] readSlots(Node source, List<?> ranges) {
    Node[] learned = new Node[Protocol.CLUSTER_HASHSLOTS];
    Arrays.fill(learned, source);
    Set<HostAndPort> members = new HashSet<>(endpoint.seeds);
    members.add(source.address);
    for (Object element : ranges) {
      // The first and the last slot, the primary, then its replicas.
      List<?> range = (List<?>) element;
      for (int i = 2; i < range.size(); i++) {
        List<?> server = (List<?>) range.get(i);
        String host = server.get(0) instanceof byte[] name ? new String(name, UTF_8) : "";
        Node node = node(new HostAndPort(host, intAt(server, 1)), source);
        members.add(node.address);
        if (i == 2) {
          Arrays.fill(learned, intAt(range, 0), intAt(range, 1) + 1, node);
        }
      }
    }
    for (Node node : List.copyOf(nodes.values())) {
      if (!members.contains(node.address) && nodes.remove(node.address, node)) {
        node.close();
      }
    }
    return learned;
  }

  private static int intAt(List<?> list, int index) {
    return ((Long) list.get(index)).intValue();
  }

  /** Returns the node that another one named. An empty host stands for the namer's own. */
  Node node(HostAndPort named, Node namer) {
    return node(
        named.getHost().isEmpty()
            ? new HostAndPort(namer.address.getHost(), named.getPort())
            : named);
  }

  private Node node(HostAndPort address) {
    Node node = nodes.computeIfAbsent(address, unused -> new Node(endpoint, address));
    if (closed) {
      node.close();
    }
    return node;
  }

  /** Has a cluster's slots read again, without making the caller wait for it. */
  void refreshSoon(boolean redirected) {
    Node[] known = owners;
    boolean clustered = redirected || (known != null && known.length > 1);
    if (clustered && !closed && refreshing.compareAndSet(false, true)) {
      Background.start("topology", this::refresh);
    }
  }

  private void refresh() {
    try {
      List<Node> sources = new ArrayList<>(nodes.values());
      Collections.shuffle(sources);
      for (Node source : sources) {
        try {
          learnFrom(source, System.nanoTime() + endpoint.timeout.toNanos());
          break;
        } catch (IOException e) {
          // Any other node knows as much.
        }
      }
      LockSupport.parkNanos(REFRESH_PAUSE);
    } finally {
      refreshing.set(false);
    }
  }

  void closeOverdueLinks() {
    long now = System.nanoTime();
    nodes.values().forEach(node -> node.closeOverdueLinks(now));
  }

  void close() {
    closed = true;
    nodes.values().forEach(Node::close);
  }
}
