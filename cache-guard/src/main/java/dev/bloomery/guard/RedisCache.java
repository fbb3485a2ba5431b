package dev.bloomery.guard;

import dev.bloomery.redis.client.Command;
import dev.bloomery.redis.client.RedisClient;
import dev.bloomery.redis.client.Reply;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A cache in Redis. */
final class RedisCache<V> implements ValueCache<V> {
  /*
   * An entry is a kind (1 byte), the server's history when its ticket was issued (8 bytes), and the
   * row or the ticket's random part. An entry of another history is a miss: a rollback may have
   * undone its invalidation. A later format takes new kinds.
   *
   * A suspended key holds its kind, S, and "token-milliseconds;" for each open write, which says how
   * long before the key's expiry that write's suspension ends. So each ends on time, however many
   * writes follow one whose writer died, and no clock is read.
   */

  private static final byte ROW = 'R';
  private static final byte MISSING = 'M';
  private static final byte TICKET = 'T';

  private static final int HEADER_BYTES = 9;

  /** Returns the key's entry, which is the given ticket if it had no valid one. */
  private static final String ISSUE_TICKET =
      """
      local entry = redis.call('GET', KEYS[1])
      if entry and (entry:sub(1, 1) == 'S' or entry:sub(2, 9) == ARGV[1]:sub(2, 9)) then
        return entry
      end
      redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
      return ARGV[1]
      """;

  private static final String REDEEM_TICKET =
      """
      if redis.call('GET', KEYS[1]) ~= ARGV[1] then return end
      if ARGV[3] == '0' then return redis.call('DEL', KEYS[1]) end
      redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3])
      """;

  /** Drops a key's row, and sets how long one write suspends it. Arguments: token, milliseconds. */
  private static final String SUSPEND =
      """
      local entry = redis.call('GET', KEYS[1])
      local left = {}
      if entry and entry:sub(1, 1) == 'S' then
        local life = redis.call('PTTL', KEYS[1])
        for token, early in entry:gmatch('(%x+)%-(%d+);') do left[token] = life - tonumber(early) end
      end
      left[ARGV[1]] = tonumber(ARGV[2])
      local longest = 0
      for _, time in pairs(left) do longest = math.max(longest, time) end
      if longest == 0 then return redis.call('UNLINK', KEYS[1]) end
      entry = 'S'
      for token, time in pairs(left) do
        if time > 0 then entry = entry .. token .. '-' .. (longest - time) .. ';' end
      end
      redis.call('SET', KEYS[1], entry, 'PX', longest)
      """;

  private final RedisClient client;
  private final byte[] prefix;
  private final Codec<V> codec;

  RedisCache(RedisClient client, byte[] prefix, Codec<V> codec) {
    this.client = client;
    this.prefix = prefix;
    this.codec = codec;
  }

  @Override
  public List<Lookup<V>> read(List<ByteBuffer> keys) {
    List<Reply> replies = new ArrayList<>(send(keys, key -> Command.of("GET", key)));
    List<Integer> vacant = new ArrayList<>();
    List<Command> issues = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      Reply reply = replies.get(i);
      if (reply.succeeded() && validEntry(reply) == null) {
        vacant.add(i);
        issues.add(
            Command.script(ISSUE_TICKET, List.of(redisKey(keys.get(i))))
                .with(newTicket(reply.history()))
                .with(TICKET_LIFE.toMillis()));
      }
    }
    List<Reply> issued = client.send(issues);
    for (int i = 0; i < vacant.size(); i++) {
      replies.set(vacant.get(i), issued.get(i));
    }
    return replies.stream().map(reply -> interpret(validEntry(reply))).toList();
  }

  private static byte @Nullable [] validEntry(Reply reply) {
    byte[] entry = reply.succeeded() ? reply.bytes() : null;
    boolean valid =
        entry != null
            && entry.length >= HEADER_BYTES
            && ByteBuffer.wrap(entry).getLong(1) == reply.history();
    return valid ? entry : null;
  }

  private Lookup<V> interpret(byte @Nullable [] entry) {
    if (entry == null) {
      return Lookup.miss(null);
    } else if (entry[0] == MISSING) {
      return Lookup.hit(Optional.empty());
    } else if (entry[0] == ROW) {
      try {
        byte[] row = Arrays.copyOfRange(entry, HEADER_BYTES, entry.length);
        return Lookup.hit(Optional.of(codec.decoder().apply(row)));
      } catch (Exception unreadable) {
        // The entry serves as the ticket, so that the load replaces it.
      }
    }
    return Lookup.miss(ByteBuffer.wrap(entry));
  }

  private static byte[] newTicket(long history) {
    UUID random = UUID.randomUUID();
    return ByteBuffer.allocate(HEADER_BYTES + 16)
        .put(TICKET)
        .putLong(history)
        .putLong(random.getMostSignificantBits())
        .putLong(random.getLeastSignificantBits())
        .array();
  }

  @Override
  @SuppressWarnings("ByteBufferBackingArray") // A ticket wraps a whole array.
  public void fill(List<Fill<V>> fills) {
    List<Command> commands = new ArrayList<>(fills.size());
    for (Fill<V> fill : fills) {
      byte[] ticket = ((ByteBuffer) fill.ticket()).array();
      byte[] row =
          fill.row().filter(unused -> !fill.life().isZero()).map(this::encode).orElse(new byte[0]);
      ByteBuffer entry = ByteBuffer.allocate(HEADER_BYTES + row.length);
      entry.put(fill.row().isPresent() ? ROW : MISSING).put(ticket, 1, Long.BYTES).put(row);
      commands.add(
          Command.script(REDEEM_TICKET, List.of(redisKey(fill.key())))
              .with(ticket)
              .with(entry.array())
              .with(fill.life().toMillis()));
    }
    client.send(commands);
  }

  private byte[] encode(V row) {
    try {
      return codec.encoder().apply(row);
    } catch (Exception e) {
      throw new GuardException("the codec failed to encode a row: " + e, e);
    }
  }

  @Override
  public void suspend(List<ByteBuffer> keys, long writer, Duration time) {
    String token = HexFormat.of().toHexDigits(writer);
    send(keys, key -> Command.script(SUSPEND, List.of(key)).with(token).with(time.toMillis()))
        .forEach(Reply::orThrow);
  }

  @Override
  public void invalidate(List<ByteBuffer> keys, long writer) {
    suspend(keys, writer, Duration.ZERO);
  }

  private List<Reply> send(List<ByteBuffer> keys, Function<byte[], Command> command) {
    return client.send(keys.stream().map(this::redisKey).map(command).toList());
  }

  private byte[] redisKey(ByteBuffer key) {
    return ByteBuffer.allocate(prefix.length + key.remaining())
        .put(prefix)
        .put(key.duplicate())
        .array();
  }
}
