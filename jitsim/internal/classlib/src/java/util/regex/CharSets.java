package java.util.regex;

import java.util.function.IntPredicate;

/** The sets of code points that patterns can name. */
final class CharSets {
  private static final String[] POSIX = {
      "Lower", "az", "Upper", "AZ", "ASCII", "\0\177", "Alpha", "azAZ", "Digit", "09", "Alnum", "azAZ09",
      "Punct", "!/:@[`{~", "Graph", "!~", "Print", " ~", "Blank", "  \t\t", "Cntrl", "\0\37\177\177",
      "XDigit", "09afAF", "Space", "\t\r  "};

  private CharSets() {}

  /** Returns 1 or 0 for whether c has a Unicode category or script, or -1 if there is none of that name. */
  static native int property(String name, int c);

  /** Takes the first and the last character of each range. */
  private static IntPredicate ranges(String ends) {
    char[] end = ends.toCharArray();
    return c -> {
      for (int i = 0; i < end.length; i += 2) {
        if (c >= end[i] && c <= end[i + 1]) {
          return true;
        }
      }
      return false;
    };
  }

  static IntPredicate not(IntPredicate set) { return c -> !set.test(c); }

  /** In a union or an intersection, null stands for a missing side. */
  static IntPredicate either(IntPredicate a, IntPredicate b) { return a == null ? b : c -> a.test(c) || b.test(c); }

  static IntPredicate both(IntPredicate a, IntPredicate b) {
    return a == null ? b : b == null ? a : c -> a.test(c) && b.test(c);
  }

  static boolean endsLine(int c, int flags) {
    return c == '\n' || (flags & Pattern.UNIX_LINES) == 0 && (c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029);
  }

  /** Returns the code point that stands for c and for all that the flags make equal to it. */
  static int fold(int c, int flags) {
    return hasCases(c, flags) ? Character.toLowerCase(Character.toUpperCase(c)) : c;
  }

  private static boolean hasCases(int c, int flags) {
    return (flags & Pattern.CASE_INSENSITIVE) != 0 && (c < 128 || (flags & Pattern.UNICODE_CASE) != 0);
  }

  static IntPredicate single(int wanted, int flags) {
    int folded = fold(wanted, flags);
    return hasCases(wanted, flags) ? c -> fold(c, flags) == folded : c -> c == wanted;
  }

  /** Adds the other cases of a set's members, if the flags ask for that. */
  static IntPredicate withCases(IntPredicate set, int flags) {
    return (flags & Pattern.CASE_INSENSITIVE) == 0 ? set
        : c -> set.test(c) || hasCases(c, flags) && (set.test(Character.toUpperCase(c)) || set.test(fold(c, flags)));
  }

  /** Returns the set for the letter after a backslash, or null. */
  static IntPredicate shorthand(int letter) {
    switch (letter) {
      case 'd': return ranges("09");
      case 'w': return ranges("azAZ09__");
      case 's': return ranges("\t\r  ");
      case 'v': return ranges("\n\r\205\205\u2028\u2029");
      case 'h': return c -> c == '\t' || c == 0x180e || property("Zs", c) > 0;
      case 'D': case 'W': case 'S': case 'V': case 'H': return not(shorthand(Character.toLowerCase(letter)));
      default: return null;
    }
  }

  /** Returns the set for the name in \p{name}, or null. */
  static IntPredicate named(String name, int flags) {
    for (int i = 0; i < POSIX.length; i += 2) {
      if (POSIX[i].equals(name)) {
        return withCases(ranges(POSIX[i + 1]), flags & ~Pattern.UNICODE_CASE);
      }
    }
    String bare = name.startsWith("Is") ? name.substring(2) : name;
    boolean cased = bare.equals("Lu") || bare.equals("Ll") || bare.equals("Lt");
    if (cased && (flags & Pattern.CASE_INSENSITIVE) != 0) {
      return c -> property("Lu", c) + property("Ll", c) + property("Lt", c) > 0;
    }
    if (name.equals("IsAlphabetic")) {
      return c -> Character.isAlphabetic(c);
    }
    // Only a category, which has one or two letters, may go without "Is".
    return (name.startsWith("Is") || name.length() <= 2) && property(bare, 0) >= 0 ? c -> property(bare, c) > 0 : null;
  }
}
