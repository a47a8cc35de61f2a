package java.util;

public final class StringJoiner {
  private final StringBuilder text = new StringBuilder();
  private final String separator;
  private final String suffix;
  private boolean started;
  public StringJoiner(CharSequence separator) { this(separator, "", ""); }

  public StringJoiner(CharSequence separator, CharSequence prefix, CharSequence suffix) {
    this.separator = separator.toString();
    this.suffix = suffix.toString();
    text.append(prefix.toString());
  }

  public StringJoiner add(CharSequence part) {
    if (started) {
      text.append(separator);
    }
    started = true;
    text.append(part);
    return this;
  }

  public int length() { return text.length() + suffix.length(); }

  public String toString() { return text.toString().concat(suffix); }
}
