package java.nio.charset;

public class Charset {
  private final String name;
  Charset(String name) { this.name = name; }

  public static Charset defaultCharset() { return StandardCharsets.UTF_8; }

  /** Names a charset. Using one that StandardCharsets lacks is an error. */
  public static Charset forName(String name) {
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
      default:
        return new Charset(name);
    }
  }

  public final String name() { return name; }

  public final String toString() { return name; }
}
