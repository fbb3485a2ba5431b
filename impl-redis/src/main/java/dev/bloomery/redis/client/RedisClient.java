package dev.bloomery.redis.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bloomery.spi.FilterConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/**
 * Sends commands to a server or a Cluster. Jedis's own cluster client can't say which server gave a
 * reply, and that is what validity rests on, so this one routes over plain Jedis connections.
 */
public final class RedisClient implements AutoCloseable {

  /** The spec keys that say how to connect. */
  public static final Set<String> OPTIONS =
      Set.of("url", "user", "password", "cacert", "nodes", "timeoutMillis");

  private static final int MAX_REDIRECTIONS = 5;
  private static final long MOVE_PAUSE = MILLISECONDS.toNanos(5);
  private static final CommandArguments ASKING = new CommandArguments(Protocol.Command.ASKING);

  private final Duration timeout;
  private final Topology topology;
  private final Future<?> watchdog;

  /** Checks the settings. It connects only when first used. */
  public RedisClient(FilterConfig config) {
    Endpoint endpoint = new Endpoint(config);
    timeout = endpoint.timeout;
    topology = new Topology(endpoint);
    watchdog = Background.every(timeout.dividedBy(10), topology::closeOverdueLinks);
  }

  /** Returns how long a call may take. */
  public Duration timeout() {
    return timeout;
  }

  /** Sends one command. */
  public Reply send(Command command) {
    return send(List.of(command)).get(0);
  }

  /** Sends commands in one round trip to each server concerned, and returns a reply for each. */
  public List<Reply> send(List<Command> commands) {
    return send(commands, timeout);
  }

  /** Sends commands that need more time than usual. */
  public List<Reply> send(List<Command> commands, Duration allowed) {
    if (commands.isEmpty()) {
      return List.of();
    }
    long due = System.nanoTime() + allowed.toNanos();
    Node[] owners;
    try {
      owners = topology.owners(due);
    } catch (IOException e) {
      return Collections.nCopies(
          commands.size(), Reply.failed(String.valueOf(e.getMessage()), null));
    }
    Map<Node, List<Integer>> shares = new LinkedHashMap<>();
    for (int i = 0; i < commands.size(); i++) {
      Node owner = Topology.owner(owners, commands.get(i).key);
      shares.computeIfAbsent(owner, unused -> new ArrayList<>()).add(i);
    }
    Reply[] replies = new Reply[commands.size()];
    shares.forEach(
        (node, share) -> {
          List<CommandArguments> pipeline = new ArrayList<>(share.size());
          boolean repeatable = true;
          for (int i : share) {
            pipeline.add(commands.get(i).arguments);
            repeatable &= commands.get(i).repeatable;
          }
          List<Reply> answers = node.send(pipeline, repeatable, due);
          for (int i = 0; i < share.size(); i++) {
            replies[share.get(i)] = follow(node, commands.get(share.get(i)), answers.get(i), due);
          }
        });
    return Arrays.asList(replies);
  }

  private Reply follow(Node node, Command command, Reply reply, long due) {
    for (int hops = 0; !reply.succeeded(); ) {
      if (command.onlyAtOwner && reply.slotIsMoving()) {
        // A move is usually brief. Half of the time is kept for the other commands.
        if (due - System.nanoTime() < timeout.toNanos() / 2
            || Thread.currentThread().isInterrupted()) {
          return Reply.failed(node.describe("is moving a slot: try again when that is done"), null);
        }
        LockSupport.parkNanos(MOVE_PAUSE);
        reply = node.send(List.of(command.arguments), command.repeatable, due).get(0);
        continue;
      }
      topology.refreshSoon(reply.error instanceof JedisRedirectionException);
      if (hops++ == MAX_REDIRECTIONS || !(reply.error instanceof JedisRedirectionException to)) {
        break;
      }
      node = topology.node(to.getTargetNode(), node);
      List<CommandArguments> pipeline =
          to instanceof JedisAskDataException
              ? List.of(ASKING, command.arguments)
              : List.of(command.arguments);
      reply = node.send(pipeline, command.repeatable, due).get(pipeline.size() - 1);
    }
    return reply;
  }

  @Override
  public void close() {
    topology.close();
    watchdog.cancel(false);
  }
}
