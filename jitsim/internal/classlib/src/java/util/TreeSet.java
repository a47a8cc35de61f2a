package java.util;

import java.io.Serializable;

public class TreeSet<E> extends KeySet<E> implements NavigableSet<E>, Cloneable, Serializable {
  private final TreeMap<E, Object> tree = (TreeMap<E, Object>) map;
  public TreeSet() { super(new TreeMap<>()); }

  public TreeSet(Comparator<? super E> order) { super(new TreeMap<>(order)); }

  public TreeSet(Collection<? extends E> source) {
    this();
    addAll(source);
  }

  public Comparator<? super E> comparator() { return tree.comparator(); }

  public Object clone() {
    TreeSet<E> copy = new TreeSet<>(comparator());
    copy.addAll(this);
    return copy;
  }

  public E first() { return tree.firstKey(); }

  public E last() { return tree.lastKey(); }

  public E lower(E item) { return tree.lowerKey(item); }

  public E floor(E item) { return tree.floorKey(item); }

  public E ceiling(E item) { return tree.ceilingKey(item); }

  public E higher(E item) { return tree.higherKey(item); }

  public E pollFirst() { return TreeMap.keyOf(tree.pollFirstEntry()); }

  public E pollLast() { return TreeMap.keyOf(tree.pollLastEntry()); }
}
