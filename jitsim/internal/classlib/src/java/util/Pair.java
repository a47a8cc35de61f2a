package java.util;

/** What all entries share. None of the public kinds of entry is a kind of another. */
class Pair<K, V> implements Map.Entry<K, V> {
  final K key;
  V value;

  Pair(K key, V value) {
    this.key = key;
    this.value = value;
  }

  public K getKey() { return key; }
  public V getValue() { return value; }
  public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
  public String toString() { return key + "=" + value; }

  public V setValue(V next) {
    V old = value;
    value = next;
    return old;
  }

  public boolean equals(Object other) {
    return other instanceof Map.Entry && Objects.equals(key, ((Map.Entry<?, ?>) other).getKey())
        && Objects.equals(value, ((Map.Entry<?, ?>) other).getValue());
  }

  static class Fixed<K, V> extends Pair<K, V> {
    Fixed(K key, V value) { super(key, value); }

    public V setValue(V next) { throw new UnsupportedOperationException(); }
  }
}
