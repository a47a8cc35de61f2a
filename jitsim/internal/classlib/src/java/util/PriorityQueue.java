package java.util;

import java.io.Serializable;
import java.util.function.Predicate;

public class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E>, Serializable {
  private final ArrayList<E> heap = new ArrayList<>();
  private final Comparator<? super E> order;
  public PriorityQueue() { this(1, null); }

  public PriorityQueue(int capacity) { this(capacity, null); }

  public PriorityQueue(Comparator<? super E> order) { this(1, order); }

  public PriorityQueue(int capacity, Comparator<? super E> order) {
    if (capacity < 1) {
      throw new IllegalArgumentException();
    }
    this.order = Collections.orNatural(order);
  }

  public PriorityQueue(Collection<? extends E> source) {
    this(source instanceof PriorityQueue ? ((PriorityQueue<E>) source).order
             : source instanceof SortedSet ? ((SortedSet<E>) source).comparator() : null);
    for (E item : source) {
      heap.add(Objects.requireNonNull(item));
    }
    restore();
  }

  public PriorityQueue(PriorityQueue<? extends E> source) { this((Collection<? extends E>) source); }

  public int size() { return heap.size(); }

  public void clear() { heap.clear(); }

  public Iterator<E> iterator() {
    return new Iterator<E>() {
      /** Becomes a copy at the first removal, which moves items that are still to come. */
      private List<E> walked = heap;
      private int at;
      private int seen = heap.modCount;
      private E current;

      public boolean hasNext() { return at < walked.size(); }

      public E next() {
        heap.checkUnchanged(seen);
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return current = walked.get(at++);
      }

      public void remove() {
        heap.checkUnchanged(seen);
        if (current == null) {
          throw new IllegalStateException();
        }
        walked = walked == heap ? new ArrayList<>(heap) : walked;
        int i = 0;
        while (heap.get(i) != current) {
          i++;
        }
        removeAt(i);
        current = null;
        seen = heap.modCount;
      }
    };
  }

  public E peek() { return heap.isEmpty() ? null : heap.get(0); }

  public E poll() { return heap.isEmpty() ? null : removeAt(0); }

  public boolean add(E item) { return offer(item); }

  /** Finds the item's place before it moves anything, since a comparison may throw. */
  public boolean offer(E item) {
    Objects.requireNonNull(item);
    if (order == NaturalOrder.ASCENDING) {
      Comparable.class.cast(item);
    }
    int place = heap.size();
    while (place > 0 && order.compare(item, heap.get((place - 1) / 2)) < 0) {
      place = (place - 1) / 2;
    }
    heap.add(item);
    for (int at = heap.size() - 1; at > place; at = (at - 1) / 2) {
      Collections.swap(heap, at, (at - 1) / 2);
    }
    return true;
  }

  public boolean remove(Object item) {
    int at = heap.indexOf(item);
    return at >= 0 && removeAt(at) != null;
  }

  public boolean removeIf(Predicate<? super E> unwanted) { return discard(unwanted); }

  boolean discard(Predicate<? super E> unwanted) {
    boolean changed = heap.removeIf(unwanted);
    restore();
    return changed;
  }

  private void restore() {
    for (int i = heap.size() / 2 - 1; i >= 0; i--) {
      sink(i);
    }
  }

  private E removeAt(int at) {
    E last = heap.remove(heap.size() - 1);
    if (at == heap.size()) {
      return last;
    }
    E old = heap.set(at, last);
    sink(at);
    rise(at);
    return old;
  }

  private boolean less(int i, int j) { return order.compare(heap.get(i), heap.get(j)) < 0; }

  private void rise(int at) {
    for (; at > 0 && less(at, (at - 1) / 2); at = (at - 1) / 2) {
      Collections.swap(heap, at, (at - 1) / 2);
    }
  }

  private void sink(int at) {
    for (int child; (child = 2 * at + 1) < heap.size(); at = child) {
      if (child + 1 < heap.size() && less(child + 1, child)) {
        child++;
      }
      if (!less(child, at)) {
        return;
      }
      Collections.swap(heap, at, child);
    }
  }
}
