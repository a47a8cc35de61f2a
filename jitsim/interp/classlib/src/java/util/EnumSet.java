package java.util;

public class EnumSet<E extends Enum<E>> extends KeySet<E> {
  private EnumSet() { super(new TreeMap<>()); }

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
}
