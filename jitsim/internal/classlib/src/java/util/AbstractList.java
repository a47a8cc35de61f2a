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
    while (to > from) {
      remove(--to);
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
    return new Cursor(index);
  }

  public List<E> subList(int from, int to) {
    checkPosition(from, size());
    checkPosition(to, size());
    if (from > to) {
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }
    return new Window<>(this, from, to - from);
  }

  public boolean equals(Object other) {
    return other instanceof List && Arrays.equals(toArray(), ((List<?>) other).toArray());
  }

  public int hashCode() { return Arrays.hashCode(toArray()); }

  private final class Cursor implements ListIterator<E> {
    private int position;
    private int last = -1;
    private int seen = modCount;
    Cursor(int position) { this.position = position; }
    public boolean hasNext() { return position != size(); }
    public boolean hasPrevious() { return position != 0; }
    public int nextIndex() { return position; }
    public int previousIndex() { return position - 1; }
    public E next() {
      E item = visit(position);
      position++;
      return item;
    }
    public E previous() {
      E item = visit(position - 1);
      position--;
      return item;
    }
    private E visit(int index) {
      if (seen != modCount) {
        throw new ConcurrentModificationException();
      }
      if (index < 0 || index >= size()) {
        throw new NoSuchElementException();
      }
      last = index;
      return get(index);
    }
    private int current() {
      if (last < 0) {
        throw new IllegalStateException();
      }
      if (seen != modCount) {
        throw new ConcurrentModificationException();
      }
      return last;
    }
    public void set(E item) { AbstractList.this.set(current(), item); }
    public void remove() {
      AbstractList.this.remove(current());
      position = last;
      last = -1;
      seen = modCount;
    }
    public void add(E item) {
      AbstractList.this.add(position++, item);
      last = -1;
      seen = modCount;
    }
  }

  private static final class Window<E> extends AbstractList<E> {
    private final AbstractList<E> whole;
    private final int offset;
    private int size;
    Window(AbstractList<E> whole, int offset, int size) {
      this.whole = whole;
      this.offset = offset;
      this.size = size;
      modCount = whole.modCount;
    }
    public int size() {
      if (modCount != whole.modCount) {
        throw new ConcurrentModificationException();
      }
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
    private void resized(int by) {
      size += by;
      modCount = whole.modCount;
    }
  }
}
