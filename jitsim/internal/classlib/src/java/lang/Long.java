package java.lang;

public final class Long extends Number implements Comparable<Long> {
  public static final Class<Long> TYPE = Class.primitive('J');
  public static final int SIZE = 64;
  public static final long MIN_VALUE = -1L << 63;
  public static final long MAX_VALUE = ~MIN_VALUE;
  private static final Long[] SMALL = new Long[256];
  private final long value;
  public Long(long value) { this.value = value; }

  public Long(String text) { this(parseLong(text)); }

  public static Long valueOf(long value) {
    if (value < -128 || value > 127) {
      return new Long(value);
    }
    int slot = (int) value + 128;
    if (SMALL[slot] == null) {
      SMALL[slot] = new Long(value);
    }
    return SMALL[slot];
  }

  public static Long valueOf(String text, int radix) { return parseLong(text, radix); }

  public static long parseLong(String text) { return parseLong(text, 10); }

  public static String toString(long value) { return Long.toString(value, 10); }

  public static int hashCode(long value) { return (int) (value ^ value >>> 32); }

  public static int compare(long a, long b) { return a < b ? -1 : a > b ? 1 : 0; }

  public boolean equals(Object other) { return other instanceof Long && ((Long) other).value == value; }

  public static Long valueOf(String text) { return parseLong(text); }

  static native long parse(String text, int radix, int bits, boolean signed);
  public static long parseLong(String text, int radix) { return parse(text, radix, SIZE, true); }

  public static long parseUnsignedLong(String text) { return parseUnsignedLong(text, 10); }

  public static long parseUnsignedLong(String text, int radix) { return parse(text, radix, SIZE, false); }

  public static Long decode(String text) { return decode(text, SIZE); }

  static long decode(String text, int bits) {
    int signLength = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    String rest = text.substring(signLength);
    int hexPrefix = rest.regionMatches(true, 0, "0x", 0, 2) ? 2 : rest.startsWith("#") ? 1 : 0;
    int radix = hexPrefix > 0 ? 16 : rest.startsWith("0") ? 8 : 10;
    if (rest.startsWith("-", hexPrefix) || rest.startsWith("+", hexPrefix)) {
      throw new NumberFormatException("Sign character in wrong position");
    }
    return parse(text.substring(0, signLength) + rest.substring(hexPrefix), radix, bits, true);
  }

  public static native String toString(long value, int radix);
  public static native String toUnsignedString(long value, int radix);
  public static native long divideUnsigned(long a, long b);
  public static long remainderUnsigned(long a, long b) { return a - b * divideUnsigned(a, b); }

  public static native int bitCount(long value);
  public static native int numberOfLeadingZeros(long value);
  public static native int numberOfTrailingZeros(long value);
  public static native long reverse(long value);
  public static native long reverseBytes(long value);
  public static String toUnsignedString(long value) { return toUnsignedString(value, 10); }

  public static String toHexString(long value) { return toUnsignedString(value, 16); }

  public static String toOctalString(long value) { return toUnsignedString(value, 8); }

  public static String toBinaryString(long value) { return toUnsignedString(value, 2); }

  public static int compareUnsigned(long a, long b) { return compare(a ^ MIN_VALUE, b ^ MIN_VALUE); }

  public static int signum(long value) { return compare(value, 0); }

  public static long highestOneBit(long value) { return value == 0 ? 0 : 1L << 63 - numberOfLeadingZeros(value); }

  public static long lowestOneBit(long value) { return value & -value; }

  public static long rotateLeft(long value, int by) { return value << by | value >>> -by; }

  public static long rotateRight(long value, int by) { return value >>> by | value << -by; }

  public static long sum(long a, long b) { return a + b; }

  public static long min(long a, long b) { return Math.min(a, b); }

  public static long max(long a, long b) { return Math.max(a, b); }

  public int intValue() { return (int) value; }

  public long longValue() { return value; }

  public float floatValue() { return value; }

  public double doubleValue() { return value; }

  public String toString() { return toString(value); }

  public int hashCode() { return hashCode(value); }

  public int compareTo(Long other) { return compare(value, other.value); }
}
