package java.io;

import java.util.Arrays;
import java.util.Objects;

public class ByteArrayOutputStream extends OutputStream {
  protected byte[] buf;
  protected int count;
  public ByteArrayOutputStream() { this(32); }

  public ByteArrayOutputStream(int capacity) {
    if (capacity < 0) {
      throw new IllegalArgumentException("Negative initial size: " + capacity);
    }
    buf = new byte[capacity];
  }

  public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }

  public void write(byte[] bytes, int offset, int length) {
    Objects.checkFromToIndex(offset, offset + length, bytes.length);
    if (length > buf.length - count) {
      buf = Arrays.copyOf(buf, 2 * count + length);
    }
    System.arraycopy(bytes, offset, buf, count, length);
    count += length;
  }

  public int size() { return count; }

  public void reset() { count = 0; }

  public byte[] toByteArray() { return Arrays.copyOf(buf, count); }

  public String toString() { return new String(buf, 0, count); }
}
