/** Call sites of each kind, a long loop, and a receiver that arrives late. */
public class Sites {
  static class A {
    public int hashCode() { return 1; }
  }

  static class B extends A {}

  static class C extends A {}

  static class D extends A {}

  static class E extends A {}

  static int monomorphic(Object o) { return o.hashCode(); }

  static int polymorphic(Object o) { return o.hashCode(); }

  static int megamorphic(Object o) { return o.hashCode(); }

  static int missingTypes(Object o) { return o.hashCode(); }

  static int onlyPlatform(Object o) { return o.hashCode(); }

  static int surprised(Object o) { return o.hashCode(); }

  public static void main(String[] args) {
    Object[] all = {new A(), new B(), new C(), new D(), new E()};
    long sum = 0;
    for (int i = 0; i < 250_000; i++) {
      sum += monomorphic(all[0]) + polymorphic(all[i % 3]) + megamorphic(all[i % 5]) + missingTypes(i % 2 == 0 ? all[0] : "")
          + onlyPlatform("") + surprised(all[i < 170_000 ? 0 : 1]);
    }
    System.out.println(sum);
  }
}
