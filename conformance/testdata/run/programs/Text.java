import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Strings, and numbers to and from text. */
public class Text {
  static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

  static void numbers() {
    show(1.0, 100.0, 1e7, 9999999.0, 1e-3, 9.99e-4, 1.0 / 3, 2e-3, 1e22, 0x1p-44, 0x1p62, 4.35, Double.MIN_VALUE, Double.MIN_NORMAL);
    show(1f, 0.1f, 1e10f, (float) Integer.MAX_VALUE, (float) Long.MIN_VALUE, 16777216f, Float.MIN_VALUE, Float.MAX_VALUE, 1f / 3);
    show(Double.toHexString(1), Double.toHexString(-0.1), Double.toHexString(Double.MIN_VALUE), Float.toHexString(Float.MIN_VALUE));
    show(Integer.toString(-255, 16), Integer.toHexString(-1), Long.toBinaryString(5), Long.toUnsignedString(-1), Integer.toOctalString(-8));
    for (String text : new String[] {"12", "+7", "-0", " 1.5f ", "1e400", "0x1p3", ".5", "5.", "1_0", "", "NaN", "inf", "2147483648", "٤٢"}) {
      Object whole, real;
      try {
        whole = Integer.parseInt(text);
      } catch (NumberFormatException e) {
        whole = e.getMessage();
      }
      try {
        real = Double.parseDouble(text);
      } catch (NumberFormatException e) {
        real = e.getMessage();
      }
      show(whole, real);
    }
    show(Integer.decode("-0x10"), Long.decode("010"), Byte.parseByte("-128"), Long.parseUnsignedLong("ffffffffffffffff", 16), Float.parseFloat("1.17549435E-38"));
    show(Integer.valueOf(127) == Integer.valueOf(127), Integer.valueOf(128) == Integer.valueOf(128), Long.valueOf(1).equals(1), Boolean.parseBoolean("TRUE"));
  }

  static void formats() {
    System.out.printf("%5d|%-5d|%05d|%+d|%,d|%(d|% d|%x|%X|%#x|%o|%08x%n", 42, 42, -42, 42, -1234567, -5, 5, -1, (byte) -1, 255L, 8, 255);
    System.out.printf("%f|%.0f|%.1f|%.2f|%10.3f|%-8.2f|%08.2f|%,.2f|%.20f|%f%n", 1.5, 2.5, 0.15, 1.005, Math.PI, 0.004, -3.14159, 1234567.891, 0.1, 1e-9);
    System.out.printf("%e|%.2E|%g|%.3g|%g|%g|%f|%8f|%.1f|%.3f|%.0e%n", 12345.678, 0.000999, 1.5, 1234567.0, 0.00001, 0.0, Double.NaN, -1 / 0.0, 9.96, 0.1f, 9.5);
    System.out.printf("%s|%S|%6s|%-6s|%.2s|%b|%b|%c|%c|%%|%2$s|%<s|%h%n", null, "up", "r", "l", "clip", null, "x", 'c', 0x1F600, "hash");
    for (String format : new String[] {"%d", "%q", "%s %s", "%"}) {
      try {
        show(String.format(format, "text"));
      } catch (IllegalArgumentException e) {
        show(e);
      }
    }
  }

  static void strings() {
    String s = "Grüße, 世界 😀\0!";
    show(s.length(), s.hashCode(), s.indexOf('界'), s.indexOf(0x1F600), s.lastIndexOf("e"), s.codePointAt(10), s.codePointCount(0, s.length()));
    show(s.toUpperCase().replace('\0', '0'), "ΟΔΟΣ".toLowerCase(), s.substring(7, 9), s.compareTo("Gru"), "a".compareTo("abc"), "ÀB".equalsIgnoreCase("àb"));
    show(s.getBytes().length, new String(s.getBytes()).equals(s), "\ud800".getBytes(), new String(new byte[] {'a', -1, 'b'}).codePointAt(1));
    show("\u0100\u0001".indexOf("\u0101"), "abc".indexOf("", 9), "abc".replace("", "-"), "aaa".replace("aa", "b"), " x ".trim(), String.join("/", "a", "b"));
    show("lit" == "lit", new String("lit") == "lit", new String("lit").intern() == "lit", "" + null + 'c' + 1L + 1f + true);
    StringBuilder b = new StringBuilder("a😀b").reverse().insert(0, 3.5).append(new char[] {'x', 'y'}).deleteCharAt(1);
    b.replace(0, 1, "<<").setCharAt(0, '[');
    show(b, b.length(), b.indexOf("xy"), b.delete(2, 99), new StringBuffer().append(1).append((Object) null));
    show(Character.isLetter('é'), Character.isWhitespace('\u00a0'), Character.digit('f', 16), Character.toUpperCase('ß'), Character.getNumericValue('7'));
    for (String key : new String[] {"Aa", "BB", "C#"}) {
      switch (key) { // All three have one hash code.
        case "Aa": show(1); break;
        case "BB": show(2); break;
        default: show(3);
      }
    }
  }

  /** A builder that is inserted into itself reads characters that the insertion has already moved. */
  static void selfInsertion() {
    for (int at = 0; at <= 4; at++) {
      StringBuilder whole = new StringBuilder("abcd"), part = new StringBuilder("ab\u4e16d"), object = new StringBuilder("abcd");
      StringBuffer buffer = new StringBuffer("abcd");
      show(whole.insert(at, whole), part.insert(at, part, 1, 4), object.insert(at, (Object) object), buffer.insert(at, buffer));
    }
  }

  /** Decodes every sequence of four bytes from those at which UTF-8's rules change. */
  static void malformedUtf8() {
    int[] edges = {'a', 0x80, 0x90, 0xa0, 0xbf, 0xc0, 0xc2, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xf5};
    for (int first : edges) {
      int digest = 0;
      for (int rest = 0, n = edges.length; rest < n * n * n; rest++) {
        byte[] bytes = {(byte) first, (byte) edges[rest % n], (byte) edges[rest / n % n], (byte) edges[rest / n / n]};
        digest = 31 * digest + new String(bytes).hashCode();
      }
      show(Integer.toHexString(first), digest);
    }
    show(new String(new byte[] {(byte) 0xed, (byte) 0xa0, (byte) 0x80}).length());
  }

  static void foreignDigits() {
    for (String text : new String[] {"\uff26\uff46", "-\u0661\u0660", "\ud835\udfd9"}) {
      try {
        show(Integer.parseInt(text, 16));
      } catch (NumberFormatException e) {
        show(e.getClass());
      }
    }
  }

  static void patterns() {
    show("a,b,,c,,".split(","), "a,b,,".split(",", -1), "a b  c".split("\\s+", 2), "abc".split(""), ",a".split(","), "".split(",").length);
    show("abc".replaceAll("b*", "-"), "x=1, y=22".replaceAll("(\\w)=(\\d+)", "$2\\$$1"), "aXa".replaceAll("^a", "_"), "ab ab".replaceFirst("\\bab$", "!"));
    show("ab".matches("a|ab"), "a1".matches("\\p{Alpha}\\p{Digit}"), "a.b".split(Pattern.quote(".")));
    for (Matcher m = Pattern.compile("(?<key>é+)(x)?", Pattern.DOTALL).matcher("😀éé éx"); m.find();) show(m.start(), m.end(), m.group("key"), m.group(2));
  }

  public static void main(String[] args) {
    numbers();
    formats();
    strings();
    selfInsertion();
    malformedUtf8();
    foreignDigits();
    patterns();
  }
}
