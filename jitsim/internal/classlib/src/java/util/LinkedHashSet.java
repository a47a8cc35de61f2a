package java.util;

public class LinkedHashSet<E> extends HashSet<E> {
  public LinkedHashSet() { super(new LinkedHashMap<E, Object>()); }

  public LinkedHashSet(int capacity) { this(); }

  public LinkedHashSet(Collection<? extends E> source) {
    this();
    addAll(source);
  }

  public Object clone() { return new LinkedHashSet<>(this); }
}
