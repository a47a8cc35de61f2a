package java.io;

import java.util.Locale;

public class PrintStream extends OutputStream implements Appendable {
  private final OutputStream out;
  private boolean failed;
  public PrintStream(OutputStream out) { this.out = out; }

  public PrintStream(OutputStream out, boolean autoFlush) { this(out); }

  public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }

  public void write(byte[] bytes, int offset, int count) {
    try {
      out.write(bytes, offset, count);
    } catch (IOException e) {
      failed = true;
    }
  }

  public void print(String text) {
    byte[] bytes = (text == null ? "null" : text).getBytes();
    write(bytes, 0, bytes.length);
  }

  public void print(Object value) { print(String.valueOf(value)); }

  public void print(char[] value) { print(String.valueOf(value)); }

  public void print(boolean value) { print(String.valueOf(value)); }

  public void print(char value) { print(String.valueOf(value)); }

  public void print(int value) { print(String.valueOf(value)); }

  public void print(long value) { print(String.valueOf(value)); }

  public void print(float value) { print(String.valueOf(value)); }

  public void print(double value) { print(String.valueOf(value)); }

  public void println() { print("\n"); }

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

  public boolean checkError() { return failed; }

  public void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      failed = true;
    }
  }

  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      failed = true;
    }
  }
}
