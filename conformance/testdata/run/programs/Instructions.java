/** The variants of the field and arithmetic instructions that the other programs leave out. */
public class Instructions {
  static boolean staticBoolean;
  static byte staticByte;
  static char staticChar;
  static short staticShort;
  boolean z;
  byte b;
  char c;
  short s;

  int i;

  interface Summer {
    long sum(long a, long b, long c);
  }

  static class Plain implements Summer {
    public long sum(long a, long b, long c) { return a + b + c; }
  }

  /** Its calls pass too many registers for anything but the range forms. */
  static class Offset extends Plain {
    final long offset;

    Offset(long a, long b, long c) { offset = a < b ? c : -c; }

    public long sum(long a, long b, long c) { return super.sum(a, b, c) + offset; }
  }

  static void fields() {
    Instructions o = new Instructions();
    staticBoolean = !o.z;
    staticByte = (byte) (o.b - 129);
    staticChar = (char) (o.c - 1);
    staticShort = (short) (o.s - 1);
    o.i = -1;
    o.z = staticBoolean;
    o.b = staticByte;
    o.c = staticChar;
    o.s = staticShort;
    System.out.println(o.z + " " + o.b + " " + (int) o.c + " " + o.s + " " + o.i);
  }

  static int inPlace(int a, int b) { return (((((((a + b) * b - b) << b) / b >> b | b) ^ b) >>> b) % b & b) + a; }

  static long inPlace(long a, long b, int by) { return (((((((a + b) * b - b) << by) / b >> by | b) ^ b) >>> by) % b & b) + a; }

  static float inPlace(float a, float b) { return ((a + b) * b - b) / b % b + a; }

  static double inPlace(double a, double b) { return ((a + b) * b - b) / b % b + a; }

  static int signs(int a) { return (a < 0 ? 1 : 0) + (a >= 0 ? 2 : 0) + (a > 0 ? 4 : 0) + (a <= 0 ? 8 : 0); }

  public static void main(String[] args) {
    fields();
    Offset offset = new Offset(1, 2, 100_000);
    System.out.println(offset.sum(1, 2, 3) + " " + ((Summer) offset).sum(-4, -5, -6));
    System.out.println(inPlace(-123456, 7) + " " + inPlace(-123456789012L, 1001, 7) + " " + inPlace(-9.5f, 0.75f) + " " + inPlace(-9.5, 0.7));
    System.out.println(signs(-1) + " " + signs(0) + " " + signs(1));
  }
}
