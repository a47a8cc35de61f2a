package java.util;

public class LinkedHashMap<K, V> extends HashMap<K, V> {
  static final class Link<K, V> extends Node<K, V> {
    Link<K, V> older = this;
    Link<K, V> newer = this;
    Link(K key, V value) { super(key, value); }
  }

  /** Closes the ring of entries: the oldest follows it. */
  private Link<K, V> anchor = new Link<>(null, null);
  private boolean accessOrder;
  public LinkedHashMap() {}

  public LinkedHashMap(int capacity) { super(capacity); }

  public LinkedHashMap(int capacity, float loadFactor) { super(capacity, loadFactor); }

  public LinkedHashMap(int capacity, float loadFactor, boolean accessOrder) {
    super(capacity, loadFactor);
    this.accessOrder = accessOrder;
  }

  public LinkedHashMap(Map<? extends K, ? extends V> source) { storeAll(source); }

  protected boolean removeEldestEntry(Entry<K, V> eldest) { return false; }

  private Link<K, V> append(Link<K, V> link) {
    link.older = anchor.older;
    link.newer = anchor;
    anchor.older.newer = link;
    return anchor.older = link;
  }

  Node<K, V> newNode(K key, V value) { return append(new Link<>(key, value)); }

  void used(Node<K, V> node) {
    if (accessOrder && node != anchor.older) {
      removed(node);
      append((Link<K, V>) node);
      changes++;
    }
  }

  void added() {
    if (removeEldestEntry(anchor.newer)) {
      delete(anchor.newer.key);
    }
  }

  void removed(Node<K, V> node) {
    Link<K, V> link = (Link<K, V>) node;
    link.older.newer = link.newer;
    link.newer.older = link.older;
  }

  Entry<K, V> after(Entry<K, V> entry) {
    Link<K, V> next = (entry == null ? anchor : (Link<K, V>) entry).newer;
    return next == anchor ? null : next;
  }

  void emptied() { anchor = new Link<>(null, null); }
}
