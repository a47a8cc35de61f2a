package java.lang;

import java.io.Serializable;

public final class StringBuffer
    extends AbstractStringBuilder implements Serializable, Comparable<StringBuffer> {
  public StringBuffer() { super(16); }

  public StringBuffer(int capacity) { super(capacity); }

  public StringBuffer(String text) {
    super(text.length() + 16);
    add(text);
  }

  public StringBuffer(CharSequence text) { this(text.toString()); }

  public StringBuffer append(String text) {
    add(text);
    return this;
  }

  public StringBuffer append(char c) {
    add(c);
    return this;
  }

  public StringBuffer append(Object value) { return append(String.valueOf(value)); }

  public StringBuffer append(CharSequence value) { return append(String.valueOf(value)); }

  public StringBuffer append(StringBuffer value) { return append(String.valueOf(value)); }

  public StringBuffer append(char[] value) { return append(String.valueOf(value)); }

  public StringBuffer append(boolean value) { return append(String.valueOf(value)); }

  public StringBuffer append(int value) { return append(String.valueOf(value)); }

  public StringBuffer append(long value) { return append(String.valueOf(value)); }

  public StringBuffer append(float value) { return append(String.valueOf(value)); }

  public StringBuffer append(double value) { return append(String.valueOf(value)); }

  public StringBuffer append(char[] chars, int offset, int count) {
    return append(part(chars, offset, count));
  }

  public StringBuffer append(CharSequence text, int start, int end) {
    return append(part(text, start, end));
  }

  public StringBuffer appendCodePoint(int c) { return append(Character.toString(c)); }

  public StringBuffer insert(int at, String text) { return replace(at, at, String.valueOf(text)); }

  public StringBuffer insert(int at, Object value) { return insert(at, String.valueOf(value)); }

  public StringBuffer insert(int at, CharSequence text) {
    return text == null ? insert(at, "null") : insert(at, text, 0, text.length());
  }

  public StringBuffer insert(int at, char[] value) { return insert(at, String.valueOf(value)); }

  public StringBuffer insert(int at, boolean value) { return insert(at, String.valueOf(value)); }

  public StringBuffer insert(int at, char value) { return insert(at, String.valueOf(value)); }

  public StringBuffer insert(int at, int value) { return insert(at, String.valueOf(value)); }

  public StringBuffer insert(int at, long value) { return insert(at, String.valueOf(value)); }

  public StringBuffer insert(int at, float value) { return insert(at, String.valueOf(value)); }

  public StringBuffer insert(int at, double value) { return insert(at, String.valueOf(value)); }

  public StringBuffer replace(int start, int end, String text) {
    splice(start, end, text);
    return this;
  }

  public StringBuffer delete(int start, int end) { return replace(start, end, ""); }

  public StringBuffer deleteCharAt(int index) { return delete(checked(index), index + 1); }

  public StringBuffer reverse() {
    flip();
    return this;
  }

  public String toString() { return new String(chars, 0, count); }

  public int compareTo(StringBuffer other) { return toString().compareTo(other.toString()); }

  public StringBuffer insert(int at, char[] chars, int offset, int count) {
    return insert(at, new String(chars, offset, count));
  }

  public StringBuffer insert(int at, CharSequence text, int start, int end) {
    insertPart(at, text, start, end);
    return this;
  }
}
