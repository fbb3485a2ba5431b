package dev.bloomery.spi;

import java.nio.LongBuffer;
import java.util.List;

/**
 * What a filter stores. The payload is read once, in order, while other threads go on adding. Its
 * buffers may be views of the live arrays, or be made one by one as they are asked for.
 *
 * @param layoutVersion the provider's own version of what the geometry and payload mean
 * @param geometry the numbers that give the payload its shape
 * @param words the number of longs in the payload
 * @param payload the filter's content
 */
public record Snapshot(
    int layoutVersion, List<Long> geometry, long words, Iterable<LongBuffer> payload) {

  /** A snapshot whose buffers all exist already. */
  public Snapshot(int layoutVersion, List<Long> geometry, List<LongBuffer> payload) {
    this(layoutVersion, geometry, payload.stream().mapToLong(LongBuffer::remaining).sum(), payload);
  }
}
