package dev.bloomery.redis.store;

/** What a lookup found. */
public enum Answer {
  /** A shard that can be trusted lacks one of the key's bits. */
  ABSENT,

  /** All of the key's bits are set. */
  MAYBE,

  /** Some of the key's bits can't be read or can't be trusted. */
  UNKNOWN
}
