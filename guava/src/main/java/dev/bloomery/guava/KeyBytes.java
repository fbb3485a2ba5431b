package dev.bloomery.guava;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.common.hash.PrimitiveSink;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Collects what a funnel puts, little-endian as Guava's hashers take it. */
final class KeyBytes implements PrimitiveSink {

  private ByteBuffer buffer = ByteBuffer.allocate(64).order(LITTLE_ENDIAN);

  byte[] toArray() {
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  private ByteBuffer roomFor(int bytes) {
    if (buffer.remaining() < bytes) {
      int size = Math.max(2 * buffer.capacity(), Math.addExact(buffer.position(), bytes));
      buffer = ByteBuffer.allocate(size).order(LITTLE_ENDIAN).put(buffer.flip());
    }
    return buffer;
  }

  @Override
  public PrimitiveSink putByte(byte value) {
    roomFor(Byte.BYTES).put(value);
    return this;
  }

  @Override
  public PrimitiveSink putBytes(byte[] bytes) {
    return putBytes(bytes, 0, bytes.length);
  }

  @Override
  public PrimitiveSink putBytes(byte[] bytes, int offset, int length) {
    roomFor(length).put(bytes, offset, length);
    return this;
  }

  @Override
  public PrimitiveSink putBytes(ByteBuffer bytes) {
    roomFor(bytes.remaining()).put(bytes);
    return this;
  }

  @Override
  public PrimitiveSink putShort(short value) {
    roomFor(Short.BYTES).putShort(value);
    return this;
  }

  @Override
  public PrimitiveSink putInt(int value) {
    roomFor(Integer.BYTES).putInt(value);
    return this;
  }

  @Override
  public PrimitiveSink putLong(long value) {
    roomFor(Long.BYTES).putLong(value);
    return this;
  }

  @Override
  public PrimitiveSink putFloat(float value) {
    return putInt(Float.floatToRawIntBits(value));
  }

  @Override
  public PrimitiveSink putDouble(double value) {
    return putLong(Double.doubleToRawLongBits(value));
  }

  @Override
  public PrimitiveSink putBoolean(boolean value) {
    return putByte((byte) (value ? 1 : 0));
  }

  @Override
  public PrimitiveSink putChar(char value) {
    return putShort((short) value);
  }

  @Override
  public PrimitiveSink putUnencodedChars(CharSequence text) {
    for (int i = 0; i < text.length(); i++) {
      putChar(text.charAt(i));
    }
    return this;
  }

  @Override
  public PrimitiveSink putString(CharSequence text, Charset charset) {
    return putBytes(text.toString().getBytes(charset));
  }
}
