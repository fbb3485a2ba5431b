package dev.bloomery.redis.testing;

import static dev.bloomery.redis.testing.RedisServer.HOST;

/** What can happen to Redis. Both the filter and the guard are tested with each. */
public enum Fault {
  DELETED_SHARD,
  DELETED_MANIFEST,
  EVICTION,
  FLUSHALL,
  EMPTY_RESTART,
  RESTART_FROM_OLDER_RDB,
  OLDER_KEYS_RESTORED,
  LAGGING_REPLICA_PROMOTED,
  FAILOVER_AND_BACK,
  PAUSE,
  CLUSTER_FAILOVER,
  CLUSTER_RESHARDING;

  /** Starts the servers. */
  public Incident stage() throws Exception {
    Incident incident = new Incident();
    try {
      switch (this) {
        case CLUSTER_FAILOVER -> clusterFailover(incident);
        case CLUSTER_RESHARDING -> resharding(incident);
        default -> stage(incident, incident.standalone());
      }
      return incident;
    } catch (RuntimeException | AssertionError e) {
      incident.close();
      throw e;
    }
  }

  private void stage(Incident incident, RedisServer server) {
    switch (this) {
      case DELETED_SHARD -> incident.strike = () -> server.run("DEL", "bloomery:{users:3}:bits");
      case DELETED_MANIFEST -> incident.strike = () -> server.run("DEL", "bloomery:{users}:filter");
      case EVICTION -> eviction(incident, server);
      case FLUSHALL -> incident.strike = () -> server.run("FLUSHALL");
      case EMPTY_RESTART, RESTART_FROM_OLDER_RDB -> {
        if (this == RESTART_FROM_OLDER_RDB) {
          incident.lookAway = () -> server.run("SAVE");
        }
        incident.strike = server::restart;
      }
      case OLDER_KEYS_RESTORED -> restore(incident, server);
      case LAGGING_REPLICA_PROMOTED -> promotion(incident, server);
      case FAILOVER_AND_BACK -> failoverAndBack(incident, server);
      case PAUSE -> {
        incident.strike = server::pause;
        incident.recover = server::resume;
      }
      default -> throw new AssertionError(this);
    }
  }

  private static void eviction(Incident incident, RedisServer server) {
    incident.strike =
        () -> {
          server.run("CONFIG", "SET", "maxmemory-policy", "allkeys-random");
          server.run("CONFIG", "SET", "maxmemory", "8mb");
          int shards = server.keys("*:bits").size();
          for (int i = 0; server.keys("*:bits").size() == shards; i++) {
            server.run("SETRANGE", "filler" + i, 100_000, "x");
          }
        };
    incident.recover = () -> server.run("CONFIG", "SET", "maxmemory", 0);
  }

  /** The keys go back in one step, as a reload takes them, and the server keeps its identity. */
  private static void restore(Incident incident, RedisServer server) {
    String save =
        """
        for _, key in ipairs(redis.call('KEYS', 'bloomery:{*')) do
          if redis.call('TTL', key) == -1 then
            redis.call('HSET', 'backup', key, redis.call('DUMP', key))
          end
        end
        """;
    String restore =
        """
        for _, key in ipairs(redis.call('HKEYS', 'backup')) do
          redis.call('RESTORE', key, 0, redis.call('HGET', 'backup', key), 'REPLACE')
        end
        """;
    incident.lookAway = () -> server.run("EVAL", save, 0);
    incident.strike = () -> server.run("EVAL", restore, 0);
  }

  private static RedisServer laggingReplica(Incident incident, RedisServer primary) {
    RedisServer replica = incident.own(RedisServer.start("--replicaof", HOST, "" + primary.port));
    replica.awaitSync();
    incident.lookAway = () -> catchUpAndFallBehind(primary, replica);
    return replica;
  }

  private static void catchUpAndFallBehind(RedisServer primary, RedisServer replica) {
    Wait.until(
        "the replica has the filter",
        () ->
            replica.keys("*:filter").equals(primary.keys("*:filter"))
                && replica.keys("*:bits").equals(primary.keys("*:bits")));
    replica.fallBehind();
  }

  private static void promotion(Incident incident, RedisServer primary) {
    RedisServer replica = laggingReplica(incident, primary);
    Proxy address = incident.own(new Proxy(primary));
    incident.reachAt(address.url());
    // Clients reach the replica even before it is promoted.
    incident.strike =
        () -> {
          primary.kill();
          address.switchTo(replica);
        };
    incident.recover = () -> replica.run("REPLICAOF", "NO", "ONE");
  }

  /** The process and its clients' sockets stay, and only the data goes back. */
  private static void failoverAndBack(Incident incident, RedisServer primary) {
    RedisServer replica = laggingReplica(incident, primary);
    incident.strike =
        () -> {
          primary.run("REPLICAOF", HOST, replica.port);
          replica.run("REPLICAOF", "NO", "ONE");
          primary.awaitSync();
          primary.run("REPLICAOF", "NO", "ONE");
        };
  }

  /** The primary that dies is the one in the URL. */
  private static void clusterFailover(Incident incident) {
    Cluster cluster = incident.own(new Cluster());
    RedisServer doomed = cluster.primaries.get(0);
    RedisServer replica = cluster.addReplicaOf(doomed);
    incident.reachAt(doomed.url());
    incident.spec = incident.spec.with("nodes", HOST + ":" + cluster.primaries.get(1).port);
    incident.lookAway = () -> catchUpAndFallBehind(doomed, replica);
    incident.strike = doomed::kill;
    incident.recover =
        () -> {
          Wait.until("the replica is elected", () -> replica.run("ROLE").startsWith("[master"));
          cluster.primaries.set(0, replica);
          cluster.primaries.forEach(Cluster::awaitOk);
        };
  }

  /** The strike leaves the slots half moved, so that servers answer with ASK. */
  private static void resharding(Incident incident) {
    Cluster cluster = incident.own(new Cluster());
    incident.reachAt(cluster.primaries.get(0).url());
    incident.strike =
        () ->
            incident.recover =
                cluster.startMovingFilters(cluster.primaries.get(0), cluster.primaries.get(1));
  }
}
