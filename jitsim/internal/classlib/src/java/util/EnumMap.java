package java.util;

public class EnumMap<K extends Enum<K>, V> extends TreeMap<K, V> {
  public EnumMap(Class<K> type) {}

  public EnumMap(Map<K, ? extends V> source) { putAll(source); }

  public EnumMap(EnumMap<K, ? extends V> source) { putAll(source); }

  /** Asking for a key of another type, or for null, is no error. */
  Node<K, V> find(Object key) {
    boolean comparable = key instanceof Enum && size > 0
        && ((Enum<?>) key).getDeclaringClass() == firstKey().getDeclaringClass();
    return comparable ? super.find(key) : null;
  }

  /** Programs call this by its narrower signature. */
  public V put(K key, V value) { return super.put(key, value); }

  public EnumMap<K, V> clone() { return new EnumMap<>(this); }
}
