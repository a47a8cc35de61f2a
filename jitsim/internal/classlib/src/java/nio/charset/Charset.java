package java.nio.charset;

public class Charset implements Comparable<Charset> {
  private final String name;
  Charset(String name) { this.name = name; }

  public static Charset defaultCharset() { return StandardCharsets.UTF_8; }

  /** Using a charset that StandardCharsets lacks stops the run. Kotlin names some that it seldom uses. */
  public static Charset forName(String name) {
    if (name == null) {
      throw new IllegalArgumentException("Null charset name");
    }
    switch (name.toUpperCase()) {
      case "UTF-8":
      case "UTF8":
        return StandardCharsets.UTF_8;
      case "US-ASCII":
      case "ASCII":
        return StandardCharsets.US_ASCII;
      case "ISO-8859-1":
      case "LATIN1":
        return StandardCharsets.ISO_8859_1;
      case "UTF-16":
      case "UTF-16BE":
      case "UTF-16LE":
        return new Charset(name.toUpperCase());
      default:
        Charset other = new Charset(name);
        " ".getBytes(other); // stops the run
        return other;
    }
  }

  public final String name() { return name; }

  public final String toString() { return name; }

  public final int hashCode() { return name.hashCode(); }
  public final boolean equals(Object other) { return other instanceof Charset && name.equals(other.toString()); }
  public final int compareTo(Charset other) { return name.compareToIgnoreCase(other.name); }
}
