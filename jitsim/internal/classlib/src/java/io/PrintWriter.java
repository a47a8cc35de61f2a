package java.io;

import java.util.Locale;
import java.util.Objects;

public class PrintWriter extends Writer {
  private final Writer out;
  private final boolean autoFlush;
  private boolean failed;
  private boolean closed;
  public PrintWriter(Writer out) { this(out, false); }

  public PrintWriter(Writer out, boolean autoFlush) {
    this.out = Objects.requireNonNull(out);
    this.autoFlush = autoFlush;
  }

  public PrintWriter(OutputStream out) { this(out, false); }

  public PrintWriter(OutputStream out, boolean autoFlush) { this(new Buffer(out), autoFlush); }

  /** Holds text back, so a program that does not flush loses it, as it would on a device. */
  private static final class Buffer extends Writer {
    private static final int SIZE = 8192;

    private final StringBuilder text = new StringBuilder();
    private final Encoder encoder = new Encoder();
    private final OutputStream stream;

    Buffer(OutputStream stream) { this.stream = Objects.requireNonNull(stream); }

    public void write(char[] chars, int offset, int count) throws IOException {
      if (text.append(chars, offset, count).length() > 2 * SIZE) {
        drain();
      }
    }

    private void drain() throws IOException {
      if (text.length() > 0) {
        stream.write(encoder.encode(text.toString()));
        text.setLength(0);
      }
    }

    public void flush() throws IOException {
      drain();
      stream.flush();
    }

    public void close() throws IOException {
      drain();
      stream.close();
    }
  }

  public void write(char[] chars, int offset, int count) {
    Objects.checkFromToIndex(offset, offset + count, chars.length);
    emit(new String(chars, offset, count));
  }

  public void write(String text) { emit(Objects.requireNonNull(text)); }

  private void emit(String text) {
    if (closed) {
      failed = true;
      return;
    }
    try {
      out.write(text);
    } catch (IOException e) {
      failed = true;
    }
  }

  private PrintWriter flushIfAsked() {
    if (autoFlush) {
      flush();
    }
    return this;
  }

  public void print(String text) { write(String.valueOf(text)); }

  public void print(Object value) { write(String.valueOf(value)); }

  public void print(char[] value) { write(String.valueOf(value)); }

  public void print(boolean value) { write(String.valueOf(value)); }

  public void print(char value) { write(String.valueOf(value)); }

  public void print(int value) { write(String.valueOf(value)); }

  public void print(long value) { write(String.valueOf(value)); }

  public void print(float value) { write(String.valueOf(value)); }

  public void print(double value) { write(String.valueOf(value)); }

  public void println() {
    emit("\n");
    flushIfAsked();
  }

  public void println(String text) {
    print(text);
    println();
  }

  public void println(Object value) { println(String.valueOf(value)); }

  public void println(char[] value) { println(String.valueOf(value)); }

  public void println(boolean value) { println(String.valueOf(value)); }

  public void println(char value) { println(String.valueOf(value)); }

  public void println(int value) { println(String.valueOf(value)); }

  public void println(long value) { println(String.valueOf(value)); }

  public void println(float value) { println(String.valueOf(value)); }

  public void println(double value) { println(String.valueOf(value)); }

  public PrintWriter format(String format, Object... args) {
    return append(String.format(format, args)).flushIfAsked();
  }

  public PrintWriter format(Locale locale, String format, Object... args) {
    return append(String.format(locale, format, args)).flushIfAsked();
  }

  public PrintWriter printf(String format, Object... args) { return format(format, args); }

  public PrintWriter printf(Locale locale, String format, Object... args) {
    return format(locale, format, args);
  }

  public PrintWriter append(char c) {
    print(c);
    return this;
  }

  public PrintWriter append(CharSequence text) {
    print(text);
    return this;
  }

  public PrintWriter append(CharSequence text, int start, int end) {
    return append(String.valueOf(text).substring(start, end));
  }

  public boolean checkError() {
    if (!closed) {
      flush();
    }
    return failed;
  }

  public void flush() {
    failed |= closed;
    try {
      out.flush();
    } catch (IOException e) {
      failed = true;
    }
  }

  public void close() {
    try {
      if (!closed) {
        closed = true;
        out.close();
      }
    } catch (IOException e) {
      failed = true;
    }
  }
}
