package dev.bloomery.redis;

/** Whether a filter in Redis can be trusted. A part that can't be says "maybe" to every key. */
public enum RedisFilterState {

  /** Every part of the filter is whole. */
  READY,

  /** A cache guard is still filling it. It takes adds. */
  UNFINISHED,

  /** A primary that holds some of it is down, too slow or refuses the commands. This may pass. */
  UNREACHABLE,

  /** Adds may be missing after a restart, a failover, a moved slot or a restore. Rebuild it. */
  ROLLED_BACK,

  /** One of its Redis keys was deleted, evicted or flushed. Rebuild it. */
  LOST,

  /** Another filter has taken its name since the handle was opened. Open it again. */
  REPLACED
}
