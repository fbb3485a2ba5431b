package dev.bloomery.redis.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** One server: a pool of links, and a memory of whether it is worth waiting for. */
final class Node {

  private static final int MAX_LINKS = 64;
  private static final long PROBE_PAUSE = MILLISECONDS.toNanos(50);
  private static final String HISTORY_FIELD = "\nmaster_replid:";
  private static final CommandArguments IDENTIFY =
      new CommandArguments(Protocol.Command.INFO).add("replication");

  final HostAndPort address;
  private final Endpoint endpoint;
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final Deque<Link> idle = new ConcurrentLinkedDeque<>();
  private final Semaphore permits = new Semaphore(MAX_LINKS);

  /** Why calls fail at once, until a probe in the background is answered. */
  private final AtomicReference<@Nullable String> outage = new AtomicReference<>();

  private volatile boolean closed;

  Node(Endpoint endpoint, HostAndPort address) {
    this.endpoint = endpoint;
    this.address = address;
  }

  /** Sends commands, and then asks the server on the same connection who it is. */
  List<Reply> send(List<CommandArguments> commands, boolean repeatable, long due) {
    List<CommandArguments> pipeline = new ArrayList<>(commands.size() + 1);
    pipeline.addAll(commands);
    pipeline.add(IDENTIFY);
    try {
      List<Object> answers = exchange(pipeline, repeatable, due);
      Reply identity = identify(answers.get(commands.size()));
      List<Reply> replies = new ArrayList<>(commands.size());
      for (Object answer : answers.subList(0, commands.size())) {
        if (answer instanceof JedisDataException error
            && (identity.succeeded() || error instanceof JedisRedirectionException)) {
          replies.add(refusal(error));
        } else {
          replies.add(identity.succeeded() ? Reply.of(answer, identity.history()) : identity);
        }
      }
      return replies;
    } catch (IOException e) {
      return Collections.nCopies(commands.size(), Reply.failed(describe(e.getMessage()), null));
    }
  }

  private Reply identify(Object answer) {
    if (answer instanceof JedisDataException error) {
      return refusal(error);
    }
    String info = new String((byte[]) answer, ISO_8859_1);
    if (!info.contains("\nrole:master")) {
      // After a failover, the same host name may lead a new connection to the new primary.
      closeIdle();
      return Reply.failed(describe("is a replica, and only a primary can be trusted"), null);
    }
    int field = info.indexOf(HISTORY_FIELD);
    if (field < 0) {
      return Reply.failed(describe("gives no master_replid, so a rollback couldn't be seen"), null);
    }
    int start = field + HISTORY_FIELD.length();
    return Reply.of(null, Long.parseUnsignedLong(info, start, start + 16, 16));
  }

  private Reply refusal(JedisDataException error) {
    return Reply.failed(describe(reason(error)), error);
  }

  String describe(@Nullable String problem) {
    return "Redis at " + address + " " + problem;
  }

  /** Sends a pipeline as it is. The exception's message completes {@link #describe}. */
  List<Object> exchange(List<CommandArguments> pipeline, boolean repeatable, long due)
      throws IOException {
    String known = outage.get();
    if (known != null) {
      throw new IOException(known);
    }
    acquirePermit(due);
    long start = System.nanoTime();
    try {
      return exchangeOnAnyLink(pipeline, repeatable, due);
    } catch (IOException e) {
      // A quick refusal costs callers nothing, so each of them may find out for itself.
      long now = System.nanoTime();
      boolean waited = now - due >= 0 || now - start > endpoint.timeout.toNanos() / 2;
      if (waited && outage.compareAndSet(null, e.getMessage())) {
        Background.start("probe", this::probeUntilAnswered);
      }
      throw e;
    } finally {
      permits.release();
    }
  }

  private void acquirePermit(long due) throws IOException {
    try {
      long left = due - System.nanoTime();
      if (left <= 0 || !(permits.tryAcquire() || permits.tryAcquire(left, NANOSECONDS))) {
        throw new IOException("couldn't be asked before the call's deadline");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("wasn't asked, because the thread was interrupted", e);
    }
  }

  private List<Object> exchangeOnAnyLink(
      List<CommandArguments> pipeline, boolean repeatable, long due) throws IOException {
    Link pooled = idle.pollFirst();
    if (pooled != null) {
      try {
        return exchangeOn(pooled, pipeline, due);
      } catch (IOException e) {
        // The server may only have restarted, or dropped connections that were idle.
        closeIdle();
        if (pooled.expired() || !repeatable) {
          throw e;
        }
      }
    }
    Link fresh = new Link(endpoint, address);
    links.add(fresh);
    return exchangeOn(fresh, pipeline, due);
  }

  private List<Object> exchangeOn(Link link, List<CommandArguments> pipeline, long due)
      throws IOException {
    boolean reusable = false;
    try {
      if (closed) {
        throw new IOException("is no longer in use");
      }
      List<Object> answers = link.exchange(pipeline, due);
      reusable = !link.expired();
      return answers;
    } catch (JedisException e) {
      // The cause is left out, since it may repeat the password.
      throw new IOException(link.expired() ? "didn't answer in time" : reason(e));
    } finally {
      if (reusable) {
        idle.addFirst(link);
      } else {
        discard(link);
      }
    }
  }

  private String reason(JedisException e) {
    String verb = e instanceof JedisConnectionException ? "can't be reached: " : "refused: ";
    return verb + endpoint.withoutPassword(String.valueOf(e.getMessage()));
  }

  private void probeUntilAnswered() {
    try {
      while (!closed && !answersProbe()) {
        LockSupport.parkNanos(PROBE_PAUSE);
      }
    } finally {
      outage.set(null);
    }
  }

  private boolean answersProbe() {
    try {
      long due = System.nanoTime() + endpoint.timeout.toNanos();
      exchangeOnAnyLink(List.of(IDENTIFY), /* repeatable= */ true, due);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  void closeOverdueLinks(long now) {
    links.forEach(link -> link.closeIfOverdue(now));
  }

  private void closeIdle() {
    for (Link link = idle.pollFirst(); link != null; link = idle.pollFirst()) {
      discard(link);
    }
  }

  private void discard(Link link) {
    link.close();
    links.remove(link);
  }

  void close() {
    closed = true;
    links.forEach(this::discard);
  }
}
