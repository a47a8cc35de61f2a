package java.io;

public class StringWriter extends Writer {
  private final StringBuffer buffer = new StringBuffer();
  public void write(char[] chars, int offset, int count) { buffer.append(chars, offset, count); }

  public void write(String text) { buffer.append(text); }
  public StringWriter append(char c) { return append(String.valueOf(c)); }

  public StringWriter append(CharSequence text) {
    buffer.append(text);
    return this;
  }

  public void flush() {}

  public void close() {}

  public StringBuffer getBuffer() { return buffer; }

  public String toString() { return buffer.toString(); }
}
