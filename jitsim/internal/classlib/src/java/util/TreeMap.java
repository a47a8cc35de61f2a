package java.util;

import java.io.Serializable;

/** A treap: a search tree by key that is a heap by pseudo-random rank. */
public class TreeMap<K, V> extends WalkableMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {
  static final class Node<K, V> extends Pair<K, V> {
    final int rank;
    Node<K, V> left;
    Node<K, V> right;
    Node(K key, V value, int rank) {
      super(key, value);
      this.rank = rank;
    }
  }

  private final Comparator<? super K> given;
  private final Comparator<? super K> order;
  private Node<K, V> root;
  private long rankSeed;
  public TreeMap() { this((Comparator<K>) null); }

  public TreeMap(Comparator<? super K> order) {
    given = order;
    this.order = Collections.orNatural(order);
  }

  public TreeMap(Map<? extends K, ? extends V> source) {
    this();
    putAll(source);
  }

  public Comparator<? super K> comparator() { return given; }

  public Set<K> keySet() { return new SortedKeys<>(this); }

  public Object clone() {
    TreeMap<K, V> copy = (TreeMap<K, V>) twin();
    copy.root = copyOf(root);
    return copy;
  }

  private Node<K, V> copyOf(Node<K, V> tree) {
    if (tree == null) {
      return null;
    }
    Node<K, V> copy = new Node<>(tree.key, tree.value, tree.rank);
    copy.left = copyOf(tree.left);
    copy.right = copyOf(tree.right);
    return copy;
  }

  /** Returns the entry nearest to key on one side: -1 below, 1 above, 0 neither. */
  private Node<K, V> nearest(K key, int side, boolean inclusive) {
    Node<K, V> best = null;
    for (Node<K, V> node = root; node != null;) {
      int sign = order.compare(key, node.key);
      if (sign == 0 && inclusive) {
        return node;
      }
      if (side < 0 ? sign > 0 : side > 0 && sign < 0) {
        best = node;
      }
      node = (sign == 0 ? side : sign) < 0 ? node.left : node.right;
    }
    return best;
  }

  /** Under the natural order, even an empty map refuses a key that has no such order. */
  Node<K, V> find(Object key) {
    return nearest((K) (given == null ? (Comparable<?>) Objects.requireNonNull(key) : key), 0, true);
  }

  Entry<K, V> after(Entry<K, V> entry) { return entry == null ? end(-1) : nearest(entry.getKey(), 1, false); }

  public V put(K key, V value) {
    if (root == null) {
      order.compare(key, key);
    }
    Node<K, V> node = find(key);
    if (node != null) {
      return node.setValue(value);
    }
    rankSeed = rankSeed * 6364136223846793005L + 1;
    root = insert(root, new Node<>(key, value, (int) (rankSeed >> 32)));
    size++;
    changes++;
    return null;
  }

  private Node<K, V> insert(Node<K, V> tree, Node<K, V> node) {
    if (tree == null) {
      return node;
    }
    if (order.compare(node.key, tree.key) < 0) {
      Node<K, V> child = tree.left = insert(tree.left, node);
      if (child.rank <= tree.rank) {
        return tree;
      }
      tree.left = child.right;
      child.right = tree;
      return child;
    }
    Node<K, V> child = tree.right = insert(tree.right, node);
    if (child.rank <= tree.rank) {
      return tree;
    }
    tree.right = child.left;
    child.left = tree;
    return child;
  }

  V delete(Object key) {
    Node<K, V> node = find(key);
    if (node == null) {
      return null;
    }
    root = without(root, node);
    size--;
    changes++;
    return node.value;
  }

  private Node<K, V> without(Node<K, V> tree, Node<K, V> node) {
    if (tree == node) {
      return join(node.left, node.right);
    }
    if (order.compare(node.key, tree.key) < 0) {
      tree.left = without(tree.left, node);
    } else {
      tree.right = without(tree.right, node);
    }
    return tree;
  }

  private Node<K, V> join(Node<K, V> low, Node<K, V> high) {
    if (low == null || high == null) {
      return low == null ? high : low;
    }
    if (low.rank > high.rank) {
      low.right = join(low.right, high);
      return low;
    }
    high.left = join(low, high.left);
    return high;
  }

  public void clear() {
    root = null;
    size = 0;
    changes++;
  }

  /** Returns the entry that is furthest to one side. */
  private Node<K, V> end(int side) {
    Node<K, V> last = null;
    for (Node<K, V> node = root; node != null; node = side < 0 ? node.left : node.right) {
      last = node;
    }
    return last;
  }

  /** Only the entries of entrySet are live. */
  private Entry<K, V> snapshot(Node<K, V> node) {
    return node == null ? null : new SimpleImmutableEntry<>(node.key, node.value);
  }

  public Entry<K, V> firstEntry() { return snapshot(end(-1)); }
  public Entry<K, V> lastEntry() { return snapshot(end(1)); }

  public Entry<K, V> pollFirstEntry() { return take(firstEntry()); }

  public Entry<K, V> pollLastEntry() { return take(lastEntry()); }

  private Entry<K, V> take(Entry<K, V> entry) {
    if (entry != null) {
      delete(entry.getKey());
    }
    return entry;
  }

  public Entry<K, V> lowerEntry(K key) { return snapshot(nearest(key, -1, false)); }

  public Entry<K, V> floorEntry(K key) { return snapshot(nearest(key, -1, true)); }

  public Entry<K, V> ceilingEntry(K key) { return snapshot(nearest(key, 1, true)); }

  public Entry<K, V> higherEntry(K key) { return snapshot(nearest(key, 1, false)); }

  static <K> K keyOf(Entry<K, ?> entry) { return entry == null ? null : entry.getKey(); }

  public K lowerKey(K key) { return keyOf(lowerEntry(key)); }

  public K floorKey(K key) { return keyOf(floorEntry(key)); }

  public K ceilingKey(K key) { return keyOf(ceilingEntry(key)); }

  public K higherKey(K key) { return keyOf(higherEntry(key)); }

  public K firstKey() { return existing(end(-1)); }

  public K lastKey() { return existing(end(1)); }

  private K existing(Entry<K, V> entry) {
    if (entry == null) {
      throw new NoSuchElementException();
    }
    return entry.getKey();
  }
}
