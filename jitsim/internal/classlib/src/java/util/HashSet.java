package java.util;

import java.io.Serializable;

public class HashSet<E> extends KeySet<E> implements Set<E>, Cloneable, Serializable {
  HashSet(HashMap<E, Object> map) { super(map); }

  public HashSet() { super(new HashMap<>()); }

  public HashSet(int capacity) { super(new HashMap<>(capacity)); }

  public HashSet(int capacity, float loadFactor) { super(new HashMap<>(capacity, loadFactor)); }

  public HashSet(Collection<? extends E> source) {
    this(Math.max(source.size() * 4 / 3 + 1, 16));
    addAll(source);
  }

  public boolean add(E item) { return map.put(item, Boolean.TRUE) == null; }
  public Object clone() { return cloneOver(((HashMap<E, Object>) map).clone()); }
}
