package java.io;

public abstract class Writer implements Appendable, Closeable, Flushable {
  protected Writer() {}

  public abstract void write(char[] chars, int offset, int count) throws IOException;
  public void write(int c) throws IOException { write(new char[] {(char) c}, 0, 1); }

  public void write(String text) throws IOException { write(text.toCharArray(), 0, text.length()); }

  public Writer append(char c) throws IOException {
    write(c);
    return this;
  }

  public Writer append(CharSequence text) throws IOException {
    write(String.valueOf(text));
    return this;
  }

  public Writer append(CharSequence text, int start, int end) throws IOException {
    return append(String.valueOf(text).substring(start, end));
  }
}
