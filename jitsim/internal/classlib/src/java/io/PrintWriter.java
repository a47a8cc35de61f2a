package java.io;

import java.util.Locale;

public class PrintWriter extends Writer {
  private final Writer out;
  private boolean failed;
  public PrintWriter(Writer out) { this.out = out; }

  public PrintWriter(Writer out, boolean autoFlush) { this(out); }

  public PrintWriter(OutputStream out, boolean autoFlush) { this(out); }

  public PrintWriter(OutputStream stream) {
    this(new Writer() {
      public void write(char[] chars, int offset, int count) throws IOException {
        stream.write(new String(chars, offset, count).getBytes());
      }
      public void flush() throws IOException { stream.flush(); }
      public void close() throws IOException { stream.close(); }
    });
  }

  public void write(char[] chars, int offset, int count) { print(new String(chars, offset, count)); }

  public void print(String text) {
    try {
      out.write(String.valueOf(text));
    } catch (IOException e) {
      failed = true;
    }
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

  public PrintWriter format(String format, Object... args) { return append(String.format(format, args)); }

  public PrintWriter format(Locale locale, String format, Object... args) {
    return append(String.format(locale, format, args));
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
