package java.lang;

public final class Integer extends Number implements Comparable<Integer> {
  public static final Class<Integer> TYPE = Class.primitive('I');
  public static final int SIZE = 32;
  public static final int MIN_VALUE = -1 << 31;
  public static final int MAX_VALUE = ~MIN_VALUE;
  private static final Integer[] SMALL = new Integer[256];
  private final int value;
  public Integer(int value) { this.value = value; }

  public Integer(String text) { this(parseInt(text)); }

  public static Integer valueOf(int value) {
    if (value < -128 || value > 127) {
      return new Integer(value);
    }
    int slot = value + 128;
    if (SMALL[slot] == null) {
      SMALL[slot] = new Integer(value);
    }
    return SMALL[slot];
  }

  public static Integer valueOf(String text, int radix) { return parseInt(text, radix); }

  public static int parseInt(String text) { return parseInt(text, 10); }

  public static String toString(int value) { return Long.toString(value, 10); }

  public static int hashCode(int value) { return value; }

  public static int compare(int a, int b) { return a < b ? -1 : a > b ? 1 : 0; }

  public boolean equals(Object other) { return other instanceof Integer && ((Integer) other).value == value; }

  public static Integer valueOf(String text) { return parseInt(text); }

  public static int parseInt(String text, int radix) { return (int) Long.parse(text, radix, SIZE, true); }

  public static int parseUnsignedInt(String text) { return parseUnsignedInt(text, 10); }

  public static int parseUnsignedInt(String text, int radix) {
    return (int) Long.parse(text, radix, SIZE, false);
  }

  static int parseNarrow(String text, int radix, int least, int most) {
    int value = parseInt(text, radix);
    if (value < least || value > most) {
      throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
    }
    return value;
  }

  public static Integer decode(String text) { return (int) Long.decode(text, SIZE); }

  public static String toString(int value, int radix) { return Long.toString(value, radix); }

  public static String toUnsignedString(int value, int radix) {
    return Long.toString(toUnsignedLong(value), radix);
  }

  public static long toUnsignedLong(int value) { return value & 0xffffffffL; }

  public static int divideUnsigned(int a, int b) { return (int) (toUnsignedLong(a) / toUnsignedLong(b)); }

  public static int remainderUnsigned(int a, int b) { return (int) (toUnsignedLong(a) % toUnsignedLong(b)); }

  public static int bitCount(int value) { return Long.bitCount(value & 0xffffffffL); }

  public static int numberOfLeadingZeros(int value) {
    return Long.numberOfLeadingZeros(value & 0xffffffffL) - 32;
  }

  public static int numberOfTrailingZeros(int value) { return Long.numberOfTrailingZeros(value | 1L << 32); }

  public static int reverse(int value) { return (int) (Long.reverse(value) >> 32); }

  public static int reverseBytes(int value) { return (int) (Long.reverseBytes(value) >> 32); }

  public static String toUnsignedString(int value) { return toUnsignedString(value, 10); }

  public static String toHexString(int value) { return toUnsignedString(value, 16); }

  public static String toOctalString(int value) { return toUnsignedString(value, 8); }

  public static String toBinaryString(int value) { return toUnsignedString(value, 2); }

  public static int compareUnsigned(int a, int b) { return compare(a ^ MIN_VALUE, b ^ MIN_VALUE); }

  public static int signum(int value) { return compare(value, 0); }

  public static int highestOneBit(int value) { return (int) Long.highestOneBit(toUnsignedLong(value)); }

  public static int lowestOneBit(int value) { return value & -value; }

  public static int rotateLeft(int value, int by) { return value << by | value >>> -by; }

  public static int rotateRight(int value, int by) { return value >>> by | value << -by; }

  public static int sum(int a, int b) { return a + b; }

  public static int min(int a, int b) { return Math.min(a, b); }

  public static int max(int a, int b) { return Math.max(a, b); }

  public int intValue() { return value; }

  public long longValue() { return value; }

  public float floatValue() { return value; }

  public double doubleValue() { return value; }

  public String toString() { return toString(value); }

  public int hashCode() { return value; }

  public int compareTo(Integer other) { return compare(value, other.value); }
}
