package java.util.concurrent;

import java.util.HashMap;

public class ConcurrentHashMap<K, V> extends HashMap<K, V> implements ConcurrentMap<K, V> {
  public ConcurrentHashMap() {}

  public ConcurrentHashMap(int capacity) { super(capacity); }
}
