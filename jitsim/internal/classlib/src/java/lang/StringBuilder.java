package java.lang;

import java.io.Serializable;

public final class StringBuilder
    extends AbstractStringBuilder implements Serializable, Comparable<StringBuilder> {
  public StringBuilder() { super(16); }

  public StringBuilder(int capacity) { super(capacity); }

  public StringBuilder(String text) {
    super(text.length() + 16);
    add(text);
  }

  public StringBuilder(CharSequence text) { this(text.toString()); }

  public StringBuilder append(String text) {
    add(text);
    return this;
  }

  public StringBuilder append(char c) {
    add(c);
    return this;
  }

  public StringBuilder append(Object value) { return append(String.valueOf(value)); }

  public StringBuilder append(CharSequence value) { return append(String.valueOf(value)); }

  public StringBuilder append(StringBuffer value) { return append(String.valueOf(value)); }

  public StringBuilder append(char[] value) { return append(String.valueOf(value)); }

  public StringBuilder append(boolean value) { return append(String.valueOf(value)); }

  public StringBuilder append(int value) { return append(String.valueOf(value)); }

  public StringBuilder append(long value) { return append(String.valueOf(value)); }

  public StringBuilder append(float value) { return append(String.valueOf(value)); }

  public StringBuilder append(double value) { return append(String.valueOf(value)); }

  public StringBuilder append(char[] chars, int offset, int count) {
    return append(part(chars, offset, count));
  }

  public StringBuilder append(CharSequence text, int start, int end) {
    return append(part(text, start, end));
  }

  public StringBuilder appendCodePoint(int c) { return append(Character.toString(c)); }

  public StringBuilder insert(int at, String text) { return replace(at, at, String.valueOf(text)); }

  public StringBuilder insert(int at, Object value) { return insert(at, String.valueOf(value)); }

  public StringBuilder insert(int at, CharSequence text) {
    return text == null ? insert(at, "null") : insert(at, text, 0, text.length());
  }

  public StringBuilder insert(int at, char[] value) { return insert(at, String.valueOf(value)); }

  public StringBuilder insert(int at, boolean value) { return insert(at, String.valueOf(value)); }

  public StringBuilder insert(int at, char value) { return insert(at, String.valueOf(value)); }

  public StringBuilder insert(int at, int value) { return insert(at, String.valueOf(value)); }

  public StringBuilder insert(int at, long value) { return insert(at, String.valueOf(value)); }

  public StringBuilder insert(int at, float value) { return insert(at, String.valueOf(value)); }

  public StringBuilder insert(int at, double value) { return insert(at, String.valueOf(value)); }

  public StringBuilder replace(int start, int end, String text) {
    splice(start, end, text);
    return this;
  }

  public StringBuilder delete(int start, int end) { return replace(start, end, ""); }

  public StringBuilder deleteCharAt(int index) { return delete(checked(index), index + 1); }

  public StringBuilder reverse() {
    flip();
    return this;
  }

  public String toString() { return new String(chars, 0, count); }

  public int compareTo(StringBuilder other) { return toString().compareTo(other.toString()); }

  public StringBuilder insert(int at, char[] chars, int offset, int count) {
    return insert(at, new String(chars, offset, count));
  }

  public StringBuilder insert(int at, CharSequence text, int start, int end) {
    insertPart(at, text, start, end);
    return this;
  }
}
