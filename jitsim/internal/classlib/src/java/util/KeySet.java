package java.util;

/** The keys of a map: a view of it, and what the sets are made of. */
class KeySet<E> extends AbstractSet<E> {
  WalkableMap<E, Object> map;

  KeySet(WalkableMap<E, ?> map) { this.map = (WalkableMap<E, Object>) map; }

  public int size() { return map.size; }
  public boolean contains(Object item) { return map.find(item) != null; }
  public void clear() { map.clear(); }
  public Iterator<E> iterator() { return new AbstractMap.Parts<>(map.walk(), true); }

  public boolean remove(Object item) {
    int before = map.size;
    map.delete(item);
    return map.size != before;
  }

  /** Returns a set of the same class over another map. */
  final Object cloneOver(Object other) {
    KeySet<E> copy = (KeySet<E>) twin();
    copy.map = (WalkableMap<E, Object>) other;
    return copy;
  }
}
