package java.util;

/** The keys of a map. */
class KeySet<E> extends AbstractSet<E> {
  final Map<E, Object> map;
  KeySet(Map<E, Object> map) { this.map = map; }

  public int size() { return map.size(); }

  public boolean contains(Object item) { return map.containsKey(item); }

  public boolean add(E item) { return map.put(item, this) == null; }

  public boolean remove(Object item) { return map.remove(item) != null; }

  public void clear() { map.clear(); }

  public Iterator<E> iterator() { return map.keySet().iterator(); }
}
