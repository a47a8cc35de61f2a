public class Shapes {
  interface Shape { int area(); }
  static class Square implements Shape { public int area() { return 4; } }
  static class Circle implements Shape { public int area() { return 3; } }

  static int measure(Shape shape) { return shape.area(); }

  public static void main(String[] args) {
    Shape[] shapes = {new Square(), new Circle()};
    long total = 0;
    for (int i = 0; i < 200_000; i++) total += measure(shapes[i % 2]);
    System.out.println(total);
  }
}
