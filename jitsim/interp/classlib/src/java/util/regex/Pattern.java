package java.util.regex;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Objects;

/** Regular expressions in the syntax that Java and RE2 share. */
public final class Pattern implements Serializable {
  public static final int CASE_INSENSITIVE = 2;
  public static final int MULTILINE = 8;
  public static final int LITERAL = 16;
  public static final int DOTALL = 32;
  private final String source;
  private final int flags;
  private Pattern(String source, int flags) {
    this.source = Objects.requireNonNull(source);
    this.flags = flags;
  }

  /** Returns the start and end of each group of the first match at or after from, or null. */
  static native int[] search(String source, int flags, String text, int from, boolean atStart, boolean toEnd);
  static native int groupNumber(String source, int flags, String name);
  public static Pattern compile(String source) { return new Pattern(source, 0); }

  public static Pattern compile(String source, int flags) { return new Pattern(source, flags); }

  public static boolean matches(String source, CharSequence text) {
    return compile(source).matcher(text).matches();
  }

  public static String quote(String text) { return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E"; }

  public String pattern() { return source; }

  public int flags() { return flags; }

  public String toString() { return source; }

  public Matcher matcher(CharSequence text) { return new Matcher(this, text.toString()); }

  public String[] split(CharSequence text) { return split(text, 0); }

  public String[] split(CharSequence input, int limit) {
    String text = input.toString();
    ArrayList<String> parts = new ArrayList<>();
    int done = 0;
    for (Matcher m = matcher(text); parts.size() + 1 != limit && m.find();) {
      if (m.end() > 0) {
        parts.add(text.substring(done, m.start()));
        done = m.end();
      }
    }
    parts.add(text.substring(done));
    while (limit == 0 && done > 0 && !parts.isEmpty() && parts.get(parts.size() - 1).isEmpty()) {
      parts.remove(parts.size() - 1);
    }
    return parts.toArray(new String[0]);
  }
}
