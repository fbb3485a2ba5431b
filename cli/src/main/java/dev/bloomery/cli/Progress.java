package dev.bloomery.cli;

import java.io.PrintStream;
import java.util.concurrent.TimeUnit;

/** A progress bar that appears once work has gone on for a while, and is wiped when it ends. */
final class Progress implements AutoCloseable {

  private static final long FIRST_DRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(400);
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final int WIDTH = 30;
  private static final String WIPE_LINE = "\r\033[K";

  private final PrintStream terminal;
  private final boolean shown;
  private long nextDraw = System.nanoTime() + FIRST_DRAW_NANOS;
  private boolean drawn;
  private String label = "";
  private long total;
  private long done;

  Progress(PrintStream terminal, boolean shown) {
    this.terminal = terminal;
    this.shown = shown;
  }

  /** Starts a step of so many units, or of an unknown number of bytes if the total is 0. */
  void begin(String label, long total) {
    this.label = Output.printable(label.length() > 40 ? label.substring(0, 37) + "..." : label);
    this.total = total;
    this.done = 0;
  }

  void advance(long units) {
    done += units;
    // The first megabyte of a stream is left alone: it may be someone typing.
    if (shown && (total > 0 || done > 1_000_000) && System.nanoTime() - nextDraw >= 0) {
      terminal.print(WIPE_LINE + label + " " + (total > 0 ? bar() : done / 1_000_000 + " MB"));
      drawn = true;
      nextDraw = System.nanoTime() + REDRAW_NANOS;
    }
  }

  private String bar() {
    double share = Math.min(1, (double) done / total);
    int filled = (int) (share * WIDTH);
    return "[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + (int) (100 * share) + "%";
  }

  @Override
  public void close() {
    if (drawn) {
      terminal.print(WIPE_LINE);
    }
  }
}
