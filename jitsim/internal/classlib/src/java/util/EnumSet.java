package java.util;

public class EnumSet<E extends Enum<E>> extends KeySet<E> {
  private EnumSet() { super(new EnumMap<E, Object>((Class<E>) null)); }

  public static <E extends Enum<E>> EnumSet<E> noneOf(Class<E> type) { return new EnumSet<>(); }

  public static <E extends Enum<E>> EnumSet<E> allOf(Class<E> type) {
    return copyOf(Arrays.asList(type.getEnumConstants()));
  }

  public static <E extends Enum<E>> EnumSet<E> copyOf(Collection<E> items) {
    EnumSet<E> set = new EnumSet<>();
    set.addAll(items);
    return set;
  }

  public static <E extends Enum<E>> EnumSet<E> of(E a) { return copyOf(List.of(a)); }

  public static <E extends Enum<E>> EnumSet<E> of(E a, E b) { return copyOf(List.of(a, b)); }

  public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c) { return copyOf(List.of(a, b, c)); }

  public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d) { return copyOf(Arrays.asList(a, b, c, d)); }

  public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d, E e) {
    return copyOf(Arrays.asList(a, b, c, d, e));
  }

  public static <E extends Enum<E>> EnumSet<E> of(E first, E... rest) {
    EnumSet<E> set = of(first);
    Collections.addAll(set, rest);
    return set;
  }

  public static <E extends Enum<E>> EnumSet<E> copyOf(EnumSet<E> items) { return copyOf((Collection<E>) items); }

  public EnumSet<E> clone() { return copyOf(this); }
}
