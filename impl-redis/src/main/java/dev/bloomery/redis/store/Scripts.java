package dev.bloomery.redis.store;

/** The steps that must be atomic. Each may be sent twice, except {@link #START_SHARD}. */
final class Scripts {

  /** Sets {@code history} to the 8 bytes of {@link dev.bloomery.redis.client.Reply#history}. */
  private static final String HISTORY =
      """
      local history = redis.call('INFO', 'replication'):match('\\nmaster_replid:(%x+)'):sub(1, 16)
        :gsub('..', function(pair) return string.char(tonumber(pair, 16)) end)
      """;

  /** Makes the {@link Seal} KEYS[2] for the id ARGV[1]. */
  private static final String SEAL =
      """
      redis.call('UNLINK', KEYS[2])
      redis.call('SETRANGE', KEYS[2], 0, ARGV[1])
      if redis.call('OBJECT', 'ENCODING', KEYS[2]) ~= 'raw' then
        return redis.error_reply('ERR this server encodes strings in a way that hides a restore')
      end
      """;

  /** Takes or extends a lease. Keys: lease. Arguments: token, milliseconds, whether to take it. */
  static final String HOLD =
      HISTORY
          + """
          local holder = redis.call('GET', KEYS[1])
          local free = not holder or holder:sub(9) ~= history
          if holder ~= ARGV[1] .. history and not (free and ARGV[3] == '1') then return 0 end
          redis.call('SET', KEYS[1], ARGV[1] .. history, 'PX', ARGV[2])
          return 1
          """;

  /** Keys: lease. Arguments: token. */
  static final String RELEASE =
      """
      if redis.call('GETRANGE', KEYS[1], 0, 7) == ARGV[1] then redis.call('DEL', KEYS[1]) end
      """;

  /** Starts an empty shard. Keys: shard, seal. Arguments: id, state, offset of the last byte. */
  static final String START_SHARD =
      HISTORY
          + SEAL
          + """
          redis.call('UNLINK', KEYS[1])
          redis.call('SETRANGE', KEYS[1], ARGV[3], '\\0')
          redis.call('SETRANGE', KEYS[1], 0, ARGV[1] .. history .. ARGV[2])
          return 1
          """;

  /** Puts an uploaded shard in place. Keys: shard, seal, staged. Arguments: id, state. */
  static final String MOVE_SHARD =
      HISTORY
          + """
          if redis.call('EXISTS', KEYS[3]) == 0 then
            return redis.call('GETRANGE', KEYS[1], 0, 15) == ARGV[1] .. history and 1 or 0
          end
          """
          + SEAL
          + """
          redis.call('SETRANGE', KEYS[3], 0, ARGV[1] .. history .. ARGV[2])
          redis.call('RENAME', KEYS[3], KEYS[1])
          redis.call('PERSIST', KEYS[1])
          return 1
          """;

  /** ORs bytes into a shard that is still valid. Keys: shard, staged. Arguments: id, bytes. */
  static final String MERGE_SHARD =
      HISTORY
          + """
          if redis.call('GETRANGE', KEYS[1], 0, 15) ~= ARGV[1] .. history then return 0 end
          redis.call('SET', KEYS[2], ARGV[2], 'PX', 60000)
          redis.call('BITOP', 'OR', KEYS[1], KEYS[1], KEYS[2])
          redis.call('DEL', KEYS[2])
          return 1
          """;

  /** Deletes what an add to a missing shard left behind. Keys: shard. */
  static final String DROP_HEADLESS =
      """
      if redis.call('GETRANGE', KEYS[1], 0, 7) == string.rep('\\0', 8) then
        redis.call('UNLINK', KEYS[1])
      end
      """;

  /** Makes a filter known. Keys: manifest, lock. Arguments: token, then the fields. */
  static final String COMMIT =
      HISTORY
          + """
          if redis.call('GET', KEYS[2]) ~= ARGV[1] .. history then return 0 end
          redis.call('DEL', KEYS[1])
          redis.call('HSET', KEYS[1], unpack(ARGV, 2))
          return 1
          """;

  private Scripts() {}
}
