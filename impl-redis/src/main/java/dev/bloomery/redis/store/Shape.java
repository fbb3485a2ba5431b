package dev.bloomery.redis.store;

import static dev.bloomery.standard.BlockedLayout.LINE_WORDS;

import dev.bloomery.standard.BlockedLayout;

/** How a blocked filter's lines are cut into shards. Only the last shard may be shorter. */
record Shape(BlockedLayout layout, int shardLines) {

  /** Fixed for ever: whoever replaces a filter clears this many shard keys. */
  static final int MAX_SHARDS = 1024;

  private static final int USUAL_SHARDS = 16;
  private static final int LINES_IN_4_KIB = 64;
  private static final int LINES_IN_1_MIB = 16_384;

  Shape {
    if (shardLines < 1
        || shardLines > divideUp(BlockedLayout.MAX_LINES, MAX_SHARDS)
        || divideUp(layout.lines(), shardLines) > MAX_SHARDS) {
      throw new IllegalArgumentException(layout + " can't have shards of " + shardLines + " lines");
    }
  }

  /** Picks enough shards to spread over a cluster, each too small to block a server. */
  static Shape of(BlockedLayout layout) {
    int spread = Math.max(LINES_IN_4_KIB, divideUp(layout.lines(), USUAL_SHARDS));
    return new Shape(
        layout, Math.max(Math.min(spread, LINES_IN_1_MIB), divideUp(layout.lines(), MAX_SHARDS)));
  }

  int shards() {
    return divideUp(layout.lines(), shardLines);
  }

  int shardOf(int word) {
    return word / (shardLines * LINE_WORDS);
  }

  int firstWord(int shard) {
    return shard * shardLines * LINE_WORDS;
  }

  int words(int shard) {
    return Math.min(shardLines * LINE_WORDS, layout.words() - firstWord(shard));
  }

  private static int divideUp(int dividend, int divisor) {
    return (dividend - 1) / divisor + 1;
  }
}
