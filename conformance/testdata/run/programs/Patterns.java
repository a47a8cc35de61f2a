import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

public class Patterns {
  static final String[] TEXTS = {"", "ab\n", "a\r\nb\r\n", "a\rb\u0085c\u2028", "aab Ab_1\13", "\u00c9e\u0301 \u212a\ud83d\ude00]-"};
  static final String[] PATTERNS = {
    "$", "^", "(?m)$", "(?m)^", "(?md)^.*$", "\\Z", "\\z", ".+", "(?s).+", "\\R", "\\s+", "\\v", "\\h", "\\b", "\\G\\w",
    "(?i)[a-b]+|k|\u00e9", "(?iu)k|\u00e9", "(?i:a)b", "\\p{Lu}", "\\P{L}+", "[\\p{Punct}\\d]", "\\p{IsLatin}+", "[^\\W_]+",
    "[a-z&&[^a]]", "[^a[b]]", "[]-]", "(a*)*b", "(a|ab)(\\n)?", "a*?b", "a*+a", "(?>a+)b", "(a){2}", "\\w{1,2}?", "(a)\\1",
    "(?<x>a)\\k<x>", "a(?=b)", "a(?!b)", "(?<=a)b", "(?<!a|\\n)b", "\\Qa\\Eb|\\Q]-", "(?x) a b # c", "\\x61\\0142\\cJ",
    "\\ud83d\\ude00", "(", "a)", "*", "[a", "a{2,1}", "\\y", "[b-a]", "a{",
  };

  public static void main(String[] args) {
    for (int i = 0; i < PATTERNS.length; i++) {
      StringBuilder line = new StringBuilder().append(i);
      try {
        Pattern pattern = Pattern.compile(PATTERNS[i]);
        for (String text : TEXTS) {
          line.append(pattern.matcher(text).matches() ? " =" : " |");
          for (Matcher m = pattern.matcher(text); m.find();) {
            for (int g = 0; g <= m.groupCount(); g++) line.append(g == 0 ? " " : "/").append(m.start(g)).append(':').append(m.end(g));
          }
        }
      } catch (PatternSyntaxException e) {
        line.append(" is refused");
      }
      System.out.println(line);
    }
    System.out.println(String.join("|", "oneTwoThree".split("(?=[A-Z])")) + "x  \n".replaceAll(" +$", "!"));
  }
}
