package probe;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A recipe for a receiver or an argument. Each call gets new objects, so no call affects another. */
final class Sample {
  final String name;
  /** Enums hash by identity, so they are kept away from hash tables, whose order would vary. */
  final boolean holdsEnums;
  private final Supplier<?> base;
  private final Function<Object, Object> view;
  /** One of the objects that it makes, for type tests only. */
  final Object example;

  Sample(String name, Supplier<?> make) { this(name, make, null); }

  private Sample(String name, Supplier<?> base, Function<Object, Object> view) {
    this.name = name;
    this.base = base;
    this.view = view;
    holdsEnums = name.startsWith("Enum") || name.startsWith("empty Enum");
    example = viewOf(newBase());
  }

  /** Makes samples of values that no call changes. */
  static List<Sample> constants(Object... values) {
    List<Sample> samples = new ArrayList<>();
    for (Object value : values) {
      String text = value instanceof Double ? value.toString() : Show.value(value);
      samples.add(new Sample((value == null ? "" : value instanceof Enum ? "Enum " : Show.type(value.getClass()) + " ") + text, () -> value));
    }
    return samples;
  }

  /** Derives a view, an iterator or a wrapper. What a call does to the object behind it is compared too. */
  @SuppressWarnings("unchecked")
  <T> Sample then(String step, Function<T, ?> derive) {
    return new Sample(name + "." + step, base, made -> derive.apply((T) viewOf(made)));
  }

  boolean is(Class<?> type) { return type.isInstance(example) && !Exclusions.isAccident(this, type); }

  Object newBase() { return base.get(); }

  Object viewOf(Object made) { return view == null ? made : view.apply(made); }
}
