package dev.bloomery.redis.store;

import static java.util.Objects.requireNonNull;

import dev.bloomery.redis.client.Command;
import dev.bloomery.redis.client.RedisClient;
import dev.bloomery.redis.client.Reply;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter.Usage;
import dev.bloomery.standard.BlockedBits;
import dev.bloomery.standard.BlockedFilter;
import dev.bloomery.standard.BlockedLayout;
import dev.bloomery.standard.Words;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * One filter in Redis, bound to its id: it never takes a later filter of the same name for itself.
 * Methods throw {@link java.io.UncheckedIOException} if Redis fails, and {@link
 * IllegalStateException} if the filter is no longer whole, unless they report that in their result.
 */
public final class StoredFilter {

  /** Keeps one round trip to about a millisecond of the server's time. */
  private static final int BATCH_PROBES = 1024;

  private final RedisClient client;
  private final Keys keys;
  private final Manifest manifest;
  private final Shape shape;
  private final byte[][] shardKeys;

  /** Stops this handle's adds from setting bits in the filter that took its keys over. */
  private volatile boolean replaced;

  StoredFilter(RedisClient client, Keys keys, Manifest manifest) {
    this.client = client;
    this.keys = keys;
    this.manifest = manifest;
    this.shape = manifest.shape();
    this.shardKeys = new byte[shape.shards()][];
    Arrays.setAll(shardKeys, keys::shard);
  }

  /** Returns the number that tells this filter from any other of its name. */
  public long id() {
    return manifest.id();
  }

  /** Returns the capacity, rate, hash, seed and key type. */
  public FilterConfig settings() {
    return manifest.settings();
  }

  /** Returns the layout. */
  public BlockedLayout layout() {
    return shape.layout();
  }

  /** Returns whether the filter came from {@link FilterStore#replaceWithUnfinished}. */
  public boolean scanned() {
    return manifest.scanned();
  }

  /** Returns the most hashes to give to one call. */
  public int batchSize() {
    return BATCH_PROBES / layout().probes();
  }

  /** Looks up the first {@code count} hashes. */
  public Answer[] lookUp(long[] hashes, int count) {
    Probes probes = new Probes(shape, shardKeys, hashes, count, /* toWrite= */ false);
    List<List<?>> words = new ArrayList<>(probes.commands.size());
    for (Reply reply : client.send(probes.commands)) {
      words.add(judge(reply) == Health.READY ? reply.list() : List.of());
    }
    return probes.answers(words);
  }

  /** Adds the first {@code count} hashes, and returns whether a ready shard lacked a bit. */
  public boolean add(long[] hashes, int count) {
    if (count > 1) {
      // The bits are set before the header is judged. One stray key is noise, but a batch isn't.
      judge(client.send(Shard.open(shardKeys[0], /* toWrite= */ false)));
    }
    if (replaced) {
      throw unusable(Health.REPLACED);
    }
    Probes probes = new Probes(shape, shardKeys, hashes, count, /* toWrite= */ true);
    boolean changed = false;
    for (Reply reply : client.send(probes.commands)) {
      Health health = judge(reply);
      if (health == Health.LOST) {
        dropHeadlessShards();
      }
      require(health.writable(), health, reply);
      List<?> oldBits = reply.list().subList(Shard.HEADER_WORDS, reply.list().size());
      changed |= health == Health.READY && oldBits.contains(0L);
    }
    return changed;
  }

  private void dropHeadlessShards() {
    client.send(
        Arrays.stream(shardKeys)
            .map(key -> Command.script(Scripts.DROP_HEADLESS, List.of(key)))
            .toList());
  }

  private Health judge(Reply reply) {
    Health health = Shard.judge(reply, id());
    if (health == Health.REPLACED) {
      replaced = true;
    }
    return health;
  }

  /** Checks the manifest and every shard's header. */
  public Health health() {
    List<Command> reads = new ArrayList<>();
    reads.add(Command.of("HGET", keys.manifest()).with("id"));
    Arrays.stream(shardKeys).forEach(key -> reads.add(Shard.open(key, /* toWrite= */ false)));
    List<Reply> replies = client.send(reads);
    Health health = manifest.judgeStoredId(replies.get(0));
    for (Reply reply : replies.subList(1, replies.size())) {
      health = health.orWorse(judge(reply));
    }
    return health;
  }

  /** Measures the bits, holding one shard in memory at a time. */
  public Usage measure() {
    IntToLongFunction words =
        new IntToLongFunction() {
          private int shard = -1;
          private LongBuffer bits = LongBuffer.allocate(0);

          @Override
          public long applyAsLong(int word) {
            if (shape.shardOf(word) != shard) {
              shard = shape.shardOf(word);
              bits = read(shard);
            }
            return bits.get(word - shape.firstWord(shard));
          }
        };
    return layout().measure(words).usage(layout().sizeInBits(), settings().fpp(), 0);
  }

  /** Returns a local filter with every hash whose add had returned before this call. */
  public BlockedFilter download() {
    long[] words = Words.allocate(layout().words());
    for (int shard = 0; shard < shardKeys.length; shard++) {
      read(shard).get(words, Words.PADDING + shape.firstWord(shard), shape.words(shard));
    }
    return new BlockedFilter(settings(), new BlockedBits(layout(), words));
  }

  private LongBuffer read(int shard) {
    int words = shape.words(shard);
    Reply reply =
        transfer(
            shard, Command.of("GETRANGE", shardKeys[shard]).with(0).with(Shard.length(words) - 1));
    Health health = Shard.judgeWhole(reply, id(), words);
    require(health == Health.READY, health, reply);
    return ByteBuffer.wrap(requireNonNull(reply.bytes()))
        .position(Shard.HEADER_BYTES)
        .asLongBuffer();
  }

  /** Returns an empty local filter of the same shape, to be filled and given to {@link #finish}. */
  public BlockedFilter draft() {
    return new BlockedFilter(settings(), new BlockedBits(layout()));
  }

  /** ORs a draft in, which marks each shard ready in the same step. */
  public void finish(BlockedFilter draft) {
    layout().requireSame(draft.bits().layout());
    for (int shard = 0; shard < shardKeys.length; shard++) {
      Command merge =
          Command.script(Scripts.MERGE_SHARD, List.of(shardKeys[shard], keys.staged(shard, id())))
              .with(Tokens.bytes(id()))
              .with(Shard.cut(draft.bits(), shape, shard));
      if (transfer(shard, merge).number() == 0) {
        throw unusable(Health.LOST);
      }
    }
  }

  /** Returns the lease that keeps all but one process from scanning for this filter. */
  public Lease scanLease(Duration term) {
    return new Lease(client, keys.scanLease(id()), term);
  }

  private Reply transfer(int shard, Command command) {
    Duration allowed = Shard.transferTime(client.timeout(), shape.words(shard));
    return client.send(List.of(command), allowed).get(0);
  }

  private void require(boolean usable, Health health, Reply reply) {
    if (health == Health.UNREACHABLE) {
      reply.orThrow();
    }
    if (!usable) {
      throw unusable(health);
    }
  }

  private IllegalStateException unusable(Health health) {
    String remedy =
        switch (health) {
          case REPLACED -> "open it again";
          case UNFINISHED -> "try again later";
          default -> "rebuild it from its source, and store it with RedisFilters.publish";
        };
    return new IllegalStateException(keys + " " + health.description + ": " + remedy);
  }
}
