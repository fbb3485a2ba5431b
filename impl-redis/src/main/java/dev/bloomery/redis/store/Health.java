package dev.bloomery.redis.store;

/** How far a shard can be trusted, from best to worst. A filter has the worst of its shards'. */
public enum Health {
  READY("is ready"),
  UNFINISHED("is still being built"),
  UNREACHABLE("can't be reached"),
  ROLLED_BACK("may have been rolled back, by a restart, a failover, a moved slot or a restore"),
  LOST("has lost a key, which was deleted, evicted or flushed"),
  REPLACED("was replaced after this handle was opened");

  final String description;

  Health(String description) {
    this.description = description;
  }

  /** Returns whether a shard in this state keeps what is added to it. */
  public boolean writable() {
    return this == READY || this == UNFINISHED;
  }

  Health orWorse(Health other) {
    return other.compareTo(this) > 0 ? other : this;
  }
}
