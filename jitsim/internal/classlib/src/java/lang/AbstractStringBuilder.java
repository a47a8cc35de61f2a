package java.lang;

import java.util.Arrays;
import java.util.Objects;

/** What StringBuilder and StringBuffer share. */
abstract class AbstractStringBuilder implements Appendable, CharSequence {
  char[] chars;
  int count;
  AbstractStringBuilder(int capacity) { chars = new char[capacity]; }

  public int length() { return count; }

  public int capacity() { return chars.length; }

  public void ensureCapacity(int wanted) {
    if (wanted > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(wanted, 2 * chars.length + 2));
    }
  }

  public void trimToSize() { chars = Arrays.copyOf(chars, count); }

  public void setLength(int length) {
    if (length < 0) {
      throw new StringIndexOutOfBoundsException(length);
    }
    ensureCapacity(length);
    while (count < length) {
      chars[count++] = 0;
    }
    count = length;
  }

  final int checked(int index) {
    if (index < 0 || index >= count) {
      throw new StringIndexOutOfBoundsException("index " + index + ",length " + count);
    }
    return index;
  }

  public char charAt(int index) { return chars[checked(index)]; }

  public int codePointAt(int index) { return Character.codePointAt(this, index); }

  public void setCharAt(int index, char c) { chars[checked(index)] = c; }

  public void getChars(int start, int end, char[] to, int at) {
    checkRange(start, end);
    Objects.checkFromToIndex(at, at + end - start, to.length);
    System.arraycopy(chars, start, to, at, end - start);
  }

  public String substring(int start) { return substring(start, count); }

  public String substring(int start, int end) {
    checkRange(start, end);
    return new String(chars, start, end - start);
  }

  public CharSequence subSequence(int start, int end) { return substring(start, end); }

  public int indexOf(String part) { return toString().indexOf(part); }

  public int indexOf(String part, int from) { return toString().indexOf(part, from); }

  public int lastIndexOf(String part) { return toString().lastIndexOf(part); }

  public int lastIndexOf(String part, int from) { return toString().lastIndexOf(part, from); }

  public abstract String toString();

  static String part(char[] chars, int offset, int count) {
    return new String(chars, Objects.checkFromToIndex(offset, offset + count, chars.length), count);
  }

  static CharSequence part(CharSequence text, int start, int end) {
    text = text == null ? "null" : text;
    return text.subSequence(Objects.checkFromToIndex(start, end, text.length()), end);
  }

  private void checkRange(int start, int end) {
    if (start < 0 || start > end || end > count) {
      throw new StringIndexOutOfBoundsException("start " + start + ", end " + end + ", length " + count);
    }
  }

  final void add(char c) {
    if (count == chars.length) {
      ensureCapacity(count + 1);
    }
    chars[count++] = c;
  }

  final void add(String text) {
    if (text == null) {
      text = "null";
    }
    int length = text.length();
    if (length > chars.length - count) {
      ensureCapacity(count + length);
    }
    text.getChars(0, length, chars, count);
    count += length;
  }

  final void splice(int start, int end, String text) {
    end = Math.min(end, count);
    checkRange(start, end);
    shiftTail(end, text.length() - (end - start));
    text.getChars(0, text.length(), chars, start);
  }

  /** Reads text only after it has made room, as the JDK does. That shows if text is this builder. */
  final void insertPart(int at, CharSequence text, int start, int end) {
    text = text == null ? "null" : text;
    checkRange(at, at);
    Objects.checkFromToIndex(start, end, text.length());
    shiftTail(at, end - start);
    while (start < end) {
      chars[at++] = text.charAt(start++);
    }
  }

  private void shiftTail(int from, int by) {
    ensureCapacity(count + by);
    System.arraycopy(chars, from, chars, from + by, count - from);
    count += by;
  }

  final void flip() {
    for (int i = 0, j = count - 1; i < j; i++, j--) {
      swap(i, j);
    }
    // Put the halves of each surrogate pair back in order.
    for (int i = 1; i < count; i++) {
      if (Character.isSurrogatePair(chars[i], chars[i - 1])) {
        swap(i - 1, i++);
      }
    }
  }

  private void swap(int i, int j) {
    char c = chars[i];
    chars[i] = chars[j];
    chars[j] = c;
  }
}
