package dev.bloomery.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Text in any encoding, as blocks of valid UTF-8. Unlike a {@link java.io.Reader}, it hands over
 * all that precedes a bad byte before it throws, so that its caller can name the line.
 */
final class Utf8Input {

  private static final int BLOCK = 1 << 16;
  private static final int LONGEST_MARK = 4;

  /** The most bytes that one read gives: a char takes up to three. */
  static final int MAX_READ = 3 * BLOCK;

  private final InputStream in;
  private final ByteBuffer raw = ByteBuffer.allocate(BLOCK).limit(0);
  private final CharBuffer chars = CharBuffer.allocate(BLOCK);
  private final CharsetDecoder decoder;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private boolean ended;

  /** A byte-order mark overrides the encoding. */
  Utf8Input(InputStream in, Charset encoding) throws IOException {
    this.in = in;
    // BOMInputStream waits for four bytes, which a short first line on a live pipe doesn't have.
    while (!ended && raw.limit() < LONGEST_MARK && !holdsLineFeed()) {
      readMore();
    }
    String marked =
        BOMInputStream.builder()
            .setInputStream(new ByteArrayInputStream(raw.array(), 0, raw.limit()))
            .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
            .get()
            .getBOMCharsetName();
    this.decoder = (marked == null ? encoding : Charset.forName(marked)).newDecoder();
  }

  Charset encoding() {
    return decoder.charset();
  }

  /** Waits for at least one character, and returns the number of bytes, or -1 at the end. */
  int read(byte[] target, int offset) throws IOException {
    while (true) {
      int from = raw.position();
      int size = raw.remaining();
      // ASCII is valid UTF-8 as it is, and the decoder took a third of a large build's time on it.
      if (size > 0
          && encoding().equals(UTF_8)
          && ByteScan.isAscii(raw.array(), from, raw.limit())) {
        raw.get(target, offset, size);
        return size;
      }
      CoderResult result = decoder.decode(raw, chars.clear(), ended);
      if (chars.position() > 0) {
        ByteBuffer out = ByteBuffer.wrap(target, offset, MAX_READ);
        if (encoding().equals(UTF_8)) {
          out.put(raw.array(), from, raw.position() - from);
        } else {
          throwIfError(encoder.encode(chars.flip(), out, /* endOfInput= */ true));
        }
        return out.position() - offset;
      }
      throwIfError(result);
      if (ended) {
        return -1;
      }
      readMore();
    }
  }

  private static void throwIfError(CoderResult result) throws IOException {
    if (result.isError()) {
      result.throwException();
    }
  }

  private void readMore() throws IOException {
    raw.compact();
    int count = in.read(raw.array(), raw.position(), raw.remaining());
    ended = count < 0;
    raw.position(raw.position() + Math.max(0, count)).flip();
  }

  private boolean holdsLineFeed() {
    return raw.hasRemaining() && raw.get(raw.limit() - 1) == '\n';
  }
}
