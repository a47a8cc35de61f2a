package java.lang;

/** Calls resolve to the methods of Math, whose results are already the same on every machine. */
public final class StrictMath extends Math {
  private StrictMath() {}
}
