package java.util.regex;

import java.util.Arrays;

/** Runs a pattern's steps over one text, backtracking on a stack of its own. */
final class Search {
  private final Pattern pattern;
  private final String source;
  private final char[] text;
  /** The pattern's registers, then the start and the end of each group. */
  private final int[] cells;
  /** Pairs: a step to try and its position, or the complement of a cell's index and its old value. */
  private int[] trail = new int[32];
  private int top;
  private int previousEnd;

  Search(Pattern pattern, String source) {
    this.pattern = pattern;
    this.source = source;
    text = source.toCharArray();
    cells = new int[pattern.registers + 2 * pattern.groups + 2];
  }

  /** Returns the start and the end of each group of the first match at or after from, or null. */
  int[] find(int from, int previousEnd, boolean atStart, boolean toEnd) {
    this.previousEnd = previousEnd;
    Arrays.fill(cells, -1);
    for (int start = from; start <= (atStart ? from : text.length); start += width(start)) {
      int end = run(pattern.steps, start, toEnd ? text.length : -1);
      if (end >= 0) {
        cells[pattern.registers] = start;
        cells[pattern.registers + 1] = end;
        return Arrays.copyOfRange(cells, pattern.registers, cells.length);
      }
    }
    return null;
  }

  private int codePoint(int at) { return text[at] < 0xd800 ? text[at] : source.codePointAt(at); }

  private int width(int at) { return at < text.length && codePoint(at) > 0xffff ? 2 : 1; }

  private void push(int what, int value) {
    if (top == trail.length) {
      trail = Arrays.copyOf(trail, 2 * top);
    }
    trail[top++] = what;
    trail[top++] = value;
  }

  private void store(int cell, int value) {
    push(~cell, cells[cell]);
    cells[cell] = value;
  }

  /** Returns where a match from at ends, which must be at goal unless that is -1. A failure gives -1. */
  private int run(Step[] steps, int at, int goal) {
    int bottom = top;
    for (int pc = 0;;) {
      if (pc < steps.length) {
        Step step = steps[pc];
        pc += step.op == Step.LOOP ? loop(step, pc, at) : step.op == Step.JUMP ? step.jump : 1;
        if ((at = perform(step, pc, at)) >= 0) {
          continue;
        }
      } else if (goal < 0 || at == goal) {
        top = bottom;
        return at;
      }
      do {
        if (top == bottom) {
          return -1;
        }
        at = trail[--top];
        if ((pc = trail[--top]) < 0) {
          cells[~pc] = at;
        }
      } while (pc < 0);
    }
  }

  /** Returns how far to jump. */
  private int loop(Step step, int pc, int at) {
    int rounds = cells[step.register];
    if (rounds == step.most || rounds > 0 && cells[step.register + 1] == at) {
      return step.jump; // a round that took nothing would do so for ever
    }
    if (rounds < step.least) {
      return 1;
    }
    push(pc + (step.lazy ? 1 : step.jump), at);
    return step.lazy ? step.jump : 1;
  }

  /** Returns the position after a step, or -1. */
  private int perform(Step step, int nextPc, int at) {
    switch (step.op) {
      case Step.TAKE: return at < text.length && step.set.test(codePoint(at)) ? at + width(at) : -1;
      case Step.ANCHOR: return holds(step.anchor, step.flags, at) ? at : -1;
      case Step.AGAIN: return again(step, at);
      case Step.ATOMIC: case Step.AHEAD: case Step.BEHIND: return once(step, at);
      case Step.FORK: push(nextPc - 1 + step.jump, at); break;
      case Step.OPEN: store(step.register, at); break;
      case Step.RESET: store(step.register, 0); break;
      case Step.CLOSE:
        store(pattern.registers + 2 * step.group, cells[step.register]);
        store(pattern.registers + 2 * step.group + 1, at);
        break;
      case Step.ROUND:
        store(step.register, cells[step.register] + 1);
        store(step.register + 1, at);
        break;
    }
    return at;
  }

  private int once(Step step, int at) {
    int[] before = cells.clone();
    boolean behind = step.op == Step.BEHIND;
    int end = -1;
    for (int start = at; end < 0 && start >= (behind ? Math.max(0, at - step.most) : at); start--) {
      end = run(step.body, start, behind ? at : -1);
    }
    for (int i = pattern.registers; i < cells.length; i++) {
      if (cells[i] != before[i]) {
        push(~i, before[i]);
      }
    }
    return step.op == Step.ATOMIC ? end : end < 0 == step.negated ? at : -1;
  }

  private int again(Step step, int at) {
    int cell = pattern.registers + 2 * step.group;
    if (cell >= cells.length || cells[cell] < 0) {
      return -1;
    }
    for (int i = cells[cell]; i < cells[cell + 1]; i += width(i), at += width(at)) {
      if (at == text.length || CharSets.fold(codePoint(i), step.flags) != CharSets.fold(codePoint(at), step.flags)) {
        return -1;
      }
    }
    return at;
  }

  private boolean holds(char anchor, int flags, int at) {
    int left = text.length - at;
    switch (anchor) {
      case 'A': return at == 0;
      case 'z': return left == 0;
      case 'G': return at == previousEnd;
      case '^': return left > 0 && (at == 0 || CharSets.endsLine(text[at - 1], flags) && !splitsCrLf(at, flags));
      case '$': return left == 0 || CharSets.endsLine(text[at], flags) && !splitsCrLf(at, flags);
      case 'Z': return left <= 1 ? holds('$', flags, at) : left == 2 && splitsCrLf(at + 1, flags);
      default: return (inWord(at - 1) != inWord(at)) == (anchor == 'b');
    }
  }

  private boolean splitsCrLf(int at, int flags) {
    return at > 0 && text[at] == '\n' && text[at - 1] == '\r' && CharSets.endsLine('\r', flags);
  }

  /** An accent belongs to a word if the letter or digit that it follows does. */
  private boolean inWord(int at) {
    for (int i = at; i >= 0 && i < text.length; i--) {
      int c = codePoint(i > 0 && width(i - 1) == 2 ? --i : i);
      if (c < 128 || CharSets.property("Mn", c) == 0) {
        return Character.isLetterOrDigit(c) || c == '_' && i == at;
      }
    }
    return false;
  }
}
