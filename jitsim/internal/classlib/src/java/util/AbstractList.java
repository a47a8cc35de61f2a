package java.util;

public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
  protected int modCount;
  protected AbstractList() {}

  public E set(int index, E item) { throw new UnsupportedOperationException(); }

  public void add(int index, E item) { throw new UnsupportedOperationException(); }

  public E remove(int index) { throw new UnsupportedOperationException(); }

  public boolean add(E item) {
    add(size(), item);
    return true;
  }

  public boolean addAll(int index, Collection<? extends E> items) {
    checkPosition(index, size());
    Object[] added = items.toArray();
    for (Object item : added) {
      add(index++, (E) item);
    }
    return added.length > 0;
  }

  static void checkPosition(int index, int size) {
    if (index < 0 || index > size) {
      throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
    }
  }

  protected void removeRange(int from, int to) {
    for (; to > from; to--) {
      remove(from);
    }
  }

  public void clear() { removeRange(0, size()); }

  public int indexOf(Object item) {
    for (int i = 0; i < size(); i++) {
      if (Objects.equals(item, get(i))) {
        return i;
      }
    }
    return -1;
  }

  public int lastIndexOf(Object item) {
    for (int i = size() - 1; i >= 0; i--) {
      if (Objects.equals(item, get(i))) {
        return i;
      }
    }
    return -1;
  }

  public Iterator<E> iterator() { return new Cursor(0); }

  public ListIterator<E> listIterator() { return listIterator(0); }

  public ListIterator<E> listIterator(int index) {
    checkPosition(index, size());
    return new TwoWayCursor(index);
  }

  public List<E> subList(int from, int to) {
    if (from < 0 || to > size()) {
      throw new IndexOutOfBoundsException(from < 0 ? "fromIndex = " + from : "toIndex = " + to);
    }
    if (from > to) {
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }
    return this instanceof RandomAccess ? new IndexedWindow<>(this, from, to) : new Window<>(this, from, to);
  }

  final void checkUnchanged(int seen) {
    if (seen != modCount) {
      throw new ConcurrentModificationException();
    }
  }

  public boolean equals(Object other) {
    return other instanceof List && Arrays.equals(toArray(), ((List<?>) other).toArray());
  }

  public int hashCode() { return Arrays.hashCode(toArray()); }

  private class Cursor implements Iterator<E> {
    int position;
    int last = -1;
    int seen = modCount;

    Cursor(int position) { this.position = position; }

    public boolean hasNext() { return position != size(); }

    public E next() {
      E item = visit(position);
      position++;
      return item;
    }

    final E visit(int index) {
      if (seen != modCount) {
        throw new ConcurrentModificationException();
      }
      if (index < 0 || index >= size()) {
        throw new NoSuchElementException();
      }
      last = index;
      return get(index);
    }

    final int current() {
      if (last < 0) {
        throw new IllegalStateException();
      }
      checkUnchanged(seen);
      return last;
    }

    public void remove() {
      AbstractList.this.remove(current());
      position = last;
      last = -1;
      seen = modCount;
    }
  }

  private final class TwoWayCursor extends Cursor implements ListIterator<E> {
    TwoWayCursor(int position) { super(position); }

    public boolean hasPrevious() { return position != 0; }
    public int nextIndex() { return position; }
    public int previousIndex() { return position - 1; }
    public void set(E item) { AbstractList.this.set(current(), item); }

    public E previous() {
      E item = visit(position - 1);
      position--;
      return item;
    }

    public void add(E item) {
      checkUnchanged(seen);
      AbstractList.this.add(position, item);
      position++;
      last = -1;
      seen = modCount;
    }
  }

  private static final class IndexedWindow<E> extends Window<E> implements RandomAccess {
    IndexedWindow(AbstractList<E> whole, int from, int to) { super(whole, from, to); }
  }

  private static class Window<E> extends AbstractList<E> {
    private final AbstractList<E> whole;
    private final int offset;
    private int size;
    Window(AbstractList<E> whole, int from, int to) {
      this.whole = whole;
      offset = from;
      size = to - from;
      modCount = whole.modCount;
    }
    public int size() {
      whole.checkUnchanged(modCount);
      return size;
    }
    public E get(int index) { return whole.get(offset + Objects.checkIndex(index, size())); }
    public E set(int index, E item) { return whole.set(offset + Objects.checkIndex(index, size()), item); }
    public void add(int index, E item) {
      checkPosition(index, size());
      whole.add(offset + index, item);
      resized(1);
    }
    public E remove(int index) {
      E old = whole.remove(offset + Objects.checkIndex(index, size()));
      resized(-1);
      return old;
    }
    protected void removeRange(int from, int to) {
      whole.removeRange(offset + from, offset + to);
      resized(from - to);
    }
    public boolean addAll(Collection<? extends E> items) { return addAll(size(), items); }

    private void resized(int by) {
      size += by;
      modCount = whole.modCount;
    }
  }
}
