package java.lang;

import java.io.Serializable;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The characters are in the object itself, where only native methods reach them. */
public final class String implements Serializable, Comparable<String>, CharSequence {
  public static final Comparator<String> CASE_INSENSITIVE_ORDER = new Comparator<String>() {
    public int compare(String a, String b) { return a.compareToIgnoreCase(b); }
  };
  public String() {}

  public String(String other) { this(other.toCharArray()); }

  public String(StringBuilder other) { this(other.toString()); }

  public String(StringBuffer other) { this(other.toString()); }

  public String(char[] chars) { fill(chars, 0, chars.length); }

  public String(char[] chars, int offset, int count) { fill(chars, offset, count); }

  public String(byte[] bytes) { this(bytes, 0, bytes.length); }

  public String(byte[] bytes, int offset, int count) { this(bytes, offset, count, StandardCharsets.UTF_8); }

  public String(byte[] bytes, Charset charset) { this(bytes, 0, bytes.length, charset); }

  public String(byte[] bytes, String charset) throws UnsupportedEncodingException {
    this(bytes, Charset.forName(charset));
  }

  public String(byte[] bytes, int offset, int count, String charset) throws UnsupportedEncodingException {
    this(bytes, offset, count, Charset.forName(charset));
  }

  public String(byte[] bytes, int offset, int count, Charset charset) {
    this(decode(bytes, offset, count, charset));
  }

  public String(byte[] bytes, int high) { this(bytes, high, 0, bytes.length); }

  public String(byte[] bytes, int high, int offset, int count) { this(widen(bytes, high, offset, count)); }

  public String(int[] codePoints, int offset, int count) {
    this(encodeCodePoints(codePoints, offset, count));
  }

  private native void fill(char[] chars, int offset, int count);
  private static native String fromUtf8(byte[] bytes, int offset, int count);
  public native byte[] getBytes();
  public native int length();
  public native char charAt(int index);
  public native boolean equals(Object other);
  public native int hashCode();
  public native int compareTo(String other);
  public native int indexOf(String part, int from);
  public native String substring(int start, int end);
  public native String concat(String other);
  public native String intern();
  public native String toUpperCase();
  public native String toLowerCase();
  public native void getChars(int start, int end, char[] to, int at);
  static void checkRegion(int length, int offset, int count) {
    if (offset < 0 || count < 0 || count > length - offset) {
      throw new StringIndexOutOfBoundsException(
          "length=" + length + "; regionStart=" + offset + "; regionLength=" + count);
    }
  }

  private static char[] widen(byte[] bytes, int high, int offset, int count) {
    checkRegion(bytes.length, offset, count);
    char[] chars = new char[count];
    for (int i = 0; i < count; i++) {
      chars[i] = (char) (high << 8 | bytes[offset + i] & 0xff);
    }
    return chars;
  }

  private static char[] decode(byte[] bytes, int offset, int count, Charset charset) {
    if (charset.equals(StandardCharsets.UTF_8)) {
      return fromUtf8(bytes, offset, count).toCharArray();
    }
    char[] chars = widen(bytes, 0, offset, count);
    for (int i = 0; i < count; i++) {
      if (chars[i] > highest(charset)) {
        chars[i] = 0xfffd;
      }
    }
    return chars;
  }

  private static int highest(Charset charset) {
    if (charset != StandardCharsets.US_ASCII && charset != StandardCharsets.ISO_8859_1) {
      System.unsupported("the charset " + charset);
    }
    return charset == StandardCharsets.US_ASCII ? 0x7f : 0xff;
  }

  private static String encodeCodePoints(int[] codePoints, int offset, int count) {
    checkRegion(codePoints.length, offset, count);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.appendCodePoint(codePoints[offset + i]);
    }
    return text.toString();
  }

  public byte[] getBytes(String charset) throws UnsupportedEncodingException {
    return getBytes(Charset.forName(charset));
  }

  public byte[] getBytes(Charset charset) {
    if (charset.equals(StandardCharsets.UTF_8)) {
      return getBytes();
    }
    byte[] bytes = new byte[codePointCount(0, length())];
    for (int i = 0, at = 0; i < bytes.length; i++) {
      int c = codePointAt(at);
      bytes[i] = (byte) (c > highest(charset) ? '?' : c);
      at += Character.charCount(c);
    }
    return bytes;
  }

  public String toString() { return this; }

  public boolean isEmpty() { return length() == 0; }

  public boolean isBlank() { return strip().isEmpty(); }

  public char[] toCharArray() {
    char[] chars = new char[length()];
    getChars(0, chars.length, chars, 0);
    return chars;
  }

  public int codePointAt(int index) { return Character.codePointAt(this, index); }

  public int codePointBefore(int index) {
    return index > 1 && Character.isSurrogatePair(charAt(index - 2), charAt(index - 1))
        ? codePointAt(index - 2)
        : charAt(index - 1);
  }

  public int codePointCount(int start, int end) {
    Objects.checkFromToIndex(start, end, length());
    int count = 0;
    for (int i = start; i < end; i += Character.charCount(codePointAt(i))) {
      count++;
    }
    return count;
  }

  public String substring(int start) {
    if (start < 0 || start > length()) {
      throw new StringIndexOutOfBoundsException("length=" + length() + "; index=" + start);
    }
    return substring(start, length());
  }

  public CharSequence subSequence(int start, int end) { return substring(start, end); }

  public boolean contains(CharSequence part) { return indexOf(part.toString(), 0) >= 0; }

  public boolean contentEquals(CharSequence other) { return equals(other.toString()); }

  public boolean contentEquals(StringBuffer other) { return equals(other.toString()); }

  public int indexOf(String part) { return indexOf(part, 0); }

  public int indexOf(int c) { return indexOf(c, 0); }

  public int indexOf(int c, int from) {
    return Character.isValidCodePoint(c) ? indexOf(Character.toString(c), from) : -1;
  }

  public int lastIndexOf(int c) { return lastIndexOf(c, length()); }

  public int lastIndexOf(int c, int from) {
    return Character.isValidCodePoint(c) ? lastIndexOf(Character.toString(c), from) : -1;
  }

  public int lastIndexOf(String part) { return lastIndexOf(part, length()); }

  public int lastIndexOf(String part, int from) {
    for (int i = Math.min(from, length() - part.length()); i >= 0; i--) {
      if (startsWith(part, i)) {
        return i;
      }
    }
    return -1;
  }

  public boolean startsWith(String prefix) { return startsWith(prefix, 0); }

  public boolean startsWith(String prefix, int at) {
    return regionMatches(false, at, prefix, 0, prefix.length());
  }

  public boolean endsWith(String suffix) { return startsWith(suffix, length() - suffix.length()); }

  public boolean regionMatches(int at, String other, int otherAt, int count) {
    return regionMatches(false, at, other, otherAt, count);
  }

  public boolean regionMatches(boolean ignoreCase, int at, String other, int otherAt, int count) {
    if (at < 0 || otherAt < 0 || count > length() - at || count > other.length() - otherAt) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      char a = charAt(at + i);
      char b = other.charAt(otherAt + i);
      if (a != b && !(ignoreCase && foldedAt(at + i) == other.foldedAt(otherAt + i))) {
        return false;
      }
    }
    return true;
  }

  /** Returns the character that a code unit is part of, in the one case in which all are compared. */
  private int foldedAt(int index) {
    int c = Character.isLowSurrogate(charAt(index)) ? codePointBefore(index + 1) : codePointAt(index);
    return Character.toLowerCase(Character.toUpperCase(c));
  }

  public boolean equalsIgnoreCase(String other) {
    return other != null && other.length() == length() && regionMatches(true, 0, other, 0, length());
  }

  public int compareToIgnoreCase(String other) {
    for (int i = 0; i < length() && i < other.length(); i++) {
      int order = charAt(i) == other.charAt(i) ? 0 : foldedAt(i) - other.foldedAt(i);
      if (order != 0) {
        return order;
      }
    }
    return length() - other.length();
  }

  public String toUpperCase(Locale locale) { return casedAsRoot(locale).toUpperCase(); }

  public String toLowerCase(Locale locale) { return casedAsRoot(locale).toLowerCase(); }

  private String casedAsRoot(Locale locale) {
    String language = locale.getLanguage();
    if (language.equals("tr") || language.equals("az") || language.equals("lt")) {
      System.unsupported("letter case in the locale " + locale);
    }
    return this;
  }

  public String trim() {
    int start = 0;
    int end = length();
    while (start < end && charAt(start) <= ' ') {
      start++;
    }
    while (start < end && charAt(end - 1) <= ' ') {
      end--;
    }
    return substring(start, end);
  }

  public String strip() { return stripLeading().stripTrailing(); }

  public String stripLeading() {
    int start = 0;
    while (start < length() && Character.isWhitespace(charAt(start))) {
      start++;
    }
    return substring(start);
  }

  public String stripTrailing() {
    int end = length();
    while (end > 0 && Character.isWhitespace(charAt(end - 1))) {
      end--;
    }
    return substring(0, end);
  }

  public String repeat(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("count is negative: " + count);
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count && !isEmpty(); i++) {
      text.append(this);
    }
    return text.toString();
  }

  public String replace(char from, char to) {
    return from == to ? this : replace(valueOf(from), valueOf(to));
  }

  public String replace(CharSequence from, CharSequence to) {
    String target = from.toString();
    String replacement = to.toString();
    int at = indexOf(target);
    if (at < 0) {
      return this;
    }
    StringBuilder text = new StringBuilder();
    int done = 0;
    while (at >= 0) {
      text.append(substring(done, at)).append(replacement);
      done = at + target.length();
      at = at == length() ? -1 : indexOf(target, Math.max(done, at + 1));
    }
    return text.append(substring(done)).toString();
  }

  public boolean matches(String regex) { return Pattern.matches(regex, this); }

  public String replaceAll(String regex, String with) {
    return Pattern.compile(regex).matcher(this).replaceAll(with);
  }

  public String replaceFirst(String regex, String with) {
    return Pattern.compile(regex).matcher(this).replaceFirst(with);
  }

  public String[] split(String regex) { return split(regex, 0); }

  public String[] split(String regex, int limit) { return Pattern.compile(regex).split(this, limit); }

  public static String join(CharSequence separator, CharSequence... parts) {
    return join(separator, Arrays.asList(parts));
  }

  public static String join(CharSequence separator, Iterable<? extends CharSequence> parts) {
    StringJoiner joiner = new StringJoiner(separator);
    for (CharSequence part : parts) {
      joiner.add(part);
    }
    return joiner.toString();
  }

  public static String format(String format, Object... args) {
    return new FormatSpecifier().expand(format, args);
  }

  public static String format(Locale locale, String format, Object... args) {
    if (locale != null && !locale.getLanguage().isEmpty() && !locale.getLanguage().equals("en")) {
      System.unsupported("formatting in the locale " + locale);
    }
    return format(format, args);
  }

  public String formatted(Object... args) { return format(this, args); }

  public static String valueOf(Object value) { return value == null ? "null" : value.toString(); }

  public static String valueOf(boolean value) { return value ? "true" : "false"; }

  public static native String valueOf(char value);
  public static String valueOf(int value) { return Long.toString(value, 10); }

  public static String valueOf(long value) { return Long.toString(value, 10); }

  public static String valueOf(float value) { return Float.toString(value); }

  public static String valueOf(double value) { return Double.toString(value); }

  public static String valueOf(char[] chars) { return new String(chars); }

  public static String valueOf(char[] chars, int offset, int count) {
    return new String(chars, offset, count);
  }

  public static String copyValueOf(char[] chars) { return new String(chars); }

  public static String copyValueOf(char[] chars, int offset, int count) {
    return new String(chars, offset, count);
  }

  public int offsetByCodePoints(int index, int count) {
    Objects.checkIndex(index, length() + 1);
    for (; count > 0; count--) {
      index += Character.charCount(codePointAt(Objects.checkIndex(index, length())));
    }
    for (; count < 0; count++) {
      Objects.checkIndex(index - 1, length());
      index -= Character.charCount(codePointBefore(index));
    }
    return index;
  }
}
