package java.util;

import java.io.Serializable;

public abstract class EnumSet<E extends Enum<E>> extends KeySet<E> implements Cloneable, Serializable {
  EnumSet(Class<E> type) { super(new EnumMap<E, Object>(type)); }

  public static <E extends Enum<E>> EnumSet<E> noneOf(Class<E> type) {
    if (!type.isEnum()) {
      throw new ClassCastException(type + " not an enum");
    }
    return new EnumSet<E>(type) {
      public boolean add(E item) { return map.put(item, Boolean.TRUE) == null; }
    };
  }

  public static <E extends Enum<E>> EnumSet<E> allOf(Class<E> type) {
    EnumSet<E> set = noneOf(type);
    Collections.addAll(set, type.getEnumConstants());
    return set;
  }

  public static <E extends Enum<E>> EnumSet<E> copyOf(EnumSet<E> items) { return items.clone(); }

  public static <E extends Enum<E>> EnumSet<E> copyOf(Collection<E> items) {
    if (items instanceof EnumSet) {
      return copyOf((EnumSet<E>) items);
    }
    EnumSet<E> set = noneOf(EnumMap.typeOf(items));
    set.addAll(items);
    return set;
  }

  private static <E extends Enum<E>> EnumSet<E> holding(E... items) { return copyOf(Arrays.asList(items)); }

  public static <E extends Enum<E>> EnumSet<E> of(E a) { return holding(a); }
  public static <E extends Enum<E>> EnumSet<E> of(E a, E b) { return holding(a, b); }
  public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c) { return holding(a, b, c); }
  public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d) { return holding(a, b, c, d); }
  public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d, E e) { return holding(a, b, c, d, e); }

  public static <E extends Enum<E>> EnumSet<E> of(E first, E... rest) {
    EnumSet<E> set = of(first);
    Collections.addAll(set, rest);
    return set;
  }

  public EnumSet<E> clone() { return (EnumSet<E>) cloneOver(((EnumMap<E, Object>) map).clone()); }
}
