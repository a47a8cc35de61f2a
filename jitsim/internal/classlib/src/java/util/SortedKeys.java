package java.util;

/** The keys of a TreeMap. */
class SortedKeys<E> extends KeySet<E> implements NavigableSet<E> {
  SortedKeys(TreeMap<E, ?> tree) { super(tree); }

  final TreeMap<E, Object> tree() { return (TreeMap<E, Object>) map; }

  public Comparator<? super E> comparator() { return tree().comparator(); }
  public E first() { return tree().firstKey(); }
  public E last() { return tree().lastKey(); }
  public E lower(E item) { return tree().lowerKey(item); }
  public E floor(E item) { return tree().floorKey(item); }
  public E ceiling(E item) { return tree().ceilingKey(item); }
  public E higher(E item) { return tree().higherKey(item); }
  public E pollFirst() { return TreeMap.keyOf(tree().pollFirstEntry()); }
  public E pollLast() { return TreeMap.keyOf(tree().pollLastEntry()); }
}
