import java.util.ArrayList;
import java.util.HashMap;
import java.util.function.IntBinaryOperator;

/** The speed benchmarks: Workloads NAME ROUNDS. With no arguments, a little of each. */
public class Workloads {
  interface Shape {
    int area();
  }

  static final class Square implements Shape {
    final int side;

    Square(int side) { this.side = side; }

    public int area() { return side * side; }
  }

  static final class Strip implements Shape {
    final int length;

    Strip(int length) { this.length = length; }

    public int area() { return length; }
  }

  static final class Tree {
    final Tree left, right;

    Tree(int depth) {
      left = depth == 0 ? null : new Tree(depth - 1);
      right = depth == 0 ? null : new Tree(depth - 1);
    }

    int count() { return left == null ? 1 : 1 + left.count() + right.count(); }
  }

  static final class Point {
    final int x, y;

    Point(int x, int y) {
      this.x = x;
      this.y = y;
    }

    Point plus(Point other) { return new Point(x + other.x, y + other.y); }
  }

  static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

  static long calls() {
    Shape[] shapes = {new Square(3), new Strip(4)};
    long sum = fibonacci(18);
    for (int i = 0; i < 8000; i++) sum += shapes[i & 1].area();
    return sum;
  }

  static long allocation() {
    Point at = new Point(0, 0);
    for (int i = 0; i < 2000; i++) at = at.plus(new Point(i, new int[4].length));
    return new Tree(11).count() + at.x + at.y;
  }

  static long arrays() {
    boolean[] composite = new boolean[10000];
    long sum = 0;
    for (int i = 2; i < composite.length; i++) {
      if (composite[i]) continue;
      sum++;
      for (int j = 2 * i; j < composite.length; j += i) composite[j] = true;
    }
    int n = 24;
    int[][] a = new int[n][n], product = new int[n][n];
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i][j] = i ^ j;
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++) product[i][j] += a[i][k] * a[k][j];
    return sum + product[3][5];
  }

  static long library() {
    HashMap<Integer, String> names = new HashMap<>();
    ArrayList<Integer> keys = new ArrayList<>();
    IntBinaryOperator mix = (x, y) -> 31 * x + y;
    for (int i = 0; i < 500; i++) {
      keys.add(i * 7);
      names.put(i * 7, "key" + i);
    }
    int sum = 0;
    for (int key : keys) {
      String name = names.get(key);
      for (int i = 0; i < name.length(); i++) sum = mix.applyAsInt(sum, name.charAt(i));
    }
    return sum;
  }

  static long round(String name) {
    switch (name) {
      case "calls": return calls();
      case "allocation": return allocation();
      case "arrays": return arrays();
      case "library": return library();
      default: throw new IllegalArgumentException(name);
    }
  }

  public static void main(String[] args) {
    String[] names = args.length > 0 ? new String[] {args[0]} : new String[] {"calls", "allocation", "arrays", "library"};
    for (String name : names) {
      long sum = 0;
      for (int left = args.length > 1 ? Integer.parseInt(args[1]) : 1; left > 0; left--) sum += round(name);
      System.out.println(name + " " + sum);
    }
  }
}
