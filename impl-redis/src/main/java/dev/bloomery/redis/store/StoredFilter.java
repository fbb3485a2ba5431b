package dev.bloomery.redis.store;

import static java.util.Objects.requireNonNull;

import dev.bloomery.redis.client.Command;
import dev.bloomery.redis.client.RedisClient;
import dev.bloomery.redis.client.Reply;
import dev.bloomery.redis.store.Visit.Outcome;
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
import java.util.stream.IntStream;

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
  private final byte[][] sealKeys;

  /** Stops this handle's adds from setting bits in the filter that took its keys over. */
  private volatile boolean replaced;

  StoredFilter(RedisClient client, Keys keys, Manifest manifest) {
    this.client = client;
    this.keys = keys;
    this.manifest = manifest;
    this.shape = manifest.shape();
    this.shardKeys = new byte[shape.shards()][];
    Arrays.setAll(shardKeys, keys::shard);
    this.sealKeys = new byte[shape.shards()][];
    Arrays.setAll(sealKeys, keys::seal);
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
    List<List<?>> words = new ArrayList<>(probes.visits.size());
    for (Outcome outcome : send(probes.visits)) {
      words.add(outcome.health() == Health.READY ? outcome.reply().list() : List.of());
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
    for (Outcome outcome : send(probes.visits)) {
      Health health = outcome.health();
      if (health == Health.LOST) {
        dropHeadlessShards();
      }
      require(health.writable(), outcome);
      List<?> words = outcome.reply().list();
      List<?> oldBits = words.subList(Shard.HEADER_WORDS, words.size());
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

  private List<Outcome> send(List<Visit> visits) {
    return Visit.outcomes(client.send(Visit.pipeline(visits, sealKeys)), id(), this::judge);
  }

  private Health judge(Reply reply) {
    Health health = Shard.judge(reply, id());
    if (health == Health.REPLACED) {
      replaced = true;
    }
    return health;
  }

  /** Checks the manifest and every shard's header and seal. */
  public Health health() {
    List<Visit> visits =
        IntStream.range(0, shardKeys.length)
            .mapToObj(shard -> new Visit(shard, Shard.open(shardKeys[shard], /* toWrite= */ false)))
            .toList();
    List<Command> reads = new ArrayList<>();
    reads.add(Command.of("HGET", keys.manifest()).with("id"));
    reads.addAll(Visit.pipeline(visits, sealKeys));
    List<Reply> replies = client.send(reads);
    Health health = manifest.judgeStoredId(replies.get(0));
    for (Outcome outcome : Visit.outcomes(replies.subList(1, replies.size()), id(), this::judge)) {
      health = health.orWorse(outcome.health());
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
    Command whole = Command.of("GETRANGE", shardKeys[shard]).with(0).with(Shard.length(words) - 1);
    List<Reply> replies =
        transfer(shard, Visit.pipeline(List.of(new Visit(shard, whole)), sealKeys));
    Outcome outcome =
        Visit.outcomes(replies, id(), reply -> Shard.judgeWhole(reply, id(), words)).get(0);
    require(outcome.health() == Health.READY, outcome);
    return ByteBuffer.wrap(requireNonNull(outcome.reply().bytes()))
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
      if (transfer(shard, List.of(merge)).get(0).number() == 0) {
        throw unusable(Health.LOST);
      }
    }
  }

  /** Returns the lease that keeps all but one process from scanning for this filter. */
  public Lease scanLease(Duration term) {
    return new Lease(client, keys.scanLease(id()), term);
  }

  private List<Reply> transfer(int shard, List<Command> commands) {
    return client.send(commands, Shard.transferTime(client.timeout(), shape.words(shard)));
  }

  private void require(boolean usable, Outcome outcome) {
    if (outcome.health() == Health.UNREACHABLE) {
      outcome.reply().orThrow();
    }
    if (!usable) {
      throw unusable(outcome.health());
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
