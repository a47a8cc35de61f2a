package java.util.regex;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.IntPredicate;

/** Turns the source of a pattern into steps. */
final class Parser {
  /** The letters of the flags, by bit. */
  private static final String FLAG_LETTERS = "dixm\0su";
  private static final int END = -1;

  final HashMap<String, Integer> groupNames = new HashMap<>();
  int groups, registers;

  private final String source;
  /** The source with its quoted parts spelled as escapes. */
  private final String text;
  private final ArrayList<Step> steps = new ArrayList<>();
  private int at, flags;

  Parser(String source, int flags) {
    this.source = source;
    this.flags = flags;
    text = unquote((flags & Pattern.LITERAL) != 0 ? Pattern.quote(source) : source);
    if (flags >>> FLAG_LETTERS.length() != 0) {
      throw unsupported("the flags " + flags);
    }
  }

  /** Stops the run, and so never returns. */
  private static native Error stop(String source, String feature);

  private Error unsupported(String feature) { return stop(source, feature); }

  private PatternSyntaxException bad(String what) {
    return new PatternSyntaxException(what, source, text.equals(source) ? at - 1 : -1);
  }

  private static String unquote(String source) {
    StringBuilder out = new StringBuilder();
    boolean quoted = false;
    for (int i = 0, c; i < source.length(); i += Character.charCount(c)) {
      c = source.codePointAt(i);
      if (source.startsWith(quoted ? "\\E" : "\\Q", i)) {
        quoted = !quoted;
        i++;
      } else if (quoted) {
        out.append("\\x{").append(Integer.toHexString(c)).append('}');
      } else if (source.startsWith("\\\\", i)) {
        out.append("\\\\");
        i++;
      } else {
        out.appendCodePoint(c);
      }
    }
    return out.toString();
  }

  Step[] parse() {
    alternatives();
    if (next() != END) {
      throw bad("Unmatched closing ')'");
    }
    return cut(0);
  }

  private int peek() {
    for (boolean comment = false; (flags & Pattern.COMMENTS) != 0 && at < text.length(); at++) {
      char c = text.charAt(at);
      comment = c == '#' || comment && !CharSets.endsLine(c, flags);
      if (!comment && c != ' ' && (c < '\t' || c > '\r')) {
        break;
      }
    }
    return at < text.length() ? text.codePointAt(at) : END;
  }

  private int next() {
    peek();
    return nextRaw();
  }

  private int nextRaw() {
    int c = at < text.length() ? text.codePointAt(at) : END;
    at += c == END ? 0 : Character.charCount(c);
    return c;
  }

  private boolean skip(String wanted) {
    peek();
    boolean found = text.startsWith(wanted, at);
    at += found ? wanted.length() : 0;
    return found;
  }

  private String until(char close) {
    int start = at;
    if ((at = text.indexOf(close, start) + 1) == 0) {
      throw bad("Missing '" + close + "'");
    }
    return text.substring(start, at - 1);
  }

  /** Reads from least to most digits. It returns -1 if there are too few. */
  private int number(int radix, int least, int most) {
    long value = 0;
    int digits = 0;
    for (int digit; digits < most && peek() < 128 && (digit = Character.digit(peek(), radix)) >= 0; digits++, at++) {
      if ((value = value * radix + digit) > Integer.MAX_VALUE) {
        throw bad("Number too large");
      }
    }
    return digits < least ? -1 : (int) value;
  }

  private Step insert(int index, int op) {
    Step step = new Step(op);
    step.flags = flags;
    steps.add(index, step);
    return step;
  }

  private Step add(int op) { return insert(steps.size(), op); }

  /** Removes and returns the steps from start on. */
  private Step[] cut(int start) {
    List<Step> tail = steps.subList(start, steps.size());
    Step[] body = tail.toArray(new Step[0]);
    tail.clear();
    return body;
  }

  private Step wrap(int start, int op) {
    Step[] body = cut(start);
    Step step = add(op);
    step.body = body;
    return step;
  }

  private void alternatives() {
    ArrayList<Integer> exits = new ArrayList<>();
    while (true) {
      int start = steps.size();
      while (peek() != END && peek() != '|' && peek() != ')') {
        int atom = steps.size();
        if (atom()) {
          quantifier(atom);
        }
      }
      if (!skip("|")) {
        break;
      }
      add(Step.JUMP);
      insert(start, Step.FORK).jump = steps.size() - start;
      exits.add(steps.size() - 1);
    }
    for (int exit : exits) {
      steps.get(exit).jump = steps.size() - exit;
    }
  }

  /** Returns whether what it read may be repeated. */
  private boolean atom() {
    int c = next();
    int mode = flags;
    switch (c) {
      case '(': return group();
      case '[': add(Step.TAKE).set = bracket(); break;
      case '.': add(Step.TAKE).set = d -> (mode & Pattern.DOTALL) != 0 || !CharSets.endsLine(d, mode); break;
      case '^': add(Step.ANCHOR).anchor = (mode & Pattern.MULTILINE) != 0 ? '^' : 'A'; break;
      case '$': add(Step.ANCHOR).anchor = (mode & Pattern.MULTILINE) != 0 ? '$' : 'Z'; break;
      case '\\': escape(); break;
      case '*': case '+': case '?': throw bad("Dangling meta character '" + (char) c + "'");
      case '{': at--; break; // a count of nothing, or an error
      default: add(Step.TAKE).set = CharSets.single(c, mode);
    }
    return true;
  }

  private void quantifier(int start) {
    int least = 0, most = Integer.MAX_VALUE;
    if (skip("{")) {
      least = number(10, 1, Integer.MAX_VALUE);
      most = !skip(",") ? least : peek() == '}' ? most : number(10, 1, Integer.MAX_VALUE);
      if (least < 0 || most < least || !skip("}")) {
        throw bad("Illegal repetition");
      }
    } else if (skip("+")) {
      least = 1;
    } else if (skip("?")) {
      most = 1;
    } else if (!skip("*")) {
      return;
    }
    Step round = insert(start, Step.ROUND), loop = insert(start, Step.LOOP);
    insert(start, Step.RESET).register = loop.register = round.register = registers;
    registers += 2;
    loop.least = least;
    loop.most = most;
    loop.jump = steps.size() - start;
    add(Step.JUMP).jump = 1 - loop.jump;
    if (!(loop.lazy = skip("?")) && skip("+")) {
      wrap(start, Step.ATOMIC);
    }
  }

  private boolean group() {
    int start = steps.size(), outerFlags = flags, op = -1, group = 0;
    boolean negated = false;
    if (!skip("?")) {
      group = ++groups;
    } else if (skip(">")) {
      op = Step.ATOMIC;
    } else if (skip("=") || (negated = skip("!"))) {
      op = Step.AHEAD;
    } else if (skip("<=") || (negated = skip("<!"))) {
      op = Step.BEHIND;
    } else if (skip("<")) {
      String name = until('>');
      if (!name.matches("[a-zA-Z][a-zA-Z0-9]*") || groupNames.put(name, group = ++groups) != null) {
        throw bad("Illegal or repeated group name");
      }
    } else if (inlineFlags() == ')') {
      return false;
    }
    alternatives();
    if (!skip(")")) {
      throw bad("Unclosed group");
    }
    flags = outerFlags;
    if (group > 0) {
      Step close = add(Step.CLOSE);
      close.group = group;
      insert(start, Step.OPEN).register = close.register = registers++;
    } else if (op >= 0) {
      Step step = wrap(start, op);
      step.negated = negated;
      step.most = longest(step.body);
    }
    return true;
  }

  /** Returns a number of chars that no match of body exceeds. */
  private static int longest(Step[] body) {
    double chars = 0, rounds = 1;
    for (Step step : body) {
      chars += step.op == Step.TAKE ? 2 : step.op == Step.AGAIN ? Integer.MAX_VALUE : step.op == Step.ATOMIC ? step.most : 0;
      rounds *= step.op == Step.LOOP ? Math.max(step.most, 1) : 1;
    }
    return (int) (chars * rounds);
  }

  /** Returns the character that ends them. */
  private int inlineFlags() {
    for (boolean off = false;;) {
      int c = next(), bit = c > 0 ? FLAG_LETTERS.indexOf(c) : -1;
      if (c == ')' || c == ':') {
        return c;
      } else if (c == '-' && !off) {
        off = true;
      } else if (bit >= 0) {
        flags = off ? flags & ~(1 << bit) : flags | 1 << bit;
      } else if (c == 'U' || c == 'c') {
        throw unsupported("the flag " + (char) c);
      } else {
        throw bad("Unknown inline modifier");
      }
    }
  }

  private void escape() {
    int c = nextRaw();
    if (c == 'X' || c == 'b' && text.startsWith("{g}", at)) {
      throw unsupported("graphemes");
    } else if (c > 0 && "AzZbBG".indexOf(c) >= 0) {
      add(Step.ANCHOR).anchor = (char) c;
    } else if (c == 'R') {
      for (Step step : new Parser("\r\n|\\v", 0).parse()) {
        steps.add(step);
      }
    } else if (c == 'k') {
      Integer group = skip("<") ? groupNames.get(until('>')) : null;
      if (group == null) {
        throw bad("No earlier group has that name");
      }
      add(Step.AGAIN).group = group;
    } else if (c >= '1' && c <= '9') {
      int group = c - '0';
      while (peek() >= '0' && peek() <= '9' && 10 * group + peek() - '0' <= groups) {
        group = 10 * group + next() - '0';
      }
      add(Step.AGAIN).group = group;
    } else {
      IntPredicate set = escapedSet(c);
      add(Step.TAKE).set = set != null ? set : CharSets.single(escapedCharacter(c), flags);
    }
  }

  private IntPredicate escapedSet(int c) {
    if (c != 'p' && c != 'P') {
      return CharSets.shorthand(c);
    }
    String name = skip("{") ? until('}') : String.valueOf((char) next());
    IntPredicate set = CharSets.named(name, flags);
    if (set == null) {
      throw unsupported("the property " + name);
    }
    return c == 'P' ? CharSets.not(set) : set;
  }

  private int escapedCharacter(int c) {
    int control = c > 0 ? "tnrfae".indexOf(c) : -1, value = c;
    if (control >= 0) {
      value = "\t\n\r\f\7\33".charAt(control);
    } else if (c == '0') {
      value = number(8, 1, peek() <= '3' ? 3 : 2);
    } else if (c == 'x' && skip("{")) {
      value = number(16, 1, Integer.MAX_VALUE);
      value = nextRaw() == '}' ? value : -1;
    } else if (c == 'x') {
      value = number(16, 2, 2);
    } else if (c == 'u') {
      value = number(16, 4, 4);
      int after = at;
      int low = Character.isHighSurrogate((char) value) && skip("\\u") ? number(16, 4, 4) : 0;
      if (Character.isLowSurrogate((char) low)) {
        return Character.toCodePoint((char) value, (char) low);
      }
      at = after;
    } else if (c == 'c') {
      value = nextRaw() ^ 64;
    } else if (c == 'N') {
      throw unsupported("names of characters");
    } else if (c > 0 && c < 128 && Character.isLetterOrDigit(c)) {
      value = -1;
    }
    if (!Character.isValidCodePoint(value)) {
      throw bad("Illegal escape sequence");
    }
    return value;
  }

  /** Reads a class from after its opening bracket. */
  private IntPredicate bracket() {
    boolean negated = text.startsWith("^", at) && skip("^");
    IntPredicate all = null, union = null;
    while (all == null && union == null || !skip("]")) {
      if (skip("&&")) {
        all = CharSets.both(all, union);
        union = null;
      } else {
        union = CharSets.either(union, skip("[") ? bracket() : bracketItem());
      }
    }
    all = CharSets.both(all, union);
    return negated ? CharSets.not(all) : all;
  }

  private IntPredicate bracketItem() {
    int c = next();
    if (c == END) {
      throw bad("Unclosed character class");
    }
    if (c == '\\') {
      IntPredicate set = escapedSet(c = nextRaw());
      if (set != null) {
        return set;
      }
      c = escapedCharacter(c);
    }
    if (peek() != '-' || text.startsWith("-]", at) || text.startsWith("-[", at)) {
      return CharSets.single(c, flags);
    }
    at++;
    int first = c, last = skip("\\") ? escapedCharacter(nextRaw()) : next();
    if (last < first) {
      throw bad("Illegal character range");
    }
    return CharSets.withCases(d -> d >= first && d <= last, flags);
  }
}
