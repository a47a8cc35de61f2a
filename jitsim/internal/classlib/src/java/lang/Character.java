package java.lang;

import java.io.Serializable;

public final class Character implements Serializable, Comparable<Character> {
  public static final Class<Character> TYPE = Class.primitive('C');
  public static final char MIN_VALUE = 0;
  public static final char MAX_VALUE = 0xffff;
  private static final Character[] SMALL = new Character[128];
  private final char value;
  public Character(char value) { this.value = value; }

  public static Character valueOf(char c) {
    if (c >= SMALL.length) {
      return new Character(c);
    }
    if (SMALL[c] == null) {
      SMALL[c] = new Character(c);
    }
    return SMALL[c];
  }

  public char charValue() { return value; }

  public String toString() { return String.valueOf(value); }

  public int hashCode() { return value; }

  public boolean equals(Object other) {
    return other instanceof Character && ((Character) other).value == value;
  }

  public int compareTo(Character other) { return value - other.value; }

  public static int hashCode(char c) { return c; }

  public static int compare(char a, char b) { return a - b; }

  public static String toString(char c) { return String.valueOf(c); }

  public static String toString(int c) {
    return c >>> 16 == 0 ? String.valueOf((char) c) : new String(toChars(c));
  }

  public static char reverseBytes(char c) { return (char) (c << 8 | c >> 8); }

  public static native boolean isDigit(int c);
  public static native boolean isLetter(int c);
  public static native boolean isAlphabetic(int c);
  public static native boolean isUpperCase(int c);
  public static native boolean isLowerCase(int c);
  public static native boolean isSpaceChar(int c);
  public static native int toUpperCase(int c);
  public static native int toLowerCase(int c);
  public static native int toTitleCase(int c);
  public static native int digit(int c, int radix);
  public static boolean isLetterOrDigit(int c) { return isLetter(c) || isDigit(c); }

  public static boolean isISOControl(int c) { return c >= 0 && c < 0x20 || c >= 0x7f && c < 0xa0; }

  public static boolean isWhitespace(int c) {
    boolean nonBreaking = c == 0xa0 || c == 0x2007 || c == 0x202f;
    return c >= '\t' && c <= '\r' || c >= 0x1c && c <= ' ' || c > 0x7f && !nonBreaking && isSpaceChar(c);
  }

  public static int getNumericValue(int c) {
    if (isOtherNumber(c)) {
      System.unsupported("the numeric value of a fraction, a numeral or the like");
    }
    return digit(c, 36);
  }

  private static native boolean isOtherNumber(int c);

  public static boolean isDigit(char c) { return isDigit((int) c); }

  public static boolean isLetter(char c) { return isLetter((int) c); }

  public static boolean isLetterOrDigit(char c) { return isLetterOrDigit((int) c); }

  public static boolean isUpperCase(char c) { return isUpperCase((int) c); }

  public static boolean isLowerCase(char c) { return isLowerCase((int) c); }

  public static boolean isSpaceChar(char c) { return isSpaceChar((int) c); }

  public static boolean isWhitespace(char c) { return isWhitespace((int) c); }

  public static boolean isISOControl(char c) { return isISOControl((int) c); }

  public static char toUpperCase(char c) { return (char) toUpperCase((int) c); }

  public static char toLowerCase(char c) { return (char) toLowerCase((int) c); }

  public static char toTitleCase(char c) { return (char) toTitleCase((int) c); }

  public static int digit(char c, int radix) { return digit((int) c, radix); }

  public static int getNumericValue(char c) { return getNumericValue((int) c); }

  public static char forDigit(int digit, int radix) {
    return radix < 2 || radix > 36 || digit < 0 || digit >= radix
        ? 0
        : (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
  }

  public static boolean isValidCodePoint(int c) { return c >= 0 && c <= 0x10ffff; }

  public static boolean isBmpCodePoint(int c) { return c >>> 16 == 0; }

  public static boolean isSupplementaryCodePoint(int c) { return c > 0xffff && c <= 0x10ffff; }

  public static boolean isSurrogate(char c) { return (c & 0xf800) == 0xd800; }

  public static boolean isHighSurrogate(char c) { return (c & 0xfc00) == 0xd800; }

  public static boolean isLowSurrogate(char c) { return (c & 0xfc00) == 0xdc00; }

  public static boolean isSurrogatePair(char high, char low) {
    return isHighSurrogate(high) && isLowSurrogate(low);
  }

  public static char highSurrogate(int c) { return (char) (0xd800 + (c - 0x10000 >> 10)); }

  public static char lowSurrogate(int c) { return (char) (0xdc00 + (c & 0x3ff)); }

  public static int toCodePoint(char high, char low) {
    return 0x10000 + (high - 0xd800 << 10) + low - 0xdc00;
  }

  public static int charCount(int c) { return c > 0xffff ? 2 : 1; }

  public static char[] toChars(int c) {
    if (!isValidCodePoint(c)) {
      throw new IllegalArgumentException(String.format("Not a valid Unicode code point: 0x%X", c));
    }
    return c > 0xffff ? new char[] {highSurrogate(c), lowSurrogate(c)} : new char[] {(char) c};
  }

  public static int codePointAt(CharSequence text, int index) {
    char c = text.charAt(index);
    boolean paired =
        isHighSurrogate(c) && index + 1 < text.length() && isLowSurrogate(text.charAt(index + 1));
    return paired ? toCodePoint(c, text.charAt(index + 1)) : c;
  }
}
