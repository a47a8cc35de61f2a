package java.util.regex;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Map;

/** Regular expressions as the JDK reads them. */
public final class Pattern implements Serializable {
  public static final int UNIX_LINES = 1;
  public static final int CASE_INSENSITIVE = 2;
  public static final int COMMENTS = 4;
  public static final int MULTILINE = 8;
  public static final int LITERAL = 16;
  public static final int DOTALL = 32;
  public static final int UNICODE_CASE = 64;
  /** The last one compiled, since String's methods compile at each call. */
  private static Pattern latest;
  private final String source;
  private final int flags;
  final Step[] steps;
  final int groups, registers;
  final Map<String, Integer> groupNames;
  private Pattern(String source, int flags) {
    this.source = source;
    this.flags = flags;
    Parser parser = new Parser(source, flags);
    steps = parser.parse();
    groups = parser.groups;
    registers = parser.registers;
    groupNames = parser.groupNames;
  }

  /** Each call of compile gives a new object. */
  private Pattern(Pattern same) {
    source = same.source;
    flags = same.flags;
    steps = same.steps;
    groups = same.groups;
    registers = same.registers;
    groupNames = same.groupNames;
  }

  public static Pattern compile(String source) { return compile(source, 0); }

  public static Pattern compile(String source, int flags) {
    if (flags >>> 9 != 0) {
      throw new IllegalArgumentException("Unknown flag 0x" + Integer.toHexString(flags));
    }
    if (latest == null || latest.flags != flags || !source.equals(latest.source)) {
      latest = new Pattern(source, flags);
    }
    return new Pattern(latest);
  }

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
