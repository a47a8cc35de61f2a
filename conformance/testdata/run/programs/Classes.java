import java.util.Arrays;

/** Dispatch, initialization, types and enums. */
public class Classes {
  static int say(Object what) {
    System.out.println(what);
    return 1;
  }

  interface Plain {
    int MARK = say("Plain initialized");
  }

  interface Greeter {
    int MARK = say("Greeter initialized");

    default String greet() { return "Greeter." + name(); }

    String name();

    static String make() { return "static in an interface"; }
  }

  interface Loud extends Greeter {
    default String greet() { return "Loud>" + Greeter.super.greet(); }
  }

  interface Quiet extends Greeter {}

  abstract static class Base implements Plain, Quiet {
    static int count = say("Base initialized");
    static final String CONSTANT = "constant";
    String field = "base";

    Base() { say("constructor sees " + name()); }

    private String secret() { return "Base.secret"; }

    String reveal() { return secret(); }

    Object covariant() { return "object"; }
  }

  static class Derived extends Base implements Loud, Cloneable {
    static { say("Derived initialized"); }
    String field = "derived";
    long wide = 1L << 40;
    byte narrow = -3;

    public String name() { return field; }

    String secret() { return "Derived.secret"; }

    String covariant() { return "string after " + super.covariant(); }

    Derived copy() throws CloneNotSupportedException { return (Derived) clone(); }
  }

  static class Last extends Derived {
    public String greet() { return "Last>" + super.greet(); }
  }

  static class Egg {
    static int early = Hen.value + 1;
    static int value = 10;
  }

  static class Hen {
    static int value = Egg.value + 5;
  }

  static class Broken {
    static int value = peek() / (peek() - 1);
  }

  static int peek() { return Broken.value + 1; }

  static class Fatal {
    static { if (true) throw new AssertionError("an Error is not wrapped"); }
  }

  enum Planet {
    MERCURY, EARTH { public String toString() { return "home"; } }, MARS
  }

  static void initialization() {
    say(Base.CONSTANT + Derived[].class.getName());
    say(Derived.count);
    say(Egg.early + " " + Hen.value);
    for (int i = 0; i < 2; i++) {
      try {
        peek();
      } catch (ExceptionInInitializerError e) {
        say("first: " + e.getCause().getClass());
      } catch (NoClassDefFoundError e) {
        say("later: " + e.getClass());
      }
    }
    try {
      new Fatal();
    } catch (AssertionError e) {
      say(e);
    }
  }

  static void types() {
    Object[] values = {"s", 1, new int[0], new String[0][], new Last[0], new Object() {}, Planet.EARTH, null};
    for (Object v : values) {
      say((v == null ? "null" : v.getClass().getName() + " '" + v.getClass().getSimpleName() + "'") + " " + (v instanceof Comparable) + " "
          + (v instanceof Object[]) + " " + (v instanceof Greeter[]) + " " + (v instanceof Cloneable) + " " + (v instanceof CharSequence[][]));
    }
    say(int.class + " " + Loud.class + " " + Last.class.getSuperclass() + " " + Number.class.isAssignableFrom(Long.class));
    say(Arrays.toString(Planet.values()) + Planet.valueOf("MARS").compareTo(Planet.EARTH) + Planet.EARTH.getDeclaringClass());
    try {
      Planet.valueOf("PLUTO");
    } catch (IllegalArgumentException e) {
      say(e.getMessage());
    }
  }

  public static void main(String[] args) throws Exception {
    initialization();
    Base base = new Last();
    say(base.greet() + " " + base.reveal() + " " + base.covariant() + " " + base.field + " " + Greeter.make());
    Derived copy = ((Derived) base).copy();
    say(copy.getClass().getSimpleName() + " " + copy.wide + " " + copy.narrow + " " + (copy == base) + " " + ((Greeter) copy).equals(copy));
    types();
  }
}
