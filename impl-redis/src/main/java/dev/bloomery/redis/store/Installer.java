package dev.bloomery.redis.store;

import dev.bloomery.redis.client.Command;
import dev.bloomery.redis.client.RedisClient;
import dev.bloomery.redis.client.Reply;
import dev.bloomery.standard.BlockedBits;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The steps that put a new filter under a name. */
final class Installer {
  /*
   * No shard of an earlier filter may still be valid once the new manifest can be read: a handle on
   * it would deny keys that were added to the new one. The old manifest may be lost, so every shard
   * key that any filter could have is overwritten or deleted. The manifest is written last, and only
   * if the lock has been held throughout, so no other filter can have been installed in between.
   *
   * A shard's first bytes are sent at most once, since a late copy would undo the adds made since.
   * So a filter whose manifest was written has no such command still on its way.
   */

  private static final Duration STAGING_TIME = Duration.ofHours(1);

  /** How many bytes a server is asked to allocate in one round trip. */
  private static final int STEP_BYTES = 4 << 20;

  private final RedisClient client;
  private final Keys keys;
  private final Manifest manifest;
  private final Shape shape;

  Installer(RedisClient client, Keys keys, Manifest manifest) {
    this.client = client;
    this.keys = keys;
    this.manifest = manifest;
    this.shape = manifest.shape();
  }

  /** Uploads bits beside the filter in use. Each shard is one SET, so it is whole or missing. */
  void stage(BlockedBits bits) {
    for (int shard = 0; shard < shape.shards(); shard++) {
      Command upload =
          Command.of("SET", staged(shard))
              .atMostOnce()
              .with(Shard.cut(bits, shape, shard))
              .with("PX")
              .with(STAGING_TIME.toMillis());
      Duration allowed = Shard.transferTime(client.timeout(), shape.words(shard));
      client.send(List.of(upload), allowed).get(0).orThrow();
    }
  }

  /** Frees what {@link #stage} uploaded, if Redis can be told. Otherwise it expires. */
  void discardStaged() {
    client.send(forShards(0, shape.shards(), shard -> Command.of("UNLINK", staged(shard))));
  }

  StoredFilter installStaged(Lease lock) {
    // An upload that was evicted is found out now, while the filter in use is still whole.
    requireAll(forShards(0, shape.shards(), shard -> Command.of("EXISTS", staged(shard))));
    return install(
        lock,
        shape.shards(),
        shard ->
            Command.script(
                    Scripts.MOVE_SHARD, List.of(keys.shard(shard), keys.seal(shard), staged(shard)))
                .onlyAtOwner()
                .with(Tokens.bytes(manifest.id()))
                .with(Tokens.bytes(Shard.READY)));
  }

  StoredFilter installEmpty(Lease lock) {
    return install(
        lock,
        Math.max(1, STEP_BYTES / Shard.length(shape.words(0))),
        shard ->
            Command.script(Scripts.START_SHARD, List.of(keys.shard(shard), keys.seal(shard)))
                .onlyAtOwner()
                .atMostOnce()
                .with(Tokens.bytes(manifest.id()))
                .with(Tokens.bytes(manifest.scanned() ? Shard.UNFINISHED : Shard.READY))
                .with(Shard.length(shape.words(shard)) - 1));
  }

  private StoredFilter install(Lease lock, int shardsPerStep, IntFunction<Command> putShard) {
    clearShards(client, keys, shape.shards());
    try {
      for (int from = 0; from < shape.shards(); from += shardsPerStep) {
        require(lock.extend());
        requireAll(forShards(from, Math.min(from + shardsPerStep, shape.shards()), putShard));
      }
    } catch (UncheckedIOException e) {
      // A filter that is too large would otherwise leave the server full.
      if (manifestIsMissing()) {
        clearShards(client, keys, 0);
      }
      throw e;
    }
    Command commit = Command.script(Scripts.COMMIT, List.of(keys.manifest(), keys.lock()));
    requireAll(List.of(manifest.appendTo(commit.with(lock.token))));
    return new StoredFilter(client, keys, manifest);
  }

  private boolean manifestIsMissing() {
    Reply exists = client.send(Command.of("EXISTS", keys.manifest()));
    return exists.succeeded() && exists.number() == 0;
  }

  /** Deletes every shard and seal from this index on. */
  static void clearShards(RedisClient client, Keys keys, int from) {
    // One key to a command, since a slot that is being moved refuses several.
    List<Command> unlinks =
        IntStream.range(from, Shape.MAX_SHARDS)
            .boxed()
            .flatMap(shard -> Stream.of(keys.seal(shard), keys.shard(shard)))
            .map(key -> Command.of("UNLINK", key))
            .toList();
    client.send(unlinks).forEach(Reply::orThrow);
  }

  private byte[] staged(int shard) {
    return keys.staged(shard, manifest.id());
  }

  private static List<Command> forShards(int from, int to, IntFunction<Command> command) {
    return IntStream.range(from, to).mapToObj(command).toList();
  }

  private void requireAll(List<Command> commands) {
    client.send(commands).forEach(reply -> require(reply.number() == 1));
  }

  private void require(boolean intact) {
    if (!intact) {
      throw new IllegalStateException(
          keys + " wasn't stored, because Redis lost keys or failed over meanwhile: try again");
    }
  }
}
