package java.util;

import java.io.Serializable;

/** A treap: a search tree by key that is a heap by pseudo-random rank. */
public class TreeMap<K, V> extends WalkableMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {
  static final class Node<K, V> extends SimpleEntry<K, V> {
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

  public Object clone() {
    TreeMap<K, V> copy = new TreeMap<>(given);
    copy.putAll(this);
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
      if (side<0 ? sign> 0 : side > 0 && sign < 0) {
        best = node;
      }
      node = (sign == 0 ? side : sign) < 0 ? node.left : node.right;
    }
    return best;
  }

  Node<K, V> find(Object key) { return nearest((K) key, 0, true); }

  Entry<K, V> after(Entry<K, V> entry) { return entry == null ? firstEntry() : higherEntry(entry.getKey()); }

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

  public V remove(Object key) {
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

  public Entry<K, V> firstEntry() {
    Node<K, V> node = root;
    while (node != null && node.left != null) {
      node = node.left;
    }
    return node;
  }

  public Entry<K, V> lastEntry() {
    Node<K, V> node = root;
    while (node != null && node.right != null) {
      node = node.right;
    }
    return node;
  }

  public Entry<K, V> pollFirstEntry() { return take(firstEntry()); }

  public Entry<K, V> pollLastEntry() { return take(lastEntry()); }

  private Entry<K, V> take(Entry<K, V> entry) {
    if (entry != null) {
      remove(entry.getKey());
    }
    return entry;
  }

  public Entry<K, V> lowerEntry(K key) { return nearest(key, -1, false); }

  public Entry<K, V> floorEntry(K key) { return nearest(key, -1, true); }

  public Entry<K, V> ceilingEntry(K key) { return nearest(key, 1, true); }

  public Entry<K, V> higherEntry(K key) { return nearest(key, 1, false); }

  static <K> K keyOf(Entry<K, ?> entry) { return entry == null ? null : entry.getKey(); }

  public K lowerKey(K key) { return keyOf(lowerEntry(key)); }

  public K floorKey(K key) { return keyOf(floorEntry(key)); }

  public K ceilingKey(K key) { return keyOf(ceilingEntry(key)); }

  public K higherKey(K key) { return keyOf(higherEntry(key)); }

  public K firstKey() { return existing(firstEntry()); }

  public K lastKey() { return existing(lastEntry()); }

  private K existing(Entry<K, V> entry) {
    if (entry == null) {
      throw new NoSuchElementException();
    }
    return entry.getKey();
  }
}
