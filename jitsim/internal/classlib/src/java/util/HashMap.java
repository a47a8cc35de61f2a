package java.util;

import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Programs print their maps, so this one iterates in the order that ART's and the JDK's do: it has as many
 * buckets, and the same chains. They differ only where those turn a chain of more than eight keys into a
 * tree.
 */
public class HashMap<K, V> extends WalkableMap<K, V> implements Map<K, V>, Cloneable, Serializable {
  static class Node<K, V> extends Pair<K, V> {
    int hash;
    Node<K, V> next;
    Node(K key, V value) { super(key, value); }
  }

  private Node<K, V>[] buckets;
  private int firstCapacity = 16;
  private float loadFactor = 0.75f;
  private int limit;
  public HashMap() {}

  public HashMap(int capacity) { this(capacity, 0.75f); }

  public HashMap(int capacity, float loadFactor) {
    if (capacity < 0) {
      throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
    }
    if (!(loadFactor > 0)) {
      throw new IllegalArgumentException("Illegal load factor: " + loadFactor);
    }
    firstCapacity = powerOfTwo(capacity);
    this.loadFactor = loadFactor;
  }

  public HashMap(Map<? extends K, ? extends V> source) {
    this(source.isEmpty() ? 16 : 0);
    storeAll(source);
  }

  private static int powerOfTwo(int least) {
    return least < 2 ? 1 : Integer.highestOneBit(Math.min(least, 1 << 30) - 1) * 2;
  }

  private static int spread(Object key) {
    int hash = key == null ? 0 : key.hashCode();
    return hash ^ hash >>> 16;
  }

  Node<K, V> newNode(K key, V value) { return new Node<>(key, value); }

  void used(Node<K, V> node) {}

  void added() {}
  void emptied() {}

  void removed(Node<K, V> node) {}

  final Node<K, V> find(Object key) { return find(key, spread(key)); }

  private Node<K, V> find(Object key, int hash) {
    Node<K, V> node = buckets == null ? null : buckets[hash & buckets.length - 1];
    while (node != null && !(node.hash == hash && (node.key == key || key != null && key.equals(node.key)))) {
      node = node.next;
    }
    return node;
  }

  Entry<K, V> after(Entry<K, V> entry) {
    Node<K, V> node = (Node<K, V>) entry;
    if (node != null && node.next != null) {
      return node.next;
    }
    for (int i = node == null ? 0 : (node.hash & buckets.length - 1) + 1; size > 0 && i < buckets.length;
         i++) {
      if (buckets[i] != null) {
        return buckets[i];
      }
    }
    return null;
  }

  public V get(Object key) { return lookUp(key); }

  public V getOrDefault(Object key, V fallback) {
    V value = lookUp(key);
    return value != null || find(key) != null ? value : fallback;
  }

  public V putIfAbsent(K key, V value) {
    V old = lookUp(key);
    return old != null ? old : store(key, value, false);
  }

  /** Unlike a lookup, a removal that fails is no use of the entry. */
  public boolean remove(Object key, Object value) {
    Node<K, V> node = find(key);
    if (node == null || !Objects.equals(value, node.value)) {
      return false;
    }
    delete(key);
    return true;
  }

  private V lookUp(Object key) {
    Node<K, V> node = find(key, spread(key));
    if (node == null) {
      return null;
    }
    used(node);
    return node.value;
  }

  public V put(K key, V value) { return store(key, value, false); }

  /** The compute methods put a new key first in its chain, and grow the table only on their next call. */
  private V store(K key, V value, boolean computed) {
    int hash = spread(key);
    Node<K, V> node = find(key, hash);
    if (node != null) {
      used(node);
      return node.setValue(value);
    }
    if (buckets == null) {
      grow();
    }
    node = newNode(key, value);
    node.hash = hash;
    int slot = hash & buckets.length - 1;
    int chain = 0;
    Node<K, V> last = null;
    for (Node<K, V> other = buckets[slot]; other != null; other = other.next) {
      last = other;
      chain++;
    }
    if (computed || last == null) {
      node.next = buckets[slot];
      buckets[slot] = node;
    } else {
      last.next = node;
    }
    if (chain >= (computed ? 7 : 8) && buckets.length < 64) {
      grow();
    }
    changes++;
    if (++size > limit && !computed) {
      grow();
    }
    added();
    return null;
  }

  private void grow() {
    Node<K, V>[] old = buckets;
    buckets = new Node[old == null ? firstCapacity : 2 * old.length];
    // From 16 buckets on the limit doubles, and with it what was rounded off.
    limit = old != null && old.length >= 16 && limit > 0 ? 2 * limit : (int) (buckets.length * loadFactor);
    if (old == null) {
      return;
    }
    // Each chain keeps its order.
    Node<K, V>[] ends = new Node[buckets.length];
    for (Node<K, V> rest : old) {
      while (rest != null) {
        int slot = rest.hash & buckets.length - 1;
        Node<K, V> before = ends[slot];
        ends[slot] = before == null ? (buckets[slot] = rest) : (before.next = rest);
        rest = rest.next;
        ends[slot].next = null;
      }
    }
  }

  public void putAll(Map<? extends K, ? extends V> source) { storeAll(source); }

  final void storeAll(Map<? extends K, ? extends V> source) {
    if (buckets == null && !source.isEmpty()) {
      firstCapacity = Math.max(firstCapacity, powerOfTwo((int) (source.size() / loadFactor + 1)));
    }
    while (buckets != null && source.size() > limit) {
      grow();
    }
    for (Entry<? extends K, ? extends V> entry : source.entrySet()) {
      store(entry.getKey(), entry.getValue(), false);
    }
  }

  private void catchUp() {
    if (buckets == null || size > limit) {
      grow();
    }
  }

  public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    catchUp();
    return recompute(key, lookUp(key), change);
  }

  /** Adds no key, so it leaves the table's size alone. */
  public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    Node<K, V> node = find(key);
    return node == null || node.value == null ? null : recompute(key, node.value, change);
  }

  private V recompute(K key, V old, BiFunction<? super K, ? super V, ? extends V> change) {
    int seen = changes;
    V value = change.apply(key, old);
    checkUnchanged(seen);
    if (value == null) {
      delete(key);
    } else {
      store(key, value, true);
    }
    return value;
  }

  public V computeIfAbsent(K key, Function<? super K, ? extends V> create) {
    Objects.requireNonNull(create);
    catchUp();
    V value = lookUp(key);
    if (value != null) {
      return value;
    }
    int seen = changes;
    value = create.apply(key);
    checkUnchanged(seen);
    if (value != null) {
      store(key, value, true);
    }
    return value;
  }

  V delete(Object key) {
    Node<K, V> node = find(key);
    if (node == null) {
      return null;
    }
    int slot = node.hash & buckets.length - 1;
    if (buckets[slot] == node) {
      buckets[slot] = node.next;
    }
    for (Node<K, V> other = buckets[slot]; other != null; other = other.next) {
      if (other.next == node) {
        other.next = node.next;
      }
    }
    size--;
    changes++;
    removed(node);
    return node.value;
  }

  public void clear() {
    if (size > 0) {
      buckets = new Node[buckets.length];
    }
    size = 0;
    changes++;
    emptied();
  }

  public Object clone() {
    HashMap<K, V> copy = (HashMap<K, V>) twin();
    copy.buckets = null;
    copy.firstCapacity = size == 0 ? 16 : 1;
    copy.limit = copy.size = 0;
    copy.emptied();
    copy.storeAll(this);
    return copy;
  }
}
