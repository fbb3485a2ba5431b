package dev.bloomery.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/**
 * The lines of a text, as slices of a UTF-8 buffer. A line ends at LF, CRLF or CR. Call {@link
 * #fill}, then {@link #next} until it is false, and repeat; only {@code fill} waits for input, and
 * only it disturbs earlier slices.
 */
public final class Lines {

  private static final int MAX_LINE_BYTES = 1 << 20;

  private final String source;
  private final String encodingOption;
  private final Utf8Input input;

  /** Room for an unfinished line, a read, and a word that starts with a sentinel line feed. */
  private final byte[] bytes = new byte[MAX_LINE_BYTES + 3 + Utf8Input.MAX_READ + Long.BYTES];

  private int start;
  private int end;
  private int nextStart;
  private int scanned;
  private int limit;
  private long linesEnded;
  private boolean afterCarriageReturn;
  private boolean ended;

  /** The source's name and the option that sets its encoding are for messages. */
  public Lines(InputStream in, String source, Charset encoding, String encodingOption)
      throws IOException {
    this.source = source;
    this.encodingOption = encodingOption;
    this.input = new Utf8Input(in, encoding);
  }

  /** Reads what has arrived, and returns false once everything has been handed over. */
  public boolean fill() throws IOException {
    if (ended) {
      return false;
    }
    if (nextStart > 0) {
      limit -= nextStart;
      System.arraycopy(bytes, nextStart, bytes, 0, limit);
      nextStart = 0;
    }
    scanned = limit;
    try {
      int count = input.read(bytes, limit);
      ended = count < 0;
      if (ended) {
        bytes[limit++] = '\n';
      } else {
        limit += count;
      }
    } catch (CharacterCodingException e) {
      throw problemAhead(
          "is not valid %s: name the text's encoding with %s, such as windows-1252"
              .formatted(input.encoding(), encodingOption));
    }
    bytes[limit] = '\n';
    return true;
  }

  /** Moves to the next line that isn't blank, or returns false if no more have been read whole. */
  public boolean next() throws IOException {
    while (nextEvenIfBlank()) {
      if (!isBlank(start, end)) {
        return true;
      }
    }
    return false;
  }

  /** As {@link #next}, for a text in which blank lines mean something. */
  public boolean nextEvenIfBlank() throws IOException {
    while (true) {
      int at = ByteScan.nextControlByte(bytes, scanned);
      // Files joined with cat have a byte-order mark at the start of a later line.
      int first = isByteOrderMark(nextStart) ? nextStart + 3 : nextStart;
      if (at - first > MAX_LINE_BYTES) {
        throw problemAhead("is over 1 MiB, the limit for a line");
      }
      if (at == limit) {
        return false;
      }
      scanned = at + 1;
      byte control = bytes[at];
      if (control == '\n' || control == '\r') {
        boolean restOfCrlf = afterCarriageReturn && control == '\n' && at == nextStart;
        afterCarriageReturn = control == '\r';
        nextStart = scanned;
        if (!restOfCrlf) {
          linesEnded++;
          start = first;
          end = at;
          return true;
        }
      } else if (control == 0) {
        throw problemAhead(
            "holds a NUL: if it is UTF-16 with no byte-order mark, say %s UTF-16LE or UTF-16BE"
                .formatted(encodingOption));
      }
    }
  }

  private boolean isBlank(int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] != ' ' && bytes[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  private boolean isByteOrderMark(int at) {
    return bytes[at] == (byte) 0xEF && bytes[at + 1] == (byte) 0xBB && bytes[at + 2] == (byte) 0xBF;
  }

  /** Returns the current line. */
  public String text() {
    return new String(bytes, start, end - start, UTF_8);
  }

  byte[] bytes() {
    return bytes;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** Returns an error about the current line. */
  IOException problem(String predicate) {
    return problem(linesEnded, predicate);
  }

  private IOException problemAhead(String predicate) {
    return problem(linesEnded + 1, predicate);
  }

  private IOException problem(long line, String predicate) {
    return new IOException(source + ": line " + line + " " + predicate);
  }
}
