package dev.bloomery.spi;

import java.nio.LongBuffer;
import java.util.List;

/**
 * What a filter stores. The payload's buffers may be views of the live arrays: they are read once,
 * in order, while other threads go on adding.
 *
 * @param layoutVersion the provider's own version of what the geometry and payload mean
 * @param geometry the numbers that give the payload its shape
 * @param payload the filter's content
 */
public record Snapshot(int layoutVersion, List<Long> geometry, List<LongBuffer> payload) {

  /** Copies the lists, but not the buffers. */
  public Snapshot {
    geometry = List.copyOf(geometry);
    payload = List.copyOf(payload);
  }
}
