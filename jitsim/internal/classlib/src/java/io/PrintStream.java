package java.io;

import java.util.Locale;
import java.util.Objects;

public class PrintStream extends OutputStream implements Appendable {
  private final OutputStream out;
  private final Encoder encoder = new Encoder();
  private final boolean autoFlush;
  private boolean failed;
  private boolean closed;
  public PrintStream(OutputStream out) { this(out, false); }

  public PrintStream(OutputStream out, boolean autoFlush) {
    this.out = Objects.requireNonNull(out);
    this.autoFlush = autoFlush;
  }

  public void write(int b) {
    if (closed) {
      failed = true;
      return;
    }
    try {
      out.write(b);
      if (autoFlush && b == '\n') {
        out.flush();
      }
    } catch (IOException e) {
      failed = true;
    }
  }

  public void write(byte[] bytes, int offset, int count) {
    if (closed) {
      failed = true;
      return;
    }
    try {
      out.write(bytes, offset, count);
      if (autoFlush) {
        out.flush();
      }
    } catch (IOException e) {
      failed = true;
    }
  }

  /** The methods meet here, and not in one that the app may override. */
  private void emit(String text) {
    byte[] bytes = encoder.encode(text);
    write(bytes, 0, bytes.length);
  }

  public void print(String text) { emit(text == null ? "null" : text); }

  public void print(Object value) { emit(String.valueOf(value)); }

  public void print(char[] value) { emit(String.valueOf(value)); }

  public void print(boolean value) { emit(String.valueOf(value)); }

  public void print(char value) { emit(String.valueOf(value)); }

  public void print(int value) { emit(String.valueOf(value)); }

  public void print(long value) { emit(String.valueOf(value)); }

  public void print(float value) { emit(String.valueOf(value)); }

  public void print(double value) { emit(String.valueOf(value)); }

  public void println() { emit("\n"); }

  public void println(String text) {
    print(text);
    emit("\n");
  }

  public void println(Object value) { println(String.valueOf(value)); }

  public void println(char[] value) { println(String.valueOf(value)); }

  public void println(boolean value) { println(String.valueOf(value)); }

  public void println(char value) { println(String.valueOf(value)); }

  public void println(int value) { println(String.valueOf(value)); }

  public void println(long value) { println(String.valueOf(value)); }

  public void println(float value) { println(String.valueOf(value)); }

  public void println(double value) { println(String.valueOf(value)); }

  public PrintStream format(String format, Object... args) { return append(String.format(format, args)); }

  public PrintStream format(Locale locale, String format, Object... args) {
    return append(String.format(locale, format, args));
  }

  public PrintStream printf(String format, Object... args) { return format(format, args); }

  public PrintStream printf(Locale locale, String format, Object... args) {
    return format(locale, format, args);
  }

  public PrintStream append(char c) {
    print(c);
    return this;
  }

  public PrintStream append(CharSequence text) {
    print(text);
    return this;
  }

  public PrintStream append(CharSequence text, int start, int end) {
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
