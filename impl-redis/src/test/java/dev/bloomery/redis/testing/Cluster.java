package dev.bloomery.redis.testing;

import static dev.bloomery.redis.testing.RedisServer.HOST;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import redis.clients.jedis.util.JedisClusterCRC16;

/** A real Cluster of three primaries. */
public final class Cluster implements AutoCloseable {

  private static final int SLOTS = 16_384;

  public final List<RedisServer> primaries = new ArrayList<>();
  private final List<RedisServer> all = new ArrayList<>();

  public Cluster() {
    for (int i = 0; i < 3; i++) {
      int[] slots = IntStream.range(i * SLOTS / 3, (i + 1) * SLOTS / 3).toArray();
      RedisServer node = startNode();
      node.ask(jedis -> jedis.clusterAddSlots(slots));
      node.run("CLUSTER", "SET-CONFIG-EPOCH", i + 1);
      meetOthers(node);
      primaries.add(node);
    }
    primaries.forEach(Cluster::awaitOk);
  }

  private RedisServer startNode() {
    RedisServer node =
        RedisServer.start(
            "--cluster-enabled", "yes",
            "--cluster-node-timeout", "1000",
            "--cluster-replica-validity-factor", "0");
    all.add(node);
    return node;
  }

  private void meetOthers(RedisServer node) {
    primaries.forEach(other -> node.run("CLUSTER", "MEET", HOST, other.port));
  }

  public static void awaitOk(RedisServer node) {
    Wait.until("the cluster is up", () -> node.run("CLUSTER", "INFO").contains("cluster_state:ok"));
  }

  RedisServer addReplicaOf(RedisServer primary) {
    RedisServer replica = startNode();
    meetOthers(replica);
    Wait.until(
        "the replica knows its primary",
        () -> replica.run("CLUSTER", "REPLICATE", id(primary)).equals("OK"));
    replica.awaitSync();
    for (RedisServer voter : primaries) {
      Wait.until(
          "the voters know the replica",
          () -> voter.run("CLUSTER", "REPLICAS", id(primary)).contains(id(replica)));
    }
    return replica;
  }

  /** Moves the keys of every slot that holds a filter's key, and returns the step that ends it. */
  public Runnable startMovingFilters(RedisServer from, RedisServer to) {
    List<Integer> slots =
        from.keys("bloomery:{*").stream().map(JedisClusterCRC16::getSlot).distinct().toList();
    for (int slot : slots) {
      to.run("CLUSTER", "SETSLOT", slot, "IMPORTING", id(from));
      from.run("CLUSTER", "SETSLOT", slot, "MIGRATING", id(to));
      moveKeys(slot, from, to);
    }
    return () -> {
      for (int slot : slots) {
        moveKeys(slot, from, to);
        to.run("CLUSTER", "SETSLOT", slot, "NODE", id(to));
        primaries.forEach(node -> node.run("CLUSTER", "SETSLOT", slot, "NODE", id(to)));
      }
    };
  }

  private static void moveKeys(int slot, RedisServer from, RedisServer to) {
    from.ask(
        jedis -> {
          for (byte[] key : jedis.clusterGetKeysInSlotBinary(slot, 100_000)) {
            jedis.migrate(HOST, to.port, key, 0, 10_000);
          }
          return null;
        });
  }

  private static String id(RedisServer node) {
    return node.run("CLUSTER", "MYID");
  }

  @Override
  public void close() {
    all.forEach(RedisServer::close);
  }
}
