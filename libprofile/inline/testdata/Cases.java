/** Callers and callees for the inliner's tests. Nothing runs them. */
public class Cases {
  interface Shape {
    int area();

    default int twice() { return 2 * area(); }
  }

  static class Square implements Shape {
    int side;

    public int area() { return side * side; }

    int side() { return side; }
  }

  static class Tile extends Square {}

  static class Circle implements Shape {
    public int area() { return 3; }
  }

  static class Disc extends Circle {
    public int area() { return 4; }
  }

  static final class Dot extends Square {}

  static class Fault extends RuntimeException {}

  static final Fault FAULT = new Fault();
  static Circle stored;

  static int add(int x) { return x + 1; }

  static int mix(int x) { return (x ^ 5) + (x >> 2); }

  static int loop(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += i; return sum; }

  static int forever(int n) { for (;;) n++; }

  static int guarded(int x) { try { return 9 / x; } catch (Fault e) { return 0; } }

  static int checked(int x) { if (x < 0) throw FAULT; return x; }

  static int first(int[] a) { return a[0]; }

  static int countDown(int n) { return n <= 0 ? 0 : countDown(n - 1); }

  static Shape square() { return new Square(); }

  static int areaOf(Shape s) { return s.area(); }

  static int callsLoop(int x) { while (x < 9) x += loop(x); return x; }

  static int callsForever(int x) { return forever(x); }

  static int callsGuarded(int x) { return guarded(x); }

  static int callsChecked(int x) { while (x < 9) x += checked(x); return x; }

  static int callsCheckedInTry(int x) { try { return checked(x); } catch (Fault e) { return 0; } }

  static int callsCheckedToFail() { return checked(-1); }

  static int callsBeforeThrow(Dot d) { d.side = add(d.side()); throw FAULT; }

  static int callsCountDown(int n) { return countDown(n); }

  static int callsCountDownFromTwo() { return countDown(2); }

  static int callsThroughFactory() { return square().area(); }

  static int callsWithKnownArgument() { return areaOf(new Circle()); }

  static int callsAfterTest(Shape s) { return s instanceof Dot ? s.area() : 0; }

  static int callsEither(boolean b) { return (b ? new Circle() : new Disc()).area(); }

  static Shape disc() { return new Disc(); }

  static Shape callsThenLoads(Circle c) { c.area(); return disc(); }

  static void stores(Object o) { stored = null; }

  static int crowded(int[] v, long a, long b, long c, long d, long e, long f, long g, long h,
      long i, long j, long k, long l, long m, long n, long o, long p) {
    return add(first(v));
  }

  static int overBudget(int x) {
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x); x = mix(x);
    return add(x);
  }

  static int sum(int[] a, int n) { int s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }

  static int search(int[] a, int n) { for (int i = 0; i < n; i++) if (a[i] == 0) return i; return -1; }

  static int chase(int[] a, int n) { int at = 0; for (int i = 0; i < n; i++) at = a[at]; return at; }

  static int pair(int[] a) { return a[0] + a[1]; }

  static int twoNear(int[] a, int i) { return a[i] + a[i + 1]; }

  static int threeNear(int[] a, int i) { return a[i] + a[i + 1] + a[i + 2]; }

  static int alternate(int n) { int s = 0; for (int i = 0; i < n; i++) s += i % 2 == 0 ? add(i) : mix(i); return s; }
}
