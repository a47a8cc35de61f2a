package java.util;

import java.io.Serializable;

public class TreeSet<E> extends SortedKeys<E> implements NavigableSet<E>, Cloneable, Serializable {
  public TreeSet() { super(new TreeMap<>()); }
  public TreeSet(Comparator<? super E> order) { super(new TreeMap<>(order)); }

  public TreeSet(Collection<? extends E> source) {
    this();
    addAll(source);
  }

  public boolean add(E item) { return map.put(item, Boolean.TRUE) == null; }
  public Object clone() { return cloneOver(tree().clone()); }
}
