package java.util.regex;

import java.util.function.IntPredicate;

/** One instruction of a compiled pattern. Jumps are relative, so that steps can be moved as a block. */
final class Step {
  /** Takes a code point that is in set. */
  static final int TAKE = 0;
  /** Goes on, and after a failure tries jump. */
  static final int FORK = 1;
  static final int JUMP = 2;
  /** Stores the position in register. */
  static final int OPEN = 3;
  /** Makes group span from the position in register to here. */
  static final int CLOSE = 4;
  /** A loop is RESET, LOOP, ROUND, its body and a JUMP to LOOP. It counts its rounds in register. */
  static final int RESET = 5;
  /** Chooses between another round and leaving by jump. */
  static final int LOOP = 6;
  /** Counts a round, and keeps where it began in the register after the count. */
  static final int ROUND = 7;
  /** Tests the position. */
  static final int ANCHOR = 8;
  /** Takes the text of group again. */
  static final int AGAIN = 9;
  /** These match body once and never return into it. */
  static final int ATOMIC = 10, AHEAD = 11, BEHIND = 12;

  final int op;
  int jump, register, group, least, most, flags;
  char anchor;
  boolean lazy, negated;
  IntPredicate set;
  Step[] body;

  Step(int op) { this.op = op; }
}
