package java.lang;

public final class Short extends Number implements Comparable<Short> {
  public static final Class<Short> TYPE = Class.primitive('S');
  public static final int SIZE = 16;
  public static final short MIN_VALUE = -1 << 15;
  public static final short MAX_VALUE = ~MIN_VALUE;
  private static final Short[] SMALL = new Short[256];
  private final short value;
  public Short(short value) { this.value = value; }

  public Short(String text) { this(parseShort(text)); }

  public static Short valueOf(short value) {
    if (value < -128 || value > 127) {
      return new Short(value);
    }
    int slot = value + 128;
    if (SMALL[slot] == null) {
      SMALL[slot] = new Short(value);
    }
    return SMALL[slot];
  }

  public static Short valueOf(String text, int radix) { return parseShort(text, radix); }

  public static short parseShort(String text) { return parseShort(text, 10); }

  public static String toString(short value) { return Long.toString(value, 10); }

  public static int hashCode(short value) { return value; }

  public static int compare(short a, short b) { return a - b; }

  public boolean equals(Object other) { return other instanceof Short && ((Short) other).value == value; }

  public static Short valueOf(String text) { return parseShort(text); }

  public static short parseShort(String text, int radix) {
    return (short) Integer.parseNarrow(text, radix, MIN_VALUE, MAX_VALUE);
  }

  public static int toUnsignedInt(short value) { return value & 0xffff; }

  public static long toUnsignedLong(short value) { return value & 0xffff; }

  public static short reverseBytes(short value) { return (short) Character.reverseBytes((char) value); }

  public int intValue() { return value; }

  public long longValue() { return value; }

  public float floatValue() { return value; }

  public double doubleValue() { return value; }

  public String toString() { return toString(value); }

  public int hashCode() { return value; }

  public int compareTo(Short other) { return compare(value, other.value); }

  public static Short decode(String text) { return (short) Long.decode(text, SIZE); }

  public static int compareUnsigned(short a, short b) { return toUnsignedInt(a) - toUnsignedInt(b); }
}
