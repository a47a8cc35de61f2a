package probe;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.*;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Classes of an app that supply the least they can, and so run on what they inherit from the library. */
final class Subclasses {
  private Subclasses() {}

  enum Color { RED, GREEN {}, BLUE }

  enum Size { SMALL }

  /** Remembers what it is given. */
  static final class Log implements Consumer<Object>, BiConsumer<Object, Object> {
    private final StringBuilder seen = new StringBuilder("log");

    public void accept(Object item) { seen.append(' ').append(Show.value(item)); }
    public void accept(Object key, Object value) { accept(Show.value(key) + ":" + Show.value(value)); }
    public String toString() { return seen.toString(); }
  }

  static final class Bag extends AbstractCollection<Object> {
    private final List<Object> items = new ArrayList<>(Arrays.asList(3, 1, 2, 1));

    public int size() { return items.size(); }
    public Iterator<Object> iterator() { return items.iterator(); }
  }

  static final class Squares extends AbstractList<Integer> {
    public int size() { return 3; }
    public Integer get(int index) { return Objects.checkIndex(index, 3) * index; }
  }

  static final class Few extends AbstractSet<Object> {
    private final Set<Object> items = new TreeSet<>(Arrays.asList(1, 2, 3));

    public int size() { return items.size(); }
    public Iterator<Object> iterator() { return items.iterator(); }
  }

  static class Table extends AbstractMap<Object, Object> {
    final Map<Object, Object> entries = Receivers.filled(new LinkedHashMap<>());

    public Set<Map.Entry<Object, Object>> entrySet() { return entries.entrySet(); }
  }

  static final class OpenTable extends Table {
    public Object put(Object key, Object value) { return entries.put(key, value); }
  }

  static final class Cache extends LinkedHashMap<Object, Object> {
    private static final long serialVersionUID = 1;

    Cache() { super(16, 0.75f, true); }

    protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) { return size() > 3; }
  }

  static final class ByteSink extends OutputStream {
    private final StringBuilder seen = new StringBuilder("bytes");

    public void write(int b) { seen.append(' ').append((byte) b); }
    public String toString() { return seen.toString(); }
  }

  static final class BrokenSink extends OutputStream {
    public void write(int b) throws IOException { throw new IOException(); }
  }

  static final class CharSink extends Writer {
    private final StringBuilder seen = new StringBuilder("chars ");

    public void write(char[] chars, int offset, int count) { seen.append(chars, offset, count); }
    public void flush() { seen.append("<flush>"); }
    public void close() { seen.append("<close>"); }
    public String toString() { return seen.toString(); }
  }

  static final class Letters implements CharSequence {
    public int length() { return 3; }
    public char charAt(int index) { return toString().charAt(index); }
    public CharSequence subSequence(int start, int end) { return toString().substring(start, end); }
    public String toString() { return "abc"; }
  }

  static final class Half extends Number {
    private static final long serialVersionUID = 1;

    public int intValue() { return 70_000; }
    public long longValue() { return 70_000; }
    public float floatValue() { return 70_000.5f; }
    public double doubleValue() { return 70_000.5; }
  }

  static final class Plain {
    public Plain() {}
  }
}
