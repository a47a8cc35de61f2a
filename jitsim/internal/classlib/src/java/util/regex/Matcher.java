package java.util.regex;

import java.util.Objects;

public final class Matcher implements MatchResult {
  private final Pattern pattern;
  private final String text;
  private final Search search;
  private int[] bounds;
  private int previousEnd, resume;
  Matcher(Pattern pattern, String text) {
    this.pattern = pattern;
    this.text = text;
    search = new Search(pattern, text);
  }

  private boolean search(int from, boolean atStart, boolean toEnd) {
    bounds = search.find(from, previousEnd, atStart, toEnd);
    if (bounds != null) {
      previousEnd = bounds[1];
      resume = bounds[1] == bounds[0] ? bounds[1] + 1 : bounds[1];
    }
    return bounds != null;
  }

  public Pattern pattern() { return pattern; }

  public Matcher reset() {
    bounds = null;
    previousEnd = resume = 0;
    return this;
  }

  public boolean matches() { return search(0, true, true); }

  public boolean lookingAt() { return search(0, true, false); }

  public boolean find() { return search(resume, false, false); }

  public boolean find(int from) {
    previousEnd = Objects.checkIndex(from, text.length() + 1);
    return search(from, false, false);
  }

  private int bound(int group, int side) {
    if (bounds == null) {
      throw new IllegalStateException("No match found");
    }
    if (group < 0 || 2 * group >= bounds.length) {
      throw new IndexOutOfBoundsException("No group " + group);
    }
    return bounds[2 * group + side];
  }

  public int groupCount() { return pattern.groups; }

  public int start() { return start(0); }

  public int start(int group) { return bound(group, 0); }

  public int end() { return end(0); }

  public int end(int group) { return bound(group, 1); }

  public String group() { return group(0); }

  public String group(int group) {
    return start(group) < 0 ? null : text.substring(start(group), end(group));
  }

  public String group(String name) {
    Objects.requireNonNull(name);
    start(); // throws if there is no match
    Integer group = pattern.groupNames.get(name);
    if (group == null) {
      throw new IllegalArgumentException("No group with name <" + name + ">");
    }
    return group(group);
  }

  public String toString() {
    String match = bounds == null ? "" : group();
    return getClass().getName() + "[pattern=" + pattern + " region=0," + text.length() + " lastmatch=" + match + "]";
  }

  public static String quoteReplacement(String text) {
    return text.replace("\\", "\\\\").replace("$", "\\$");
  }

  public String replaceAll(String template) { return replace(template, Integer.MAX_VALUE); }

  public String replaceFirst(String template) { return replace(template, 1); }

  private String replace(String template, int most) {
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (reset(); most > 0 && find(); most--) {
      out.append(text, done, start());
      expand(out, template);
      done = end();
    }
    return out.append(text.substring(done)).toString();
  }

  private void expand(StringBuilder out, String template) {
    for (int i = 0; i < template.length();) {
      char c = template.charAt(i++);
      if (c != '\\' && c != '$') {
        out.append(c);
        continue;
      }
      if (i == template.length()) {
        throw new IllegalArgumentException(c == '$' ? "Illegal group reference: group index is missing"
                                                    : "character to be escaped is missing");
      }
      char next = template.charAt(i++);
      if (c == '\\') {
        out.append(next);
      } else if (next == '{' && template.indexOf('}', i) > 0) {
        int close = template.indexOf('}', i);
        out.append(Objects.toString(group(template.substring(i, close)), ""));
        i = close + 1;
      } else {
        int group = Character.digit(next, 10);
        if (group < 0) {
          throw new IllegalArgumentException("Illegal group reference");
        }
        for (int digit; i < template.length() && (digit = Character.digit(template.charAt(i), 10)) >= 0
             && 10 * group + digit < bounds.length / 2;
             i++) {
          group = 10 * group + digit;
        }
        out.append(Objects.toString(group(group), ""));
      }
    }
  }
}
