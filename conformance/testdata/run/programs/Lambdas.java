import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.*;

/** invoke-custom: each kind of method reference, and each adaptation of types. */
public class Lambdas {
  interface Marker {}

  interface Source {
    Object get();
  }

  interface TextSource {
    String get();
  }

  interface Both extends Source, TextSource {}

  private final String name;

  Lambdas(String name) { this.name = name; }

  Supplier<String> greeting(long count, double share) { return () -> name + count + share; }

  static double half(double x) { return x / 2; }

  static Runnable constant() { return () -> {}; }

  @SuppressWarnings({"unchecked", "rawtypes"})
  public static void main(String[] args) {
    Function<String, Lambdas> construct = Lambdas::new;
    System.out.println(construct.apply("captured ").greeting(1L << 40, 0.5).get());
    Function<String, Integer> unbound = String::length;
    Supplier<String> bound = "text"::toUpperCase;
    Function<Integer, Object> unboxWidenBox = Lambdas::half;
    IntToDoubleFunction widen = Lambdas::half;
    ToLongFunction<List<?>> throughInterface = List::size;
    IntFunction<int[]> newArray = int[]::new;
    List<String> list = new ArrayList<>();
    Consumer<String> dropResult = list::add;
    dropResult.andThen(dropResult).accept("twice");
    System.out.println(unbound.andThen(n -> n * 2).apply("four") + bound.get() + unboxWidenBox.apply(3) + " " + widen.applyAsDouble(-5) + " "
        + throughInterface.applyAsLong(list) + " " + newArray.apply(7).length);
    LongBinaryOperator wide = (a, b) -> a - b;
    System.out.println(wide.applyAsLong(1L << 33, 1) + " " + (constant() == constant()));

    Object marked = (Runnable & Marker & Serializable) () -> {};
    Both bridged = () -> "bridged";
    System.out.println((marked instanceof Marker) + " " + (marked instanceof Serializable) + " " + ((Source) bridged).get() + ((TextSource) bridged).get());
    for (Object argument : new Object[] {1.5, null}) {
      for (Function raw : new Function[] {unbound, unboxWidenBox}) {
        try {
          raw.apply(argument);
        } catch (RuntimeException e) {
          System.out.println(e.getClass().getSimpleName());
        }
      }
    }
  }
}
