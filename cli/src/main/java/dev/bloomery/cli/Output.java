package dev.bloomery.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;

/** Standard output, in UTF-8 and held until a flush. Unlike System.out, it reports a full disk. */
final class Output {

  private final OutputStream target;
  private final UnsynchronizedByteArrayOutputStream pending =
      UnsynchronizedByteArrayOutputStream.builder().setBufferSize(1 << 16).get();

  Output(OutputStream target) {
    this.target = target;
  }

  /** Keeps text from a file or an argument from breaking a line or steering a terminal. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}+", " ");
  }

  OutputStream bytes() {
    return pending;
  }

  void println(String line) throws IOException {
    pending.write((line + "\n").getBytes(UTF_8));
  }

  void flush() throws IOException {
    try {
      pending.writeTo(target);
      pending.reset();
    } catch (IOException e) {
      throw isClosedPipe(e)
          ? new ClosedPipeException()
          : new IOException("standard output: " + e.getMessage(), e);
    }
  }

  /** Only its message tells EPIPE, and that is translated: so compare it with a known one. */
  private static boolean isClosedPipe(IOException failure) throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (Pipe.SinkChannel sink = pipe.sink()) {
      sink.write(ByteBuffer.allocate(1));
      return false;
    } catch (IOException closedPipe) {
      return Objects.equals(closedPipe.getMessage(), failure.getMessage());
    }
  }

  /** The reader of the output has all that it wants, as {@code head} does. */
  static final class ClosedPipeException extends IOException {
    private static final long serialVersionUID = 1;
  }
}
