package dev.bloomery.scalable;

import dev.bloomery.scalable.Schedule.Shape;
import dev.bloomery.spi.Snapshot;
import dev.bloomery.spi.SnapshotReader;
import dev.bloomery.standard.BlockedBits;
import dev.bloomery.standard.BlockedLayout;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** How a chain of stages is stored. docs/format.md specifies it. */
final class StageFormat {

  private static final int LAYOUT_VERSION = 1;
  private static final int NUMBERS_PER_STAGE = 3;

  /** The slowest growth takes about 110 stages to fill 16 GiB from a capacity of 1. */
  private static final int MAX_STAGES = 1024;

  private StageFormat() {}

  static Snapshot write(Stage newest) {
    List<Long> geometry = new ArrayList<>();
    List<LongBuffer> payload = new ArrayList<>();
    for (Stage stage : newest.chain()) {
      geometry.addAll(stage.shape().layout().geometry());
      geometry.add(stage.shape().capacity());
      payload.add(stage.bits().view());
    }
    // Read after the bits, so that it counts the keys that arrive while those are written.
    payload.add(newest.room().view());
    return new Snapshot(LAYOUT_VERSION, geometry, payload);
  }

  static Stage read(Schedule schedule, SnapshotReader stored) throws IOException {
    stored.requireLayoutVersion(LAYOUT_VERSION);
    List<Long> geometry = stored.geometry();
    int stages = geometry.size() / NUMBERS_PER_STAGE;
    if (stages == 0 || stages > MAX_STAGES || geometry.size() % NUMBERS_PER_STAGE != 0) {
      throw damaged("its geometry has " + geometry.size() + " numbers");
    }
    Stage newest = null;
    for (int index = 0; index < stages; index++) {
      int at = index * NUMBERS_PER_STAGE;
      BlockedLayout layout = BlockedLayout.of(geometry.subList(at, at + 2));
      Shape shape = schedule.shape(index, geometry.get(at + 2), layout);
      if (shape.capacity() < 1 || shape.capacity() > layout.sizeInBits()) {
        throw damaged("a stage of " + layout + " has a capacity of " + shape.capacity());
      }
      newest = new Stage(shape, BlockedBits.read(layout, stored), new Room(0), newest);
    }
    long room = stored.read(0, 1)[0];
    if (room < 0 || room > Objects.requireNonNull(newest).shape().capacity()) {
      throw damaged("its last stage has room for " + room + " keys");
    }
    newest.room().set(room);
    return newest;
  }

  private static IOException damaged(String why) {
    return new IOException("the filter is damaged: " + why);
  }
}
