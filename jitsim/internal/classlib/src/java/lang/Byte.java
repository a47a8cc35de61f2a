package java.lang;

public final class Byte extends Number implements Comparable<Byte> {
  public static final Class<Byte> TYPE = Class.primitive('B');
  public static final int SIZE = 8;
  public static final byte MIN_VALUE = -1 << 7;
  public static final byte MAX_VALUE = ~MIN_VALUE;
  private static final Byte[] SMALL = new Byte[256];
  private final byte value;
  public Byte(byte value) { this.value = value; }

  public Byte(String text) { this(parseByte(text)); }

  public static Byte valueOf(byte value) {
    int slot = value + 128;
    if (SMALL[slot] == null) {
      SMALL[slot] = new Byte(value);
    }
    return SMALL[slot];
  }

  public static Byte valueOf(String text, int radix) { return parseByte(text, radix); }

  public static byte parseByte(String text) { return parseByte(text, 10); }

  public static String toString(byte value) { return Long.toString(value, 10); }

  public static int hashCode(byte value) { return value; }

  public static int compare(byte a, byte b) { return a - b; }

  public boolean equals(Object other) { return other instanceof Byte && ((Byte) other).value == value; }

  public static Byte valueOf(String text) { return parseByte(text); }

  public static byte parseByte(String text, int radix) {
    return (byte) Integer.parseNarrow(text, radix, MIN_VALUE, MAX_VALUE);
  }

  public static int toUnsignedInt(byte value) { return value & 0xff; }

  public static long toUnsignedLong(byte value) { return value & 0xff; }

  public int intValue() { return value; }

  public long longValue() { return value; }

  public float floatValue() { return value; }

  public double doubleValue() { return value; }

  public String toString() { return toString(value); }

  public int hashCode() { return value; }

  public int compareTo(Byte other) { return compare(value, other.value); }

  public static Byte decode(String text) { return (byte) Long.decode(text, SIZE); }

  public static int compareUnsigned(byte a, byte b) { return toUnsignedInt(a) - toUnsignedInt(b); }
}
